package io.tallyline.pipeline.job.rules;

import io.tallyline.events.Job;
import io.tallyline.pipeline.job.rules.StepState.Setbacks;
import io.tallyline.service.job.PlannedStep;
import java.util.ArrayDeque;
import java.util.Queue;

/** Moves a job along its graph: whose turn has come, and what a step's success or failure means for the others. */
final class Flow {
    private final Change job;
    // A queue and not recursion: one report can release a chain of 10,000 held ones.
    private final Queue<Integer> turns = new ArrayDeque<>(4);
    private boolean fannedOut;

    Flow(Change job) {
        this.job = job;
    }

    /** Gives every step that waits for nothing its turn. */
    void begin() {
        for (int position = 0; position < job.size(); position++) {
            StepState step = job.step(position);
            if (step.status() == StepStatus.WAITING && step.waitingFor() == 0) {
                turns.add(position);
            }
        }
    }

    /** Takes the turns that have come, and says whether new steps appeared. */
    boolean settle() {
        fannedOut = false;
        while (!turns.isEmpty() && !job.status().isOver()) {
            takeTurn(turns.remove());
        }
        return fannedOut;
    }

    void succeed(int position) {
        StepState step = job.step(position);
        Attempt attempt = step.holdsResult() ? step.attempt() : step.attempt().ended(job.now(), null);
        job.set(position, step.in(StepStatus.SUCCEEDED, 0, attempt));
        job.countCompleted();
        if (step.fan() instanceof Fan.Item item) {
            if (release(item.parent())) {
                succeed(item.parent());
            }
            return;
        }
        for (int dependent : job.plan().dependentsOf(position)) {
            if (release(dependent)) {
                turns.add(dependent);
            }
        }
    }

    void fail(int position, String error, boolean retryable, long retryAfterMillis) {
        if (Attempts.recordFailure(job, position, error, retryable)) {
            Attempts.scheduleRetry(job, position, retryAfterMillis);
        } else {
            failForGood(position);
        }
    }

    void cancel() {
        stop(JobStatus.CANCELLED, PlannedStep.NONE);
    }

    /** Starts over whatever has not succeeded, with its full retries. */
    void retry() {
        job.beginNextRun();
        for (int position = 0; position < job.size(); position++) {
            StepState step = job.step(position);
            if (step.status() == StepStatus.SUCCEEDED) {
                continue;
            }
            Attempt latest = step.attempt();
            if (step.fan() instanceof Fan.Items) {
                job.set(
                        position,
                        step.in(
                                StepStatus.RUNNING,
                                0,
                                Attempts.next(job, position).heardFrom(job.now(), null)));
            } else {
                // A success that was held stays held. An attempt that failed makes way for the next.
                Attempt attempt = latest.error() == null ? latest : Attempts.next(job, position);
                job.set(position, step.with(Setbacks.NONE).in(StepStatus.WAITING, 0, attempt));
            }
        }
        begin();
    }

    private boolean release(int position) {
        StepState step = job.step(position).withOneLessToWaitFor();
        job.set(position, step);
        return step.waitingFor() == 0;
    }

    private void takeTurn(int position) {
        StepState step = job.step(position);
        PlannedStep planned = job.planned(position);
        if (step.holdsResult()) {
            job.releaseHeld(JobOutcome.APPLIED);
            if (step.attempt().error() == null) {
                succeed(position);
            } else {
                failForGood(position);
            }
        } else if (job.isFanOut(position)) {
            fanOut(position, planned);
        } else if (planned.sizedBy() != null && !planned.fansOut() && step.size() == StepState.NO_SIZE) {
            refuse(position, "duration: " + planned.sizedBy() + " is not a duration of up to a year, such as 30s");
        } else {
            Attempts.open(job, position);
        }
    }

    private void fanOut(int position, PlannedStep planned) {
        long count = Sizes.ofFanOut(job, position);
        if (count == StepState.NO_SIZE) {
            refuse(position, "forEach: " + planned.sizedBy() + " is not a list");
            return;
        }
        if (job.size() + count > Job.MAX_STEPS) {
            refuse(position, "forEach: " + count + " items would take the job past " + Job.MAX_STEPS + " steps");
            return;
        }
        Attempt attempt = Attempts.next(job, position).heardFrom(job.now(), null);
        Fan.Items items = new Fan.Items(job.size(), (int) count);
        job.set(position, job.step(position).fannedOut(items).in(StepStatus.RUNNING, 0, attempt));
        for (int index = 0; index < count; index++) {
            job.set(items.first() + index, StepState.waiting(0, new Fan.Item(position, index), StepState.NO_SIZE));
            turns.add(items.first() + index);
        }
        fannedOut = true;
        if (count == 0) {
            succeed(position);
        }
    }

    private void refuse(int position, String error) {
        job.set(position, job.step(position).with(Attempts.next(job, position).ended(job.now(), error)));
        failForGood(position);
    }

    private void failForGood(int position) {
        StepState step = job.step(position);
        job.set(position, step.in(StepStatus.FAILED, 0, step.attempt()));
        if (step.fan() instanceof Fan.Item item) {
            StepState parent = job.step(item.parent());
            Attempt attempt = parent.attempt().ended(job.now(), job.nameOf(position) + " failed");
            job.set(item.parent(), parent.in(StepStatus.FAILED, 0, attempt));
        }
        stop(JobStatus.FAILED, position);
    }

    private void stop(JobStatus status, int culprit) {
        String why = status == JobStatus.FAILED ? Attempt.OUTLIVED : Attempt.CANCELLED;
        for (int position = 0; position < job.size(); position++) {
            StepState step = job.step(position);
            if (!step.status().isOver()) {
                if (step.holdsResult() && step.attempt().error() != null) {
                    // A retry of the job drops a held failure, so its turn will never come.
                    job.releaseHeld(JobOutcome.LATE);
                }
                Attempts.abandon(job, position);
                Attempt attempt = step.status().isOpen() ? step.attempt().ended(job.now(), why) : step.attempt();
                job.set(position, step.in(StepStatus.CANCELLED, 0, attempt));
            }
        }
        job.end(status, culprit);
    }
}
