package io.tallyline.bench;

import java.util.concurrent.Callable;

/**
 * A peer that is up beside Tallyline, so that the two can take turns.
 *
 * @param work one run, which returns how much it did
 * @param end checks the peer's totals, and stops it
 */
public record Peer(String name, Callable<Long> work, Runnable end) {
    double rate() throws Exception {
        long started = System.nanoTime();
        return Rig.rate(work.call(), started);
    }
}
