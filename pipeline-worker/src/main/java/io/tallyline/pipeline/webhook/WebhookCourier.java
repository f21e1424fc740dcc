package io.tallyline.pipeline.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tallyline.events.Alert;
import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobWork;
import io.tallyline.pipeline.job.store.JobWork.Ending;
import io.tallyline.pipeline.status.ShownOutputs;
import io.tallyline.processing.Stores;
import io.tallyline.processing.work.Courier;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.JobUrls;
import io.tallyline.service.log.Stream;
import io.tallyline.service.outbound.Outbound;
import io.tallyline.service.outbound.WebhookSignature;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Tells a job's webhook of its end, signed as Standard Webhooks says. */
@Component
final class WebhookCourier implements Courier {
    private final SettingsFile settings;
    private final Outbound outbound;
    private final JobReader reader;
    private final Stores stores;

    record Message(String type, Instant timestamp, Data data) {}

    record Data(
            String id,
            String name,
            @Nullable String ref,
            JobStatus status,
            int completedSteps,
            int totalSteps,
            @Nullable String failedStep,
            @Nullable String error,
            @JsonUnwrapped Outputs outputs) {}

    record Outputs(
            Map<String, JsonNode> result,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> outputsOmitted) {}

    WebhookCourier(SettingsFile settings, Outbound outbound, JobReader reader, Stores stores) {
        this.settings = settings;
        this.outbound = outbound;
        this.reader = reader;
        this.stores = stores;
    }

    @Override
    public Stream stream() {
        return Stream.JOBS;
    }

    @Override
    public String kind() {
        return JobWork.WEBHOOK;
    }

    @Override
    public Policy policy(String destination) {
        return Policy.DEFAULT.withConcurrency(16);
    }

    @Override
    public List<Delivery> deliver(String destination, List<Leased> work) {
        return work.stream().map(this::deliver).toList();
    }

    private Delivery deliver(Leased work) {
        Ending end = JobWork.ending(work);
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(
                    JobUrls.allowed(end.url(), settings.current().jobs().allowedHosts()));
            String body = EventJson.MAPPER.writeValueAsString(message(end));
            WebhookSignature.headers(WebhookSecret.of(settings.current()), work.name(), Instant.now(), body)
                    .forEach(request::header);
            return Delivery.of(outbound.send(request.header("Content-Type", "application/json")
                    .POST(BodyPublishers.ofString(body))
                    .build()));
        } catch (InvalidField noLongerAllowed) {
            return new Delivery.Refused(noLongerAllowed.reason());
        } catch (IOException e) {
            return Delivery.of(e);
        }
    }

    @Override
    public void gaveUp(Leased work, String reason) {
        String message = "The webhook of job " + JobWork.ending(work).id() + " was not delivered: " + reason;
        stores.of(Stream.JOBS)
                .alerts()
                .raise(new Alert("tallyline:job-webhook", null, work.destination(), message, null, null));
    }

    private Message message(Ending end) {
        Outputs outputs = reader.find(JobId.parse(end.id()))
                .map(row -> reader.readWhole(row, job -> {
                    ShownOutputs shown = new ShownOutputs(job);
                    return new Outputs(shown.result(), shown.omitted());
                }))
                .orElse(new Outputs(Map.of(), List.of()));
        return new Message(
                "job." + end.status().word(),
                Instant.ofEpochMilli(end.endedAt()),
                new Data(
                        end.id(),
                        end.name(),
                        end.ref(),
                        end.status(),
                        end.completedSteps(),
                        end.totalSteps(),
                        end.failedStep(),
                        end.error(),
                        outputs));
    }
}
