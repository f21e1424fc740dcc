package io.tallyline.pipeline.job.rules;

import io.tallyline.processing.rules.Decision;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.processing.rules.Rules;
import io.tallyline.service.job.JobEvent;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.Plan;
import io.tallyline.service.job.PlannedStep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each event, and the passing of time, does to one job. */
public final class JobRules implements Rules<JobState, JobEvent, Effect> {
    /** How long reports wait for their job, from the first of them. */
    static final Duration HOLD = Duration.ofDays(1);

    private final Supplier<Duration> retention;

    public JobRules(Supplier<Duration> retention) {
        this.retention = retention;
    }

    @Override
    public Decision<JobState, Effect> on(@Nullable JobState state, JobEvent event, LogTime time) {
        boolean exists = state != null && state.status() != JobStatus.EXPECTED;
        if (event instanceof JobEvent.Submitted submitted) {
            EarlyReports early = state == null ? EarlyReports.NONE : state.early();
            return exists
                    ? Decision.unchanged(state, JobOutcome.DUPLICATE.word())
                    : submit(submitted, early, time.now());
        }
        if (!exists && !(event instanceof JobEvent.Reported)) {
            return Decision.unchanged(state, JobOutcome.LATE.word());
        }
        JobState before = state == null ? expected(event.job(), time.now()) : state;
        Change job = new Change(before, time.now());
        Flow flow = new Flow(job);
        JobOutcome outcome = switch (event) {
            case JobEvent.Submitted _ -> JobOutcome.DUPLICATE;
            case JobEvent.Reported report -> new Reports(job, flow).apply(report);
            case JobEvent.Leased lease -> new Reports(job, flow).apply(lease);
            case JobEvent.Cancelled cancel ->
                when(!job.status().isOver() && cancel.run() == before.standing().run(), flow::cancel);
            case JobEvent.Retried retry ->
                when(job.status().canRetry() && retry.run() == before.standing().run(), flow::retry);
        };
        if (outcome == JobOutcome.LATE || outcome == JobOutcome.DUPLICATE) {
            return Decision.unchanged(state, outcome.word());
        }
        settle(job, flow);
        return job.finish(outcome, retention.get().toMillis());
    }

    @Override
    public Decision<JobState, Effect> onTimer(JobState state, LogTime time) {
        long retentionMillis = retention.get().toMillis();
        boolean expired = state.status().isOver() && state.standing().endedAt() + retentionMillis <= time.now();
        if (expired || state.status() == JobStatus.EXPECTED) {
            return new Decision<JobState, Effect>(null, List.of(), "")
                    .moving(
                            JobOutcome.HELD.word(),
                            JobOutcome.UNMATCHED.word(),
                            state.early().reports().size())
                    .moving(
                            JobOutcome.HELD.word(),
                            JobOutcome.LATE.word(),
                            state.steps().stream()
                                    .filter(StepState::keepsSuccess)
                                    .count());
        }
        Change job = new Change(state, time.now());
        Flow flow = new Flow(job);
        new Timers(job, flow, time.gap().until()).fire();
        settle(job, flow);
        job.findNextWake();
        return job.finish(JobOutcome.APPLIED, retentionMillis);
    }

    @Override
    public long nextTimer(JobState state) {
        return state.wakeAt();
    }

    private Decision<JobState, Effect> submit(JobEvent.Submitted event, EarlyReports early, long now) {
        Plan plan = event.plan();
        List<StepState> steps = new ArrayList<>(plan.steps().size());
        for (PlannedStep step : plan.steps()) {
            steps.add(StepState.waiting(step.after().length, null, StepState.NO_SIZE));
        }
        JobKey key = new JobKey(now, event.job());
        Change job = new Change(
                new JobState(key, plan, fresh(JobStatus.QUEUED, now), NEVER, Paged.copyOf(steps), early), now);
        Flow flow = new Flow(job);
        Sizes.noteInput(job);
        flow.begin();
        flow.settle();
        new Reports(job, flow).releaseEarly();
        settle(job, flow);
        return job.finish(JobOutcome.SUBMITTED, retention.get().toMillis());
    }

    private static void settle(Change job, Flow flow) {
        while (flow.settle()) {
            new Reports(job, flow).releaseEarly();
        }
    }

    private static JobOutcome when(boolean possible, Runnable action) {
        if (!possible) {
            return JobOutcome.LATE;
        }
        action.run();
        return JobOutcome.APPLIED;
    }

    private static JobState expected(JobId id, long now) {
        Standing standing = fresh(JobStatus.EXPECTED, now);
        return new JobState(
                new JobKey(now, id),
                JobState.NO_PLAN,
                standing,
                now + HOLD.toMillis(),
                Paged.copyOf(List.of()),
                EarlyReports.NONE);
    }

    private static Standing fresh(JobStatus status, long now) {
        return new Standing(status, 0, 1, 0, now, 0, PlannedStep.NONE);
    }
}
