package io.tallyline.counter.verdict;

import io.tallyline.service.config.Allowance;
import io.tallyline.service.visit.VisitEvent;
import io.tallyline.service.visit.VisitEvent.Visited;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each visit of a partition its verdict. Times are the log's, so reading the log again restores what it knows. */
public final class Verdicts implements AutoCloseable {
    /** Few enough to be still in the cache when their turn comes. */
    private static final int PREFETCHED_AT_ONCE = 64;

    private final Scratch scratch;
    private final RecentIds ids;
    private @Nullable WindowCounts window;
    private List<VisitEvent> expected = List.of();
    private int judged;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
    private long prefetched;

    public Verdicts(Scratch scratch) {
        this.scratch = scratch;
        this.ids = new RecentIds(scratch);
    }

    /** Names the events that are about to be judged. It only saves time, so some may be left out later. */
    public void expect(List<VisitEvent> events) {
        expected = events;
        judged = 0;
    }

    /**
     * Draws the cells that the next few events will need into the processor's cache. Here the misses overlap, as none
     * depends on another; in {@link #judge} each would be waited for alone.
     */
    private void prefetch() {
        WindowCounts counts = window;
        long sum = 0;
        for (VisitEvent event : expected.subList(judged, Math.min(expected.size(), judged + PREFETCHED_AT_ONCE))) {
            if (event instanceof Visited visit) {
                sum += visit.hasId() ? ids.peek(visit.idHigh()) : 0;
                sum += counts == null ? 0 : counts.peek(visit.limitKey());
            }
        }
        prefetched = sum;
    }

    public Verdict judge(Visited visit, long now, Allowance limit) {
        if (judged < expected.size()) {
            if (judged % PREFETCHED_AT_ONCE == 0) {
                prefetch();
            }
            judged++;
        }
        if (visit.hasId() && !ids.add(visit.idHigh(), visit.idLow(), now)) {
            return Verdict.DUPLICATE;
        }
        if (visit.bot()) {
            return Verdict.BOT;
        }
        if (visit.limitKey() == 0 || limit.isUnlimited()) {
            return Verdict.COUNTED;
        }
        return window(limit.windowStart(now)).admit(visit.limitKey(), limit.count())
                ? Verdict.COUNTED
                : Verdict.LIMITED;
    }

    /** Lets go of what is past. Returns from when the log must be read to know the rest again, or the highest long. */
    public long remembersFrom(long now, Allowance limit) {
        long from = ids.expire(now);
        if (window != null && window.start() != limit.windowStart(now)) {
            window.close();
            window = null;
        }
        return window == null ? from : Math.min(from, window.start());
    }

    private WindowCounts window(long start) {
        WindowCounts last = window;
        if (last != null && last.start() == start) {
            return last;
        }
        WindowCounts next = new WindowCounts(scratch, start, last == null ? 0 : last.size());
        window = next;
        if (last != null) {
            last.close();
        }
        return next;
    }

    @Override
    public void close() {
        ids.close();
        if (window != null) {
            window.close();
            window = null;
        }
    }
}
