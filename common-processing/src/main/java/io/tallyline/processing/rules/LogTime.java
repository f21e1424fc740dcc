package io.tallyline.processing.rules;

/**
 * The time by which rules decide. It comes from the log alone, so a replay decides as the first run did.
 *
 * @param now the running maximum of the broker's append time, in epoch milliseconds
 * @param gap the latest span in which no copy of ingest could accept events; only the jobs and alerts streams have any
 */
public record LogTime(long now, Gap gap) {
    /** While it lasts, {@code until} is now and moves on. */
    public record Gap(long from, long until) {
        public static final Gap NONE = new Gap(0, 0);
    }

    public static LogTime at(long now) {
        return new LogTime(now, Gap.NONE);
    }
}
