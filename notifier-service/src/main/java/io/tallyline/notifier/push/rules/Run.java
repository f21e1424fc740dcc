package io.tallyline.notifier.push.rules;

import java.util.List;

/**
 * The progress of sending. Its size does not depend on the audience's.
 *
 * @param chunks the number of chunks, or {@link #UNKNOWN} until a provider has answered for the first
 * @param round how often the campaign was retried
 * @param tickets the last ticket given out
 */
public record Run(
        Route route,
        Pace pace,
        int chunks,
        int round,
        int nextChunk,
        long tickets,
        List<Flight> flights,
        Tally tally,
        Health health) {
    static final int UNKNOWN = -1;

    static Run at(Route route, Pace pace) {
        return new Run(route, pace, UNKNOWN, 0, 0, 0, List.of(), Tally.ZERO, Health.FRESH);
    }

    /** Walks the chunks once more. Each pass reopens its own failures. */
    Run retried() {
        return new Run(route, pace, chunks, round + 1, 0, tickets, List.of(), tally.withoutFailed(), Health.FRESH);
    }
}
