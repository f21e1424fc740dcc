package io.tallyline.notifier.alert.store;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.notifier.alert.rules.Effect.Unobserved;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.Stream;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Where the owners of all partitions leave the monitors whose runs fell into a gap. */
@Component
public final class UnobservedTable {
    private final Database database;

    UnobservedTable(Stores stores) {
        this.database = stores.of(Stream.ALERTS).database();
    }

    void add(List<Unobserved> runs) {
        database.batch("""
                INSERT INTO alerts_unobserved (type, due_at, gap_from, gap_to) VALUES (?, ?, ?, ?)
                ON DUPLICATE KEY UPDATE gap_to = VALUES(gap_to)""", runs, run -> new Object[] {run.type(), run.dueAt(), run.gapFrom(), run.gapTo()});
    }

    /** Empty when nothing is waiting. */
    public Optional<Long> latestGapEnd() {
        return database.sql()
                .sql("SELECT MAX(gap_to) FROM alerts_unobserved")
                .query(Long.class)
                .optional();
    }

    /** Call it in the transaction that sends their notice. Of two copies that race, one gets nothing. */
    public List<Unobserved> takeAll() {
        List<Unobserved> runs = database.sql()
                .sql("SELECT type, due_at, gap_from, gap_to FROM alerts_unobserved ORDER BY type FOR UPDATE")
                .query((row, _) -> new Unobserved(text(row, 1), row.getLong(2), row.getLong(3), row.getLong(4)))
                .list();
        database.updateIn(
                "DELETE FROM alerts_unobserved WHERE type IN (?...)",
                runs.stream().map(Unobserved::type).toList());
        return runs;
    }
}
