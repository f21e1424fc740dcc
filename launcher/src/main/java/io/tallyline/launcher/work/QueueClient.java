package io.tallyline.launcher.work;

import io.tallyline.events.EventJson;
import io.tallyline.events.StepReport;
import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.Unreachable;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A worker's three calls. An outage is waited out; a refusal, such as of the key, ends the worker. */
final class QueueClient {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final ApiClient api;
    private final String path;
    private final Duration lease;
    private final String name = System.getenv().getOrDefault("HOSTNAME", "worker") + "/"
            + ProcessHandle.current().pid();
    private final AtomicBoolean away = new AtomicBoolean();

    QueueClient(ApiClient api, String queue, Duration lease) {
        this.api = api;
        this.path = "/v1/queues/" + ApiClient.escape(queue);
        this.lease = lease;
    }

    Duration lease() {
        return lease;
    }

    List<ClaimedStep> claim(int max) throws InterruptedException {
        Optional<Reply> reply =
                post(path + "/claim", Map.of("max", max, "wait", "20s", "lease", lease, "worker", name));
        if (reply.isEmpty()) {
            Thread.sleep(PAUSE);
            return List.of();
        }
        reply.get().orFail();
        // Read with Tallyline's own mapper, which keeps every digit of a number.
        return EventJson.MAPPER
                .readTree(reply.get().body())
                .path("steps")
                .valueStream()
                .map(ClaimedStep::new)
                .toList();
    }

    /** Why the step is no longer this worker's, or nothing if it is, or may be. */
    Optional<String> heartbeat(ClaimedStep step, @Nullable Double progress) {
        ObjectNode beat = EventJson.MAPPER
                .createObjectNode()
                .put("jobId", step.jobId())
                .put("step", step.step())
                .put("attempt", step.attempt())
                .put("progress", progress);
        // A request that hangs must not use up the lease.
        var request =
                api.request(path + "/heartbeat").timeout(lease.dividedBy(4).plus(PAUSE));
        return post(request, Map.of("lease", lease, "steps", List.of(beat)))
                .filter(Reply::succeeded)
                .map(reply -> reply.json().path("steps").path(0).path("status").asString())
                .filter(status -> !status.equals("running"));
    }

    /** Sends until there is an answer. A report names its attempt, so a repeat changes nothing. */
    void report(ClaimedStep step, StepReport report) throws InterruptedException {
        Optional<Reply> reply = post("/v1/step-reports", report);
        while (reply.isEmpty()) {
            Thread.sleep(PAUSE);
            reply = post("/v1/step-reports", report);
        }
        if (reply.get().status() == 400 && report.status() == StepReport.Status.SUCCEEDED) {
            report(
                    step,
                    step.failed(
                            "the command's output was refused. " + reply.get().problem(), false));
        } else if (!reply.get().succeeded()) {
            throw new CommandError(reply.get().problem());
        }
    }

    private Optional<Reply> post(String route, Object body) {
        return post(api.request(route), body);
    }

    private Optional<Reply> post(HttpRequest.Builder request, Object body) {
        try {
            Reply reply = api.sendUnlessAway(request.header("Content-Type", "application/json")
                    .POST(BodyPublishers.ofByteArray(EventJson.MAPPER.writeValueAsBytes(body))));
            away.set(false);
            return Optional.of(reply);
        } catch (Unreachable e) {
            if (!away.getAndSet(true)) {
                System.err.println(e.getMessage() + " Trying again.");
            }
            return Optional.empty();
        }
    }
}
