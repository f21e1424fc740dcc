package io.tallyline.service.job;

import io.tallyline.events.StepReport;
import io.tallyline.service.job.JobEvent.Cancelled;
import io.tallyline.service.job.JobEvent.Leased;
import io.tallyline.service.job.JobEvent.Reported;
import io.tallyline.service.job.JobEvent.Retried;
import io.tallyline.service.job.JobEvent.Submitted;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Codec;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of the jobs log. */
public final class JobCodec implements Codec<JobEvent> {
    public static final JobCodec INSTANCE = new JobCodec();

    private static final int SUBMITTED = 1;
    private static final int REPORTED = 2;
    private static final int LEASED = 3;
    private static final int CANCELLED = 4;
    private static final int RETRIED = 5;
    private static final List<StepReport.Status> STATUSES =
            List.of(StepReport.Status.RUNNING, StepReport.Status.SUCCEEDED, StepReport.Status.FAILED);

    private JobCodec() {}

    /** Leases are bookkeeping between a worker and Tallyline, so the ledger does not count them. */
    public static Batch add(Batch batch, JobEvent event) {
        return batch.add(event.job().slot(), event instanceof Leased ? 0 : 1, INSTANCE, event);
    }

    public static Batch batchOf(JobEvent event) {
        return add(new Batch(Stream.JOBS), event);
    }

    @Override
    public void write(JobEvent event, WireOut out) {
        switch (event) {
            case Submitted submitted -> PlanCodec.write(submitted.plan(), head(SUBMITTED, event, out));
            case Reported report -> {
                head(REPORTED, event, out)
                        .optionalString(report.id())
                        .string(report.step())
                        .number(report.attempt());
                out.tag(STATUSES.indexOf(report.status())).optionalString(report.detail());
                writeProgress(report.progress(), out).flag(report.retryable()).number(report.retryAfterMillis());
            }
            case Leased lease -> {
                head(LEASED, event, out)
                        .string(lease.step())
                        .number(lease.attempt())
                        .number(lease.leaseMillis());
                writeProgress(lease.progress(), out.optionalString(lease.worker()));
            }
            case Cancelled cancel -> head(CANCELLED, event, out).number(cancel.run());
            case Retried retry -> head(RETRIED, event, out).number(retry.run());
        }
    }

    @Override
    public JobEvent read(WireIn in) {
        int type = in.tag();
        JobId job = JobId.read(in);
        return switch (type) {
            case SUBMITTED -> new Submitted(job, PlanCodec.read(in));
            case REPORTED ->
                new Reported(
                        job,
                        in.optionalString(),
                        in.string(),
                        in.integer(),
                        STATUSES.get(in.tag()),
                        in.optionalString(),
                        readProgress(in),
                        in.flag(),
                        in.number());
            case LEASED ->
                new Leased(job, in.string(), in.integer(), in.number(), in.optionalString(), readProgress(in));
            case CANCELLED -> new Cancelled(job, in.integer());
            case RETRIED -> new Retried(job, in.integer());
            default -> throw new IllegalStateException("a later release wrote this job event, of type " + type);
        };
    }

    public static WireOut writeProgress(@Nullable Double progress, WireOut out) {
        return progress == null ? out.flag(false) : out.flag(true).fixed(Double.doubleToLongBits(progress));
    }

    public static @Nullable Double readProgress(WireIn in) {
        return in.flag() ? Double.longBitsToDouble(in.fixed()) : null;
    }

    private static WireOut head(int type, JobEvent event, WireOut out) {
        return event.job().write(out.tag(type));
    }
}
