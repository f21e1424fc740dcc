package io.tallyline.processing.rules;

/** Works out {@link LogTime} from the records as they pass. Ingest writes a pulse every two seconds while it can. */
public record LogClock(long now, long lastPulse, long gapFrom, long gapUntil) {
    public static final LogClock START = new LogClock(0, 0, 0, 0);

    static final long LONGEST_SILENCE_MILLIS = 8_000;

    public LogClock after(long appendTime, boolean pulse) {
        if (appendTime <= now && !pulse) {
            return this;
        }
        long next = Math.max(now, appendTime);
        boolean silent = lastPulse > 0 && next - lastPulse > LONGEST_SILENCE_MILLIS;
        return new LogClock(next, pulse ? next : lastPulse, silent ? lastPulse : gapFrom, silent ? next : gapUntil);
    }

    public LogTime time() {
        return new LogTime(now, new LogTime.Gap(gapFrom, gapUntil));
    }
}
