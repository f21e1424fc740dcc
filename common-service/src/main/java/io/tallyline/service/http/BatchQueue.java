package io.tallyline.service.http;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FastThreadLocal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The batches that one event loop has received and not yet read. It reads them in short spells, and serves its
 * connections in between. Under overload batches thus wait here, where their age is known, and not in their sockets.
 */
final class BatchQueue {
    /** A request up to this size costs no more to serve than to refuse. */
    static final int SMALL_BYTES = 16 << 10;

    private static final long SPELL_NANOS = Duration.ofMillis(10).toNanos();
    private static final FastThreadLocal<BatchQueue> OF_LOOP = new FastThreadLocal<>();

    private final EventExecutor loop;
    private final Queue<Waiting> waiting = new ArrayDeque<>();

    private record Waiting(long since, Consumer<Duration> turn) {}

    private BatchQueue(EventExecutor loop) {
        this.loop = loop;
    }

    /**
     * Call it on the loop.
     *
     * @param turn is told how long the batch has waited, and must not throw
     */
    static void join(EventExecutor loop, Consumer<Duration> turn) {
        if (!OF_LOOP.isSet()) {
            OF_LOOP.set(new BatchQueue(loop));
        }
        BatchQueue queue = OF_LOOP.get();
        queue.waiting.add(new Waiting(System.nanoTime(), turn));
        if (queue.waiting.size() == 1) {
            queue.planSpell();
        }
    }

    /** A loop would run a plain task before it looks at its connections again. */
    private void planSpell() {
        var _ = loop.schedule(this::spell, 0, TimeUnit.NANOSECONDS);
    }

    private void spell() {
        long started = System.nanoTime();
        for (long now = started; !waiting.isEmpty() && now - started < SPELL_NANOS; now = System.nanoTime()) {
            Waiting next = waiting.remove();
            next.turn().accept(Duration.ofNanos(now - next.since()));
        }
        if (!waiting.isEmpty()) {
            planSpell();
        }
    }
}
