package io.tallyline.processing.work;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.processing.sql.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * One stream's leased work. A row is deleted when it is done. Every method joins the caller's transaction if there is
 * one, and times are MySQL's, so copies need not agree on the time.
 */
public final class WorkTable {
    static final long GIVEN_UP = Long.MAX_VALUE;
    /** Covers the error between two copies' readings of MySQL's clock. */
    private static final long CLOCK_SLACK_MILLIS = 50;

    private final Database database;
    private final String table;
    private final Leases leases;
    private final WorkGates gates;
    private final List<BiConsumer<String, String>> listeners = new CopyOnWriteArrayList<>();

    /** Work that is not done. */
    public record Undone(
            long id,
            String name,
            String kind,
            String destination,
            int attempts,
            Instant since,
            @Nullable String lastError,
            boolean givenUp) {}

    /** @param oldest when the oldest waiting row was stored */
    public record Backlog(
            String destination,
            long waiting,
            long givenUp,
            @Nullable Instant oldest) {}

    public WorkTable(Database database) {
        this.database = database;
        this.table = database.table("work");
        this.leases = new Leases(database);
        this.gates = new WorkGates(database);
    }

    public void add(Work work) {
        add(List.of(work));
    }

    public void add(List<Work> work) {
        if (work.isEmpty()) {
            return;
        }
        long now = database.now();
        database.inTransaction(() -> {
            database.batch(
                    "INSERT INTO " + table
                            + " (name, kind, destination, ordered, due_at, held_until, created_at, payload) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE id = id",
                    work,
                    row -> {
                        long due = row.delay().isPositive() ? now + row.delay().toMillis() : now - CLOCK_SLACK_MILLIS;
                        return new Object[] {
                            row.name(),
                            row.kind(),
                            row.destination(),
                            row.ordered(),
                            row.ordered() ? 0 : due,
                            due,
                            now,
                            row.payload()
                        };
                    });
            work.stream()
                    .map(row -> List.of(row.kind(), row.destination()))
                    .distinct()
                    .forEach(lane -> announce(lane.get(0), lane.get(1)));
        });
    }

    /** Calls the listener with the kind and destination, after this process has committed work for them. It must not block. */
    public void onAdded(BiConsumer<String, String> listener) {
        listeners.add(listener);
    }

    /** Withdraws work. A taker that holds it is not told. */
    public void remove(Collection<String> names) {
        database.updateIn("DELETE FROM " + table + " WHERE name IN (?...)", names);
    }

    public void removeAll(String kind, String destination) {
        database.jdbc().update("DELETE FROM " + table + " WHERE kind = ? AND destination = ?", kind, destination);
    }

    /** Of these names, those that are not done. */
    public Map<String, Undone> undone(Collection<String> names) {
        Map<String, Undone> found = new HashMap<>();
        database.queryIn(
                selectUndone() + " WHERE name IN (?...)", names, row -> found.put(text(row, 2), readUndone(row)));
        return found;
    }

    public List<Backlog> backlog(String kind) {
        return database.jdbc()
                .query(
                        "SELECT destination, SUM(due_at <> ?), SUM(due_at = ?), MIN(IF(due_at <> ?, created_at, NULL)) FROM "
                                + table + " WHERE kind = ? GROUP BY destination",
                        (row, _) -> new Backlog(
                                text(row, 1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(2) == 0 ? null : Instant.ofEpochMilli(row.getLong(4))),
                        GIVEN_UP,
                        GIVEN_UP,
                        GIVEN_UP,
                        kind);
    }

    public void forgetIdleGates() {
        gates.forgetIdle();
    }

    List<Undone> givenUp(long beforeId, int limit) {
        return database.jdbc()
                .query(
                        selectUndone() + " WHERE due_at = ? AND id < ? ORDER BY id DESC LIMIT ?",
                        (row, _) -> readUndone(row),
                        GIVEN_UP,
                        beforeId,
                        limit);
    }

    boolean revive(long id) {
        long now = database.now();
        return database.jdbc()
                        .update(
                                "UPDATE " + table
                                        + " SET due_at = IF(ordered, 0, ?), held_until = 0, created_at = ? WHERE id = ? AND due_at = ?",
                                now,
                                now,
                                id,
                                GIVEN_UP)
                > 0;
    }

    /** Call it in a transaction. Empty unless the work was given up. */
    Optional<Undone> discard(long id) {
        Optional<Undone> found = database
                .jdbc()
                .query(
                        selectUndone() + " WHERE id = ? AND due_at = ? FOR UPDATE",
                        (row, _) -> readUndone(row),
                        id,
                        GIVEN_UP)
                .stream()
                .findAny();
        if (found.isPresent()) {
            database.jdbc().update("DELETE FROM " + table + " WHERE id = ?", id);
        }
        return found;
    }

    Database database() {
        return database;
    }

    Leases leases() {
        return leases;
    }

    WorkGates gates() {
        return gates;
    }

    private void announce(String kind, String destination) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                listeners.forEach(listener -> listener.accept(kind, destination));
            }
        });
    }

    private String selectUndone() {
        return "SELECT id, name, kind, destination, attempts, created_at, last_error, due_at FROM " + table;
    }

    private static Undone readUndone(ResultSet row) throws SQLException {
        return new Undone(
                row.getLong(1),
                text(row, 2),
                text(row, 3),
                text(row, 4),
                row.getInt(5),
                Instant.ofEpochMilli(row.getLong(6)),
                row.getString(7),
                row.getLong(8) == GIVEN_UP);
    }
}
