package io.tallyline.notifier.channel;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.work.WorkTable;
import io.tallyline.service.log.Stream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The deliveries that have not arrived. Their work rows say so, and for those that were discarded a table of its own. */
@Component
public final class Shortfalls {
    private final Database database;
    private final WorkTable work;

    public record Shortfall(
            boolean givenUp, int attempts, @Nullable String lastError) {}

    Shortfalls(Stores stores) {
        this.database = stores.of(Stream.ALERTS).database();
        this.work = stores.of(Stream.ALERTS).work();
    }

    /** By the names of work rows. The work is read first, so one that is discarded meanwhile is found in the table. */
    public Map<String, Shortfall> among(Collection<String> names) {
        Map<String, Shortfall> found = new HashMap<>();
        work.undone(names)
                .forEach((name, row) -> found.put(name, new Shortfall(row.givenUp(), row.attempts(), row.lastError())));
        database.queryIn(
                "SELECT name, attempts, last_error FROM alerts_discarded WHERE name IN (?...)",
                names,
                row -> found.put(text(row, 1), new Shortfall(true, row.getInt(2), row.getString(3))));
        return found;
    }

    public void forgetDiscardedBefore(long time) {
        database.jdbc().update("DELETE FROM alerts_discarded WHERE discarded_at < ?", time);
    }

    void keep(WorkTable.Undone discarded) {
        database.jdbc()
                .update(
                        "REPLACE INTO alerts_discarded (name, discarded_at, attempts, last_error) VALUES (?, ?, ?, ?)",
                        discarded.name(),
                        database.now(),
                        discarded.attempts(),
                        discarded.lastError());
    }
}
