package io.tallyline.processing.work;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.processing.sql.Database;
import io.tallyline.service.Excerpt;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The takers' side of a {@link WorkTable}. Every method joins the caller's transaction. */
final class Leases {
    private final Database database;
    private final String table;

    /**
     * @param mostOrdered the lower limit that holds if the destination's work is ordered
     * @param untriedOnly whether to stop at the first row that has been leased before
     */
    record Wish(String kind, String destination, int most, int mostOrdered, boolean untriedOnly) {}

    Leases(Database database) {
        this.database = database;
        this.table = database.table("work");
    }

    /** The destinations of this kind that may have work to lease. */
    List<String> dueDestinations(String kind) {
        return database.jdbc()
                .query(
                        "SELECT kind, destination, MIN(due_at) AS due FROM " + table
                                + " WHERE kind = ? GROUP BY kind, destination HAVING due <= ?",
                        (row, _) -> text(row, 2),
                        kind,
                        database.now());
    }

    /** Ordered work is leased from the head only, and not while any of it is held. */
    List<Leased> take(Wish wish, Duration lease) {
        long now = database.now();
        List<Leased> leased = new ArrayList<>();
        database.jdbc()
                .query(
                        "SELECT id, name, ordered, attempts, created_at, last_error, payload, held_until FROM " + table
                                + " FORCE INDEX (by_turn) WHERE kind = ? AND destination = ? AND due_at <= ? ORDER BY due_at, id LIMIT ? FOR UPDATE",
                        (ResultSet rows) -> {
                            while (rows.next()
                                    && rows.getLong(8) <= now
                                    && (!rows.getBoolean(3) || leased.size() < wish.mostOrdered())
                                    && (!wish.untriedOnly() || rows.getInt(4) == 0)) {
                                leased.add(new Leased(
                                        rows.getLong(1),
                                        text(rows, 2),
                                        wish.destination(),
                                        rows.getBoolean(3),
                                        rows.getInt(4) + 1,
                                        Duration.ofMillis(now - rows.getLong(5)),
                                        rows.getString(6),
                                        rows.getBytes(7)));
                            }
                            return leased;
                        },
                        wish.kind(),
                        wish.destination(),
                        now,
                        wish.most());
        long until = now + lease.toMillis();
        database.updateIn(
                "UPDATE " + table
                        + " SET attempts = attempts + 1, held_until = ?, due_at = IF(ordered, 0, ?) WHERE id IN (?...)",
                ids(leased),
                until,
                until);
        return leased;
    }

    /** Extends leases, or with a short time hands them back early. A lease that another taker has since got is left alone. */
    void holdFor(List<Leased> work, Duration time, @Nullable String error) {
        long until = database.now() + time.toMillis();
        Map<Integer, List<Leased>> byAttempt = work.stream().collect(Collectors.groupingBy(Leased::attempt));
        byAttempt.forEach((attempt, rows) -> database.updateIn(
                "UPDATE " + table
                        + " SET held_until = ?, due_at = IF(ordered, 0, ?), last_error = COALESCE(NULLIF(?, ''), last_error) WHERE due_at <> "
                        + WorkTable.GIVEN_UP + " AND attempts = ? AND id IN (?...)",
                ids(rows),
                until,
                until,
                error == null ? "" : Excerpt.start(error, 1000),
                attempt));
    }

    void finish(List<Leased> work) {
        database.updateIn("DELETE FROM " + table + " WHERE id IN (?...)", ids(work));
    }

    /** Returns false if another taker has the work by now. */
    boolean giveUp(Leased work, String reason) {
        return database.jdbc()
                        .update(
                                "UPDATE " + table + " SET due_at = ?, last_error = ? WHERE id = ? AND attempts = ?",
                                WorkTable.GIVEN_UP,
                                Excerpt.start(reason, 1000),
                                work.id(),
                                work.attempt())
                > 0;
    }

    private static List<Long> ids(List<Leased> work) {
        return work.stream().map(Leased::id).sorted().toList();
    }
}
