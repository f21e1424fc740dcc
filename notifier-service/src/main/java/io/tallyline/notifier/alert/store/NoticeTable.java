package io.tallyline.notifier.alert.store;

import io.tallyline.notifier.alert.rules.Effect;
import io.tallyline.notifier.channel.Channels;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import io.tallyline.processing.work.Work;
import io.tallyline.processing.work.WorkTable;
import io.tallyline.service.log.Stream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Every notice that was made, beside the work rows that deliver it. */
@Component
public final class NoticeTable {
    private static final List<String> THE_LOG = List.of(Channels.LOG);
    private static final int FORGOTTEN_AT_ONCE = 10_000;

    private final Database database;
    private final WorkTable work;
    private final Channels channels;

    /** @param work the name of the row that delivers it, which is gone once it has */
    public record Addressee(String channel, String work) {}

    public record Sent(Notice notice, long at, List<Addressee> to) {}

    /** @param number rises with every notice that is stored */
    public record Entry(long number, Sent sent) {}

    NoticeTable(Stores stores, Channels channels) {
        this.database = stores.of(Stream.ALERTS).database();
        this.work = stores.of(Stream.ALERTS).work();
        this.channels = channels;
    }

    /** Call it inside the transaction that decides on the notices. */
    public void send(List<Effect.Send> sends) {
        List<Work> rows = new ArrayList<>();
        List<Sent> sent = new ArrayList<>();
        for (Effect.Send send : sends) {
            List<Addressee> to = new ArrayList<>();
            for (String channel : send.channels().isEmpty() ? THE_LOG : send.channels()) {
                for (Work row : channels.work(channel, send.notice())) {
                    rows.add(row);
                    to.add(new Addressee(channel, row.name()));
                }
            }
            sent.add(new Sent(send.notice(), send.at(), to));
        }
        database.batch("INSERT INTO alerts_notice (type, made_at, notice) VALUES (?, ?, ?)", sent, each ->
                new Object[] {each.notice().type(), each.at(), StoredJson.write(each)});
        work.add(rows);
    }

    public List<Entry> newestFirst(@Nullable String type, long before, int most) {
        return database.sql()
                .sql("SELECT id, notice FROM alerts_notice WHERE id < :before"
                        + (type == null ? "" : " AND type = :type") + " ORDER BY id DESC LIMIT :most")
                .param("before", before)
                .param("type", type)
                .param("most", most)
                .query((row, _) -> new Entry(row.getLong(1), StoredJson.read(row.getBytes(2), Sent.class)))
                .list();
    }

    /** By destination, how many were given up or wait behind one that is overdue. */
    public Map<String, Long> undelivered(Instant overdueBefore) {
        Map<String, Long> counts = new TreeMap<>();
        for (WorkTable.Backlog backlog : work.backlog(Channels.WORK_KIND)) {
            boolean stuck = backlog.oldest() != null && backlog.oldest().isBefore(overdueBefore);
            counts.put(backlog.destination(), backlog.givenUp() + (stuck ? backlog.waiting() : 0));
        }
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    public void forgetBefore(long time) {
        Rows.deleteInSteps(database, "DELETE FROM alerts_notice WHERE made_at < ?", FORGOTTEN_AT_ONCE, time);
    }
}
