package io.tallyline.processing.work;

import io.tallyline.processing.sql.Database;
import java.time.Duration;
import java.util.List;

/** One row per destination, which copies lock to take turns, and which holds its pace. */
final class WorkGates {
    private final Database database;
    private final String table;

    WorkGates(Database database) {
        this.database = database;
        this.table = database.table("work_gate");
    }

    /** Locks the gate until the transaction ends. Returns the milliseconds until it opens. */
    long enter(String kind, String destination) {
        List<Long> waits = database.jdbc()
                .query(
                        "SELECT open_at FROM " + table + " WHERE kind = ? AND destination = ? FOR UPDATE",
                        (row, _) -> row.getLong(1) - database.now(),
                        kind,
                        destination);
        if (waits.isEmpty()) {
            database.jdbc()
                    .update(
                            "INSERT INTO " + table
                                    + " (kind, destination) VALUES (?, ?) ON DUPLICATE KEY UPDATE open_at = open_at",
                            kind,
                            destination);
            return enter(kind, destination);
        }
        return waits.getFirst();
    }

    void closeFor(String kind, String destination, Duration pace) {
        database.jdbc()
                .update(
                        "UPDATE " + table + " SET open_at = ? WHERE kind = ? AND destination = ?",
                        database.now() + Math.max(1, pace.toMillis()),
                        kind,
                        destination);
    }

    void forgetIdle() {
        database.jdbc()
                .update(
                        "DELETE FROM " + table + " WHERE open_at < ?",
                        database.now() - Duration.ofDays(1).toMillis());
    }
}
