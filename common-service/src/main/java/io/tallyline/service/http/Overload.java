package io.tallyline.service.http;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FastThreadLocal;
import io.tallyline.service.Refusal;
import java.time.Duration;

/**
 * Turns batches away when an event loop has more of them than it can read in time. They would otherwise wait in their
 * sockets without limit, where no deadline sees them. A small request costs no more to serve than to refuse.
 */
final class Overload {
    private static final int SMALL_BYTES = 16 << 10;

    /** A request may have waited through one round already, and its answer is due within 4 s. */
    private static final long LONGEST_ROUND_NANOS = Duration.ofMillis(1_500).toNanos();

    /** When the loop took the first batch of its present round over the connections. */
    private static final FastThreadLocal<Long> ROUND_STARTED = new FastThreadLocal<>();

    private Overload() {}

    static void admit(EventExecutor loop, int bodyBytes) {
        if (bodyBytes <= SMALL_BYTES) {
            return;
        }
        if (!ROUND_STARTED.isSet()) {
            ROUND_STARTED.set(System.nanoTime());
            // A loop runs its tasks once the round is over.
            loop.execute(ROUND_STARTED::remove);
        } else if (System.nanoTime() - ROUND_STARTED.get() > LONGEST_ROUND_NANOS) {
            throw Refusal.unavailable(
                    "Requests are arriving faster than this copy can read them. Nothing of this one was accepted; try again shortly.");
        }
    }
}
