package io.tallyline.pipeline.queue;

import io.tallyline.events.InvalidField;
import io.tallyline.events.StepReport;
import io.tallyline.pipeline.job.rules.Attempt;
import io.tallyline.pipeline.job.rules.StepState;
import io.tallyline.pipeline.job.rules.StepStatus;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.StoredJob;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.JobEvent.Leased;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.PlannedStep;
import io.tallyline.service.job.StepName;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Renews leases, and tells workers which of their steps are no longer theirs. */
@Component
final class Heartbeats {
    private final EventLog log;
    private final JobReader reader;
    private final Database database;

    /** @param lease without it, or if it is shorter, each step keeps the length that it was claimed with */
    record Request(List<Beat> steps, @Nullable Duration lease) {
        Request {
            if (steps == null
                    || steps.size() > ClaimRequest.MOST_STEPS
                    || steps.stream().anyMatch(Objects::isNull)) {
                throw new InvalidField(
                        "steps", "must be a list of at most " + ClaimRequest.MOST_STEPS + " {jobId, step, attempt}");
            }
            ClaimRequest.checkLease(lease);
        }
    }

    record Beat(
            String jobId,
            String step,
            int attempt,
            @Nullable Double progress) {
        Beat {
            if (jobId == null || JobId.tryParse(jobId) == null) {
                throw new InvalidField("jobId", "must be the job id that the claim gave");
            }
            // A heartbeat is held to the limits of the report that it stands for.
            var _ = new StepReport(
                    null, jobId, null, step, StepReport.Status.RUNNING, attempt, null, null, progress, null);
        }
    }

    enum Verdict {
        RUNNING,
        CANCELLED,
        /** The attempt timed out or lost its lease, and the step has gone on without it. */
        REASSIGNED,
        FINISHED,
        UNKNOWN
    }

    record Answer(
            String jobId,
            String step,
            int attempt,
            Verdict status,
            @Nullable Instant leaseUntil) {}

    Heartbeats(EventLog log, JobReader reader, Stores stores) {
        this.log = log;
        this.reader = reader;
        this.database = stores.of(Stream.JOBS).database();
    }

    /** The log comes first, so that leases are renewed also while MySQL is away. The owner ignores what it must. */
    List<Answer> beat(Request request) {
        long asked = request.lease() == null ? 0 : request.lease().toMillis();

        Batch batch = new Batch(Stream.JOBS);
        for (Beat beat : request.steps()) {
            JobCodec.add(
                    batch,
                    new Leased(JobId.parse(beat.jobId()), beat.step(), beat.attempt(), asked, null, beat.progress()));
        }
        log.appendNow(batch);
        Instant now = Instant.ofEpochMilli(database.now());
        Map<JobId, StoredJob> jobs = new HashMap<>();
        reader.rows(request.steps().stream()
                        .map(beat -> JobId.parse(beat.jobId()))
                        .distinct()
                        .toList())
                .forEach((id, row) -> jobs.put(id, reader.open(row)));
        return request.steps().stream()
                .map(beat -> answer(beat, jobs.get(JobId.parse(beat.jobId())), now, asked))
                .toList();
    }

    private static Answer answer(Beat beat, @Nullable StoredJob job, Instant now, long asked) {
        int position = job == null ? PlannedStep.NONE : job.find(StepName.parse(beat.step()));
        if (job == null || position == PlannedStep.NONE) {
            return new Answer(beat.jobId(), beat.step(), beat.attempt(), Verdict.UNKNOWN, null);
        }
        StepState step = job.step(position);
        Verdict verdict = verdict(step, beat.attempt());
        Attempt.Lease lease = step.attempt().lease();
        long length = Math.max(asked, lease == null ? 0 : lease.lengthMillis());
        // Right after a claim, MySQL may not show the lease yet.
        Instant until = length == 0 ? null : now.plusMillis(length);
        return new Answer(
                beat.jobId(), beat.step(), beat.attempt(), verdict, verdict == Verdict.RUNNING ? until : null);
    }

    private static Verdict verdict(StepState step, int attempt) {
        if (step.isOpenAt(attempt)) {
            return Verdict.RUNNING;
        }
        if (step.status() == StepStatus.CANCELLED) {
            return Verdict.CANCELLED;
        }
        return step.status().isOver() && step.attempt().number() == attempt ? Verdict.FINISHED : Verdict.REASSIGNED;
    }
}
