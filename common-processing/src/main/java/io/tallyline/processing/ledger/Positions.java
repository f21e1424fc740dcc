package io.tallyline.processing.ledger;

import io.tallyline.events.EventJson;
import io.tallyline.processing.rules.LogClock;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.type.TypeReference;

/** The stored positions of one stream, and the fence on them. */
public final class Positions {
    private static final TypeReference<Map<String, Long>> OUTCOMES = new TypeReference<>() {};

    /** In place of the partition count, on a position that a restore has parted from its log. */
    private static final int RELEASED = 0;

    private final Database database;
    private final String table;

    /** Another owner has claimed the partition since this one did. */
    public static final class Fenced extends RuntimeException {
        Fenced() {
            super("another owner has claimed the partition", null, false, false);
        }
    }

    public Positions(Database database) {
        this.database = database;
        this.table = database.table("position");
    }

    /** For tables that hold the effect of their whole log: the next owners then take a new topic for no incident. */
    public static String releaseSql(Stream stream) {
        return "UPDATE " + stream.label() + "_position SET partitions = " + RELEASED;
    }

    public List<Position> all() {
        return database.jdbc().query("SELECT * FROM " + table, (row, _) -> read(row));
    }

    public Optional<Position> find(int partition) {
        return database
                .jdbc()
                .query("SELECT * FROM " + table + " WHERE part = ?", (row, _) -> read(row), partition)
                .stream()
                .findAny();
    }

    /** Fences the owners that divided the keys by another partition count. Returns whether there were any. */
    public boolean adopt(int partitions) {
        String otherCount = "partitions NOT IN (" + partitions + ", " + RELEASED + ")";
        return any(otherCount)
                && database.jdbc()
                                .update(
                                        "UPDATE " + table + " SET epoch = epoch + 1, partitions = ? WHERE "
                                                + otherCount,
                                        partitions)
                        > 0;
    }

    /** Fences every earlier owner, after waiting for any transaction of theirs. */
    public Position claim(int partition, Topics.Shape topic) {
        return database.transaction(() -> {
            if (any("partitions = " + RELEASED)) {
                moveReleasedTo(topic);
            }
            return raiseEpoch(partition, topic);
        });
    }

    /** A partition that the old topic lacked gets the old clock too, so that its rules see the move as a gap. */
    private void moveReleasedTo(Topics.Shape topic) {
        List<Position> released = database.jdbc()
                .query(
                        "SELECT * FROM " + table + " WHERE partitions = " + RELEASED + " ORDER BY part FOR UPDATE",
                        (row, _) -> read(row));
        if (released.isEmpty()) {
            return;
        }
        LogClock clock = released.getFirst().clock();
        database.jdbc().update("UPDATE " + table + " SET partitions = ?", topic.partitions());
        for (int partition = 0; partition < topic.partitions(); partition++) {
            Position old = raiseEpoch(partition, topic);
            if (!old.topicId().equals(topic.id())) {
                save(old.movedTo(topic.id(), 0));
            } else if (old.clock().equals(LogClock.START)) {
                save(old.withClock(clock));
            }
        }
    }

    private Position raiseEpoch(int partition, Topics.Shape topic) {
        database.jdbc()
                .update(
                        "INSERT INTO " + table
                                + " (part, epoch, partitions, topic_id) VALUES (?, 1, ?, ?) ON DUPLICATE KEY UPDATE epoch = epoch + 1",
                        partition,
                        topic.partitions(),
                        topic.id());
        return find(partition).orElseThrow();
    }

    /** Takes no lock, so the usual claim waits for no other partition's owner. */
    private boolean any(String condition) {
        return !database.jdbc()
                .queryForList("SELECT part FROM " + table + " WHERE " + condition)
                .isEmpty();
    }

    /** The first statement of an owner's transaction. Throws {@link Fenced}. */
    public void save(Position position) {
        LogClock clock = position.clock();
        int matched = database.jdbc()
                .update(
                        "UPDATE " + table
                                + " SET topic_id = ?, next_offset = ?, next_entry = ?, accepted = ?, applied_in_record = ?, outcomes = ?,"
                                + " log_time = ?, last_pulse = ?, gap_from = ?, gap_until = ?, rebuild_offset = ?, rebuild_time = ? WHERE part = ? AND epoch = ?",
                        position.topicId(),
                        position.offset(),
                        position.entry(),
                        position.accepted(),
                        position.appliedInRecord(),
                        EventJson.MAPPER.writeValueAsString(position.outcomes()),
                        clock.now(),
                        clock.lastPulse(),
                        clock.gapFrom(),
                        clock.gapUntil(),
                        position.rebuild().offset(),
                        position.rebuild().time(),
                        position.partition(),
                        position.epoch());
        if (matched == 0) {
            throw new Fenced();
        }
    }

    private static Position read(ResultSet row) throws SQLException {
        return new Position(
                row.getInt("part"),
                row.getLong("epoch"),
                row.getString("topic_id"),
                row.getLong("next_offset"),
                row.getInt("next_entry"),
                row.getLong("accepted"),
                row.getLong("applied_in_record"),
                EventJson.MAPPER.readValue(row.getString("outcomes"), OUTCOMES),
                new LogClock(
                        row.getLong("log_time"),
                        row.getLong("last_pulse"),
                        row.getLong("gap_from"),
                        row.getLong("gap_until")),
                new Position.Mark(row.getLong("rebuild_offset"), row.getLong("rebuild_time")));
    }
}
