package io.tallyline.processing.owner;

import io.tallyline.events.Alert;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.Excerpt;
import io.tallyline.service.log.Entry;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.WireIn;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The events of one stream that could not be applied. */
final class SetAsideTable {
    private static final String ALERT = "tallyline:set-aside";
    private static final int SHOWN_BYTES = 1 << 16;

    private final Stores.Store store;
    private final Database database;
    private final String table;

    record Addition(Item item, long time, String reason) {}

    /** @param unreadable whether the payload is an intake message, not an event in the stream's codec */
    record Row(
            long id,
            long time,
            String reason,
            boolean unreadable,
            int slot,
            int events,
            byte[] payload,
            @Nullable Long replayedAt) {}

    SetAsideTable(Stores.Store store) {
        this.store = store;
        this.database = store.database();
        this.table = database.table("set_aside");
    }

    /** Runs inside the owner's transaction. */
    void add(int partition, List<Addition> additions) {
        database.batch(
                "INSERT INTO " + table
                        + " (part, log_offset, entry_index, log_time, reason, unreadable, slot, events, payload) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                additions,
                addition -> {
                    Entry entry = addition.item().entry();
                    return new Object[] {
                        partition,
                        addition.item().offset(),
                        addition.item().index(),
                        addition.time(),
                        Excerpt.start(addition.reason(), 1000),
                        entry.kind() == Entry.Kind.UNREADABLE,
                        entry.slot(),
                        entry.events(),
                        payload(entry)
                    };
                });
        List<Addition> news = additions.stream()
                .filter(addition -> !isOwnAlert(addition.item().entry()))
                .toList();
        if (!news.isEmpty()) {
            String label = store.stream().label();
            String message = (news.size() == 1
                            ? "An event was set aside: "
                            : news.size() + " events were set aside. The first: ")
                    + Excerpt.start(news.getFirst().reason(), 300) + ". See /v1/set-aside/" + label;
            store.alerts().raise(new Alert(ALERT, Alert.Status.FAILED, label, message, null, null));
        }
    }

    Set<Item.Place> placesFrom(int partition, Position.Mark from) {
        return Set.copyOf(database.jdbc()
                .query(
                        "SELECT log_offset, entry_index FROM " + table
                                + " WHERE part = ? AND log_offset >= ? AND log_time >= ? AND NOT unreadable",
                        (row, _) -> new Item.Place(row.getLong(1), row.getInt(2)),
                        partition,
                        from.offset(),
                        from.time()));
    }

    /** Newest first, with long payloads cut off. */
    List<Row> page(long beforeId, int limit) {
        return database.jdbc()
                .query(
                        select("LEFT(payload, " + SHOWN_BYTES + ")") + " WHERE id < ? ORDER BY id DESC LIMIT ?",
                        (row, _) -> read(row),
                        beforeId,
                        limit);
    }

    Optional<Row> find(long id) {
        return database.jdbc().query(select("payload") + " WHERE id = ?", (row, _) -> read(row), id).stream()
                .findAny();
    }

    void markReplayed(long id) {
        database.jdbc().update("UPDATE " + table + " SET replayed_at = ? WHERE id = ?", database.now(), id);
    }

    boolean delete(long id) {
        return database.jdbc().update("DELETE FROM " + table + " WHERE id = ?", id) > 0;
    }

    /** If the alert about a set-aside event is itself set aside, another alert would start a loop. */
    private boolean isOwnAlert(Entry entry) {
        return store.stream() == Stream.ALERTS
                && new String(entry.payloadBytes(), StandardCharsets.ISO_8859_1).contains(ALERT);
    }

    private static byte[] payload(Entry entry) {
        if (entry.kind() != Entry.Kind.UNREADABLE) {
            return entry.payloadBytes();
        }
        WireIn reasonAndMessage = entry.payload();
        reasonAndMessage.string();
        return reasonAndMessage.bytes();
    }

    private String select(String payload) {
        return "SELECT id, log_time, reason, unreadable, slot, events, " + payload + ", replayed_at FROM " + table;
    }

    private static Row read(ResultSet row) throws SQLException {
        return new Row(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getBoolean(4),
                row.getInt(5),
                row.getInt(6),
                row.getBytes(7),
                row.getObject(8, Long.class));
    }
}
