package io.tallyline.pipeline.job.store;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.Stream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * The workers' queues. They are not rows of leased work, which cost an insert, an update and a delete on three indexes
 * for each step: here one row holds many steps, and the leases are timers of the jobs themselves.
 */
@Component
public final class ReadyTable {
    private static final int TICKETS_PER_ROW = 128;
    private static final int MOST_ROWS = 64;

    private final Database database;

    private record Row(byte[] place, List<Ticket> tickets) {}

    /** The first tickets of a queue, locked until the transaction ends. */
    public final class Head {
        private final String queue;
        private final List<Row> rows;

        private Head(String queue, List<Row> rows) {
            this.queue = queue;
            this.rows = rows;
        }

        public List<Ticket> first(int most) {
            return rows.stream()
                    .flatMap(row -> row.tickets().stream())
                    .limit(most)
                    .toList();
        }

        public void removeFirst(int count) {
            List<byte[]> emptied = new ArrayList<>();
            int left = count;
            for (Row row : rows) {
                List<Ticket> tickets = row.tickets();
                if (left >= tickets.size()) {
                    emptied.add(row.place());
                } else if (left > 0) {
                    byte[] rest = StoredPages.ofTickets(tickets.subList(left, tickets.size()));
                    database.jdbc()
                            .update(
                                    "UPDATE jobs_ready SET tickets = ? WHERE queue = ? AND place = ?",
                                    rest,
                                    queue,
                                    row.place());
                }
                left -= tickets.size();
            }
            database.updateIn("DELETE FROM jobs_ready WHERE queue = ? AND place IN (?...)", emptied, queue);
        }
    }

    ReadyTable(Stores stores) {
        database = stores.of(Stream.JOBS).database();
    }

    /** Call it in a transaction. Rows that another copy has locked are passed over. */
    public Head lockHead(String queue, int wanted) {
        return new Head(
                queue,
                database.jdbc()
                        .query(
                                "SELECT place, tickets FROM jobs_ready WHERE queue = ? ORDER BY place LIMIT ? FOR UPDATE SKIP LOCKED",
                                (row, _) -> new Row(row.getBytes(1), StoredPages.tickets(row.getBytes(2))),
                                queue,
                                Math.min(wanted, MOST_ROWS)));
    }

    public List<String> filledQueues() {
        return database.jdbc().query("SELECT DISTINCT queue FROM jobs_ready", (row, _) -> text(row, 1));
    }

    /** Call it in a transaction, which then has the queue to itself across all copies. */
    public List<Ticket> lockInFlight(String queue) {
        database.jdbc()
                .update(
                        "INSERT INTO jobs_in_flight (queue, tickets) VALUES (?, ?) ON DUPLICATE KEY UPDATE queue = queue",
                        queue,
                        StoredPages.ofTickets(List.of()));
        return StoredPages.tickets(database.sql()
                .sql("SELECT tickets FROM jobs_in_flight WHERE queue = ?")
                .param(queue)
                .query((row, _) -> row.getBytes(1))
                .single());
    }

    public void setInFlight(String queue, List<Ticket> tickets) {
        database.jdbc()
                .update("UPDATE jobs_in_flight SET tickets = ? WHERE queue = ?", StoredPages.ofTickets(tickets), queue);
    }

    void add(Map<String, List<Ticket>> byQueue) {
        List<Object[]> rows = new ArrayList<>();
        byQueue.forEach((queue, tickets) -> {
            long now = database.now();
            for (int from = 0; from < tickets.size(); from += TICKETS_PER_ROW) {
                List<Ticket> some = tickets.subList(from, Math.min(tickets.size(), from + TICKETS_PER_ROW));
                rows.add(new Object[] {queue, place(now, from, some.getFirst()), StoredPages.ofTickets(some)});
            }
        });
        database.batch("INSERT INTO jobs_ready (queue, place, tickets) VALUES (?, ?, ?)", rows, row -> row);
    }

    /** In order of time, and unique because an attempt is queued once. */
    private static byte[] place(long now, int index, Ticket first) {
        return ByteBuffer.allocate(36)
                .putLong(now)
                .putInt(index)
                .put(first.job().id().bytes())
                .putInt(first.step())
                .putInt(first.attempt())
                .array();
    }
}
