package io.tallyline.pipeline.job.rules;

import org.jspecify.annotations.Nullable;

/**
 * @param waitingFor how many earlier steps have yet to succeed or, once the step has fanned out, how many items
 * @param dueAt when the open attempt times out, the delay ends or the retry begins; 0 if nothing is due
 * @param attempt the latest one; those before it are stored apart
 * @param size the number taken from the step's {@code sizedBy} reference, or {@link #NO_SIZE}
 */
public record StepState(
        StepStatus status,
        int waitingFor,
        long dueAt,
        Attempt attempt,
        Setbacks setbacks,
        Output output,
        @Nullable Fan fan,
        long size) {
    public static final long NO_SIZE = -1;

    /** What went wrong since the job was last submitted or retried. Only failures use up retries. */
    public record Setbacks(int failures, int lostLeases) {
        public static final Setbacks NONE = new Setbacks(0, 0);
    }

    static StepState waiting(int waitingFor, @Nullable Fan fan, long size) {
        return new StepState(StepStatus.WAITING, waitingFor, 0, Attempt.NONE, Setbacks.NONE, Output.NONE, fan, size);
    }

    public boolean isOpenAt(int attemptNumber) {
        return status.isOpen() && attempt.number() == attemptNumber;
    }

    /** Whether a final report came before the step's turn. It takes effect when the turn comes. */
    public boolean holdsResult() {
        return status == StepStatus.WAITING && attempt.endedAt() != 0;
    }

    /** Whether the job ended while a success was held, which a retry of the job would still use. */
    boolean keepsSuccess() {
        return status == StepStatus.CANCELLED && attempt.endedAt() != 0 && attempt.error() == null;
    }

    StepState in(StepStatus newStatus, long newDueAt, Attempt newAttempt) {
        return new StepState(newStatus, waitingFor, newDueAt, newAttempt, setbacks, output, fan, size);
    }

    StepState with(Attempt newAttempt) {
        return in(status, dueAt, newAttempt);
    }

    StepState with(Setbacks newSetbacks) {
        return new StepState(status, waitingFor, dueAt, attempt, newSetbacks, output, fan, size);
    }

    StepState with(Output newOutput) {
        return new StepState(status, waitingFor, dueAt, attempt, setbacks, newOutput, fan, size);
    }

    StepState withOneLessToWaitFor() {
        return new StepState(status, waitingFor - 1, dueAt, attempt, setbacks, output, fan, size);
    }

    StepState withSize(long newSize) {
        return new StepState(status, waitingFor, dueAt, attempt, setbacks, output, fan, newSize);
    }

    StepState fannedOut(Fan.Items items) {
        return new StepState(status, items.count(), dueAt, attempt, setbacks, output, items, size);
    }
}
