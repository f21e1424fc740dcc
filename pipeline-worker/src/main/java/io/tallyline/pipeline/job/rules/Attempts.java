package io.tallyline.pipeline.job.rules;

import io.tallyline.events.StepType;
import io.tallyline.pipeline.job.rules.StepState.Setbacks;
import io.tallyline.processing.rules.Backoff;
import io.tallyline.service.job.PlannedStep;
import java.time.Duration;
import java.util.SplittableRandom;

/** Opens and closes the attempts of single steps. What follows from a step's end is up to {@link Flow}. */
final class Attempts {
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(10);

    private Attempts() {}

    static void open(Change job, int position) {
        StepState step = job.step(position);
        PlannedStep planned = job.planned(position);
        Attempt attempt = next(job, position);
        if (planned.type() == StepType.DELAY) {
            long length = planned.sizedBy() == null || planned.fansOut() ? planned.timeoutMillis() : step.size();
            job.set(position, step.in(StepStatus.RUNNING, job.now() + length, attempt.heardFrom(job.now(), null)));
            job.markRunning();
            return;
        }
        job.set(position, step.in(StepStatus.QUEUED, job.now() + planned.timeoutMillis(), attempt));
        if (planned.type() != StepType.EXTERNAL) {
            job.emit(new Effect.Opened(job.ticket(position), planned));
        }
    }

    /** The step's next attempt. One that a report began before the step's turn goes on instead. */
    static Attempt next(Change job, int position) {
        StepState step = job.step(position);
        Attempt latest = step.attempt();
        if (latest.number() > 0 && latest.endedAt() == 0 && step.status() == StepStatus.WAITING) {
            return latest;
        }
        if (latest.number() > 0) {
            job.emit(new Effect.Superseded(job.key(), position, latest));
        }
        return latest.next(job.now());
    }

    /** Ends the latest attempt as a failure, and says whether the step may try again. */
    static boolean recordFailure(Change job, int position, String error, boolean retryable) {
        StepState step = job.step(position);
        Setbacks setbacks =
                new Setbacks(step.setbacks().failures() + 1, step.setbacks().lostLeases());
        job.set(position, step.with(setbacks).with(step.attempt().ended(job.now(), error)));
        return retryable && setbacks.failures() <= job.planned(position).retries();
    }

    static void scheduleRetry(Change job, int position, long atLeastMillis) {
        PlannedStep planned = job.planned(position);
        if (planned.type() == StepType.EXTERNAL) {
            // The other service keeps its own pace, and its next report must find an attempt open.
            open(job, position);
            return;
        }
        StepState step = job.step(position);
        long pause = backoff(planned, step.setbacks().failures(), job.ticket(position));
        job.set(position, step.in(StepStatus.RETRYING, job.now() + Math.max(pause, atLeastMillis), step.attempt()));
    }

    /** The jitter is drawn from the ticket, so a replay waits as long as the first run did. */
    private static long backoff(PlannedStep step, int failures, Ticket ticket) {
        long seed = ticket.job().id().low() + ((long) ticket.step() << 32) + ticket.attempt();
        Duration first = Duration.ofMillis(step.backoffMillis());
        Duration longest = first.compareTo(LONGEST_BACKOFF) > 0 ? first : LONGEST_BACKOFF;
        return Backoff.after(failures, first, longest, new SplittableRandom(seed).nextDouble())
                .toMillis();
    }

    /** Tells the executor, if the step has one at work. Workers learn it from heartbeats, and a request or a message cannot be taken back. */
    static void abandon(Change job, int position) {
        PlannedStep planned = job.planned(position);
        boolean hasExecutor = switch (planned.type()) {
            case MEDIACONVERT -> true;
            case EXTERNAL, WORKER, HTTP, AMQP, DELAY -> false;
        };
        if (hasExecutor && job.step(position).status().isOpen() && !job.isFanOut(position)) {
            job.emit(new Effect.Abandoned(job.ticket(position), planned));
        }
    }
}
