package io.tallyline.pipeline.executor.http;

import io.tallyline.events.InvalidField;
import io.tallyline.events.StepType;
import io.tallyline.pipeline.executor.Assignment;
import io.tallyline.pipeline.executor.StepExecutor;
import io.tallyline.pipeline.executor.StepReports;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.Excerpt;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.outbound.Outbound;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Runs http steps. Each request is one attempt, so the step's own retries, backoff and history apply to it. */
@Component
final class HttpExecutor implements StepExecutor {
    private static final int BODY_IN_ERROR = 500;

    private final SettingsFile settings;
    private final Outbound outbound;
    private final StepReports reports;

    HttpExecutor(SettingsFile settings, Outbound outbound, StepReports reports) {
        this.settings = settings;
        this.outbound = outbound;
        this.reports = reports;
    }

    @Override
    public StepType type() {
        return StepType.HTTP;
    }

    @Override
    public Policy policy() {
        return POLICY.withConcurrency(settings.current().jobs().callsPerHost());
    }

    @Override
    public Delivery start(Assignment assignment) {
        if (!assignment.timeLeft().isPositive()) {
            // The owner is about to time the attempt out, or to give it more time after an outage.
            return new Delivery.Later(Duration.ofSeconds(1));
        }
        AttemptId attempt = assignment.attempt();
        StepCall call = new StepCall(assignment, settings.current().jobs());
        var _ = reports.running(attempt, null);
        try {
            conclude(attempt, call.send(outbound), call);
        } catch (IOException e) {
            // A copy that is stopping has learnt nothing about the step, and must not use up an attempt.
            if (e instanceof InterruptedIOException || !reports.isOpen()) {
                return Delivery.of(e);
            }
            boolean ranOut =
                    e instanceof HttpTimeoutException && !call.timeLeft().isPositive();
            reports.insist(() -> reports.failed(
                    attempt, ranOut ? "timed out with no reply" : Delivery.of(e).reason(), true));
        }
        return Delivery.DONE;
    }

    private void conclude(AttemptId attempt, Outbound.Reply reply, StepCall call) {
        if (reply.status() == 202) {
            return;
        }
        Delivery verdict = Delivery.of(reply);
        if (verdict instanceof Delivery.Done) {
            JsonNode output = output(reply, call);
            reports.insist(() -> reports.succeeded(attempt, output));
            return;
        }
        JsonNode said = withoutSecrets(reply, call);
        String body = said == null
                ? ""
                : Excerpt.start((said.isString() ? said.stringValue() : said.toString()).strip(), BODY_IN_ERROR);
        String error = "HTTP " + reply.status() + (body.isEmpty() ? "" : ": " + body);
        reports.insist(() -> verdict instanceof Delivery.Retry retry
                ? reports.failedFor(attempt, error, Objects.requireNonNullElse(retry.after(), Duration.ZERO))
                : reports.failed(attempt, error, false));
    }

    private static @Nullable JsonNode output(Outbound.Reply reply, StepCall call) {
        if (reply.body().length == Outbound.MOST_BYTES) {
            throw new InvalidField("output", "the answer is far over the limit of 256 KiB");
        }
        return withoutSecrets(reply, call);
    }

    private static @Nullable JsonNode withoutSecrets(Outbound.Reply reply, StepCall call) {
        JsonNode body = StepReports.outputOf(reply.text());
        return body == null ? null : call.secrets().outOf(body);
    }
}
