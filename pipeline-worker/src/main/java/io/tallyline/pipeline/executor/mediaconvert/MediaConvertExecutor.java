package io.tallyline.pipeline.executor.mediaconvert;

import io.tallyline.events.EventJson;
import io.tallyline.events.StepType;
import io.tallyline.pipeline.executor.Assignment;
import io.tallyline.pipeline.executor.StepExecutor;
import io.tallyline.pipeline.executor.StepReports;
import io.tallyline.pipeline.executor.mediaconvert.rules.Transcode;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.job.AttemptId;
import java.time.Duration;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.mediaconvert.model.CreateJobRequest;

/** Submits transcodes. A submit counts as unclear from before it is sent until MediaConvert's answer has been stored. */
final class MediaConvertExecutor implements StepExecutor {
    private static final Delivery SOON = new Delivery.Later(Duration.ofSeconds(2));

    /** A process that stood still for longer may have lost the work to another. */
    private static final Duration FRESH = Duration.ofSeconds(5);

    private final Aws aws;
    private final TranscodeTable table;
    private final StepReports reports;

    MediaConvertExecutor(Aws aws, TranscodeTable table, StepReports reports) {
        this.aws = aws;
        this.table = table;
        this.reports = reports;
    }

    @Override
    public StepType type() {
        return StepType.MEDIACONVERT;
    }

    @Override
    public Policy policy() {
        return POLICY.withPace(Duration.ofSeconds(1).dividedBy(aws.settings().createsPerSecond()));
    }

    @Override
    public Delivery start(Assignment assignment) {
        AttemptId attempt = assignment.attempt();
        // An attempt that timed out while Tallyline was down may have finished all the same.
        for (Transcode earlier : table.ofStep(assignment.idempotencyKey())) {
            if (earlier.output() instanceof String output) {
                reports.succeeded(attempt, EventJson.MAPPER.readTree(output)).join();
                return Delivery.DONE;
            }
            if (earlier.attempt().number() < attempt.number() && earlier.mayBeRunning()) {
                return SOON;
            }
        }
        if (!assignment.timeLeft().isPositive()) {
            return SOON;
        }
        String token = assignment.idempotencyKey() + "-" + attempt.number();
        CreateJobRequest request = Requests.of(assignment.settings(), token, aws.settings());
        try {
            aws.checkCredentials();
            long now = table.now();
            Transcode before = table.begin(token, assignment.idempotencyKey(), attempt, now);
            return switch (before.next(now)) {
                case NOTHING -> Delivery.DONE;
                case SEARCH -> SOON;
                case SUBMIT -> table.now() - now > FRESH.toMillis() ? SOON : submit(request, before, now);
            };
        } catch (SdkException e) {
            return aws.retry(e);
        }
    }

    private Delivery submit(CreateJobRequest request, Transcode before, long began) {
        String remoteId;
        try {
            remoteId = aws.client().createJob(request).job().id();
        } catch (AwsServiceException e) {
            // After an unclear submit, no answer but the job itself settles anything.
            if (before.isUnclear() || e.statusCode() >= 500 || e.statusCode() == 408) {
                return aws.retry(e);
            }
            table.refused(before.token(), began);
            if (e.isThrottlingException()) {
                return aws.retry(e);
            }
            // Credentials and permissions may be put right, and the request itself cannot.
            reports.failed(before.attempt(), Aws.describe(e), e.statusCode() == 403)
                    .join();
            return Delivery.DONE;
        }
        if (!remoteId.equals(table.attach(before.token(), remoteId).remoteId())) {
            table.cancelAtAws(remoteId);
        }
        var _ = reports.running(before.attempt(), null);
        return Delivery.DONE;
    }

    @Override
    public Delivery stop(AttemptId attempt) {
        table.cancel(attempt);
        return Delivery.DONE;
    }
}
