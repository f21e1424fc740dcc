package io.tallyline.processing.timers;

import com.dynatrace.hash4j.hashing.Hashing;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The ids that clients gave their events, as 128-bit hashes in MySQL. */
public final class SeenIds {
    private static final Duration KEPT = Duration.ofHours(25);
    private static final int DELETED_AT_ONCE = 10_000;

    private final Database database;
    private final Set<UUID> stored = new HashSet<>();
    private final Set<UUID> unstored = new HashSet<>();

    SeenIds(Database database) {
        this.database = database;
    }

    public static void forgetOld(Database database, long logTime) {
        Rows.deleteInSteps(
                database,
                "DELETE FROM " + database.table("seen_id") + " WHERE seen_at < ?",
                DELETED_AT_ONCE,
                logTime - KEPT.toMillis());
    }

    static UUID hash(String key, String id) {
        var hash = Hashing.xxh3_128().hashStream().putString(key).putString(id).get();
        return new UUID(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    /** {@link #contains} answers for the ids of the latest call. */
    void load(List<UUID> ids) {
        stored.clear();
        database.queryIn(
                "SELECT hash FROM " + database.table("seen_id") + " WHERE hash IN (?...)",
                ids,
                row -> stored.add(Rows.uuid(row, 1)));
    }

    boolean contains(UUID id) {
        return stored.contains(id) || unstored.contains(id);
    }

    void add(UUID id) {
        unstored.add(id);
    }

    int unstored() {
        return unstored.size();
    }

    void store(long now) {
        database.batch(
                "INSERT INTO " + database.table("seen_id") + " (hash, seen_at) VALUES (?, ?)",
                unstored.stream().sorted().toList(),
                id -> new Object[] {id, now});
    }

    void committed() {
        stored.addAll(unstored);
        unstored.clear();
    }
}
