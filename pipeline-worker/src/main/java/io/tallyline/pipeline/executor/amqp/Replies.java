package io.tallyline.pipeline.executor.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.InvalidField;
import io.tallyline.events.StepReport;
import io.tallyline.events.StepReport.Status;
import io.tallyline.pipeline.executor.StepReports;
import io.tallyline.service.amqp.QueueReader.Incoming;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.job.Callbacks;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.ReportedEvents;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Stream;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.StringNode;

/** Turns replies into step reports. The body is the output and headers say the rest, so a plain RPC server will do. */
record Replies(Callbacks callbacks) {
    private static final int KEPT_BYTES = 64 << 10;

    Batch read(List<Incoming> replies) {
        Batch batch = new Batch(Stream.JOBS);
        for (Incoming reply : replies) {
            try {
                AttemptId attempt = callbacks
                        .verify(Objects.toString(reply.correlationId(), ""))
                        .orElseThrow(() -> new InvalidField("correlation-id", "must be that of the step's message"));
                JobCodec.add(batch, ReportedEvents.of(attempt.job(), report(attempt, reply)));
            } catch (InvalidField e) {
                String body = new String(reply.body(), 0, Math.min(reply.body().length, KEPT_BYTES), UTF_8);
                batch.addUnreadable("AMQP reply: " + e.getMessage(), body);
            }
        }
        return batch;
    }

    private static StepReport report(AttemptId attempt, Incoming reply) {
        String error = reply.headers().getOrDefault("error", "");
        String progress = reply.headers().getOrDefault("progress", "");
        if (!progress.matches("(\\d+(\\.\\d+)?)?")) {
            throw new InvalidField("progress", "must be a number from 0 to 100");
        }
        Status status = !error.isEmpty() ? Status.FAILED : !progress.isEmpty() ? Status.RUNNING : Status.SUCCEEDED;
        return new StepReport(
                null,
                attempt.job().toString(),
                null,
                attempt.step(),
                status,
                attempt.number(),
                status == Status.SUCCEEDED ? StepReports.outputOf(new String(reply.body(), UTF_8)) : null,
                StringNode.valueOf(error),
                progress.isEmpty() ? null : Double.valueOf(progress),
                !"false".equalsIgnoreCase(reply.headers().get("retryable")));
    }
}
