package io.tallyline.counter.live;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tallyline.counter.sheet.SheetRow;
import io.tallyline.counter.sheet.SheetTable;
import io.tallyline.counter.sheet.rules.Counts;
import io.tallyline.counter.sheet.rules.Figures;
import io.tallyline.counter.sheet.rules.Grain;
import io.tallyline.counter.sheet.rules.Place;
import io.tallyline.counter.sheet.rules.SheetId;
import io.tallyline.processing.redis.Redis;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.dao.DataAccessException;

/** Today's and all-time figures: from Redis, and from MySQL when Redis is away or not to be believed. */
public final class LiveSheets {
    /** Reads of the same sheet within this time share one answer, unless an owner in this process has changed it. */
    private static final Duration SHARED = Duration.ofMillis(100);

    /** The same, while no other process owns a partition, so that every change is known here at once. */
    private static final Duration SHARED_WHEN_ALONE = Duration.ofSeconds(2);

    private static final long READERS_STAY_MILLIS = 2_000;
    private static final long BEHIND_MILLIS = 1_000;

    private final RedisSheets redis;
    private final Clock clock;
    private final SheetTable table;
    private final Executor threads;
    private final AsyncCache<SheetId, Figures[]> recent = Caffeine.newBuilder()
            .expireAfterWrite(SHARED)
            .maximumSize(2_000)
            .executor(Runnable::run)
            .buildAsync();
    private int owned;
    private volatile long readAt;

    public LiveSheets(Redis redis, SheetTable table, Clock clock, Executor threads) {
        this.redis = new RedisSheets(redis, clock);
        this.clock = clock;
        this.table = table;
        this.threads = threads;
    }

    /** Whether reads ask for the sheet now or soon. A site's own sheets are read from MySQL, to merge visitors. */
    public static boolean isLive(SheetId id, int today) {
        return id.block() >= 0 && (id.grain() == Grain.EVER || (id.grain() == Grain.DAY && id.period() >= today));
    }

    /** Tells that this process has gained or lost partitions, out of so many. */
    public synchronized void ownedHere(int change, int partitions) {
        owned += change;
        recent.synchronous()
                .policy()
                .expireAfterWrite()
                .orElseThrow()
                .setExpiresAfter(owned == partitions ? SHARED_WHEN_ALONE : SHARED);
        recent.synchronous().invalidateAll();
    }

    /** Whether counts are being read here, and would be fresh if the visits up to this time of the log were stored now. */
    public boolean isAwaited(long logTime) {
        long now = clock.millis();
        return now - readAt < READERS_STAY_MILLIS && now - logTime < BEHIND_MILLIS;
    }

    /** Never blocks. */
    public CompletableFuture<Figures> figures(Place place, Grain grain, int period) {
        long now = clock.millis();
        if (now != readAt) {
            readAt = now;
        }
        return recent.get(
                        place.sheet(grain, period),
                        (id, _) -> CompletableFuture.supplyAsync(() -> Counts.sum(load(id)), threads))
                .thenApply(lines -> lines[place.line()]);
    }

    /** Called before the owner commits, so that whoever sees its ledger move also sees the counts. */
    public void publish(List<SheetRow> rows) {
        try {
            redis.write(rows);
        } catch (Redis.Away e) {
            // What Redis has missed is noticed when its copy is next checked against MySQL.
        }
        forget(rows);
    }

    public void forget(List<SheetRow> rows) {
        recent.synchronous().invalidateAll(rows.stream().map(SheetRow::id).toList());
    }

    private List<byte[]> load(SheetId id) {
        RedisSheets.Copy copy;
        try {
            copy = redis.read(id);
        } catch (Redis.Away e) {
            return countsOf(table.counts(List.of(id)));
        }
        return copy.trusted() ? copy.counts() : check(id, copy);
    }

    private List<byte[]> check(SheetId id, RedisSheets.Copy unchecked) {
        List<SheetRow> stored;
        try {
            stored = table.counts(List.of(id));
        } catch (DataAccessException e) {
            // Nothing is counted while MySQL is away, so the last figures still stand.
            if (unchecked.whole()) {
                return unchecked.counts();
            }
            throw e;
        }
        try {
            return redis.check(id, stored).counts();
        } catch (Redis.Away e) {
            return countsOf(stored);
        }
    }

    private static List<byte[]> countsOf(List<SheetRow> rows) {
        return rows.stream().map(SheetRow::counts).toList();
    }
}
