package io.tallyline.pipeline.executor;

import io.tallyline.events.StepReport;
import io.tallyline.events.StepReport.Status;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.JobEvent.Reported;
import io.tallyline.service.job.ReportedEvents;
import io.tallyline.service.json.RequestJson;
import io.tallyline.service.log.EventLog;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * How executors report, from any thread. A future completes when the report is on disk, or fails within 4 s. A repeat,
 * or a report on an attempt that is over, changes nothing.
 */
@Component
public final class StepReports {
    private final EventLog log;
    private volatile boolean open = true;

    StepReports(EventLog log) {
        this.log = log;
    }

    /** @param progress from 0 to 100 */
    public CompletableFuture<Void> running(AttemptId attempt, @Nullable Double progress) {
        return append(ReportedEvents.of(attempt.job(), report(attempt, Status.RUNNING, null, progress, true)));
    }

    public CompletableFuture<Void> succeeded(AttemptId attempt, @Nullable JsonNode output) {
        return append(ReportedEvents.of(attempt.job(), report(attempt, Status.SUCCEEDED, output, null, true)));
    }

    public CompletableFuture<Void> failed(AttemptId attempt, String error, boolean retryable) {
        return append(failure(attempt, error, retryable, Duration.ZERO));
    }

    /** A failure that may be retried, but no sooner than the other side asked. */
    public CompletableFuture<Void> failedFor(AttemptId attempt, String error, Duration retryAfter) {
        return append(failure(attempt, error, true, retryAfter));
    }

    /** Blocks, and sends the report again until it is on disk. A known result must not be lost to an outage of Kafka. */
    public void insist(Supplier<CompletableFuture<Void>> report) {
        while (true) {
            try {
                report.get().join();
                return;
            } catch (CompletionException outage) {
                if (!open || Thread.currentThread().isInterrupted()) {
                    throw outage;
                }
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            }
        }
    }

    public static Reported failure(AttemptId attempt, String error, boolean retryable, Duration retryAfter) {
        return ReportedEvents.of(
                attempt.job(), report(attempt, Status.FAILED, StringNode.valueOf(error), null, retryable), retryAfter);
    }

    /** The output that a reply's body stands for: JSON as it is, and anything else as text. */
    public static @Nullable JsonNode outputOf(String body) {
        try {
            return body.isBlank() ? null : RequestJson.MAPPER.readTree(body);
        } catch (JacksonException notJson) {
            return StringNode.valueOf(body);
        }
    }

    private static StepReport report(
            AttemptId attempt, Status status, @Nullable JsonNode detail, @Nullable Double progress, boolean retryable) {
        return new StepReport(
                null,
                attempt.job().toString(),
                null,
                attempt.step(),
                status,
                attempt.number(),
                detail,
                detail,
                progress,
                retryable);
    }

    private CompletableFuture<Void> append(Reported report) {
        return log.append(JobCodec.batchOf(report));
    }

    /** False once this copy is stopping. */
    public boolean isOpen() {
        return open;
    }

    /** Comes before anything is closed, so that an executor can tell the failures that the stop causes from others. */
    @EventListener(ContextClosedEvent.class)
    void close() {
        open = false;
    }
}
