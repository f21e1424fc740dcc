package io.tallyline.processing.work;

import java.time.Duration;

/**
 * Whether this copy has had MySQL without a break. Nobody can renew a lease during an outage, so after one an expired
 * lease does not show that its taker is dead: it may be about to store the result of a call that must not be repeated.
 */
final class Contact {
    /** Shorter than any outage in which a lease can run out. */
    private static final long BREAK_NANOS = Duration.ofSeconds(5).toNanos();

    /** Another copy's pool may wait five seconds before it tries to connect again. */
    private static final long GRACE_NANOS = Duration.ofSeconds(6).toNanos();

    private volatile long madeAt = System.nanoTime();
    private volatile long steadyFrom = madeAt;

    /** One thread calls this, several times a second while MySQL answers. */
    void made() {
        long now = System.nanoTime();
        if (now - madeAt > BREAK_NANOS) {
            steadyFrom = now + GRACE_NANOS;
        }
        madeAt = now;
    }

    boolean isSteady() {
        long now = System.nanoTime();
        return now - madeAt <= BREAK_NANOS && now - steadyFrom >= 0;
    }
}
