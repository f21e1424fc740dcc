package io.tallyline.notifier.push.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import io.tallyline.service.log.WireIn;
import java.util.List;

/** Audiences: a row per user, and the journal of changes that the Redis sets follow. */
public record MemberTable(Database database) {
    /** The most ids in one change. */
    public static final int PART = 10_000;

    /** @param endsAt how many ids the journal holds up to and including this change */
    public record Change(long endsAt, boolean removal, List<String> userIds) {}

    void change(long serial, boolean removal, List<String> userIds) {
        int growth = removal
                ? -database.updateIn("DELETE FROM push_member WHERE serial = ? AND user_id IN (?...)", userIds, serial)
                : database.insert("INSERT IGNORE INTO push_member VALUES (?, ?)", userIds, id ->
                        new Object[] {serial, id.getBytes(UTF_8)});
        if (growth != 0) {
            database.jdbc()
                    .update(
                            "UPDATE push_campaign SET audience = audience + ?, journal_end = journal_end + ? WHERE serial = ?",
                            growth,
                            userIds.size(),
                            serial);
            database.jdbc()
                    .update(
                            "INSERT INTO push_journal SELECT serial, journal_end, ? FROM push_campaign WHERE serial = ?",
                            Blobs.writeIds(
                                            userIds,
                                            Blobs.start(16 * userIds.size()).flag(removal))
                                    .toBytes(),
                            serial);
        }
    }

    public boolean contains(long serial, String userId) {
        return !database.jdbc()
                .queryForList("SELECT 1 FROM push_member WHERE serial = ? AND user_id = ?", serial, userId)
                .isEmpty();
    }

    /** The next {@code size} members, or all that are left. */
    public Span spanAfter(long serial, byte[] after, int size) {
        List<byte[]> last = database.jdbc()
                .query(
                        "SELECT user_id FROM push_member WHERE serial = ? AND user_id > ? ORDER BY user_id LIMIT 1 OFFSET ?",
                        (row, _) -> row.getBytes(1),
                        serial,
                        after,
                        size - 1);
        return new Span(serial, after, last.isEmpty() ? Span.END : last.getFirst());
    }

    public List<String> in(Span span) {
        return database.jdbc()
                .query(
                        "SELECT user_id FROM push_member m WHERE " + Span.CONDITION + " ORDER BY user_id",
                        (row, _) -> Rows.text(row, 1),
                        span.serial(),
                        span.after(),
                        span.last());
    }

    /** The next changes that end after this place: at least one if there is any, and never many ids. */
    public List<Change> journalAfter(long serial, long place) {
        return database.jdbc()
                .query(
                        "SELECT ends_at, entry FROM push_journal WHERE serial = ? AND ends_at > ? AND ends_at <= ? ORDER BY ends_at",
                        (row, _) -> {
                            WireIn in = Blobs.open(row.getBytes(2));
                            return new Change(row.getLong(1), in.flag(), Blobs.readIds(in));
                        },
                        serial,
                        place,
                        place + 4 * PART);
    }

    public void dropJournal(long serial) {
        Rows.deleteInSteps(database, "DELETE FROM push_journal WHERE serial = ?", 200, serial);
    }
}
