package io.tallyline.notifier.push.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.notifier.push.rules.ChunkResults;
import io.tallyline.processing.sql.Database;
import java.util.List;
import java.util.Optional;

/** Chunks: their borders, which never change, and their latest results. */
public record ChunkTable(Database database, MemberTable members) {
    public record Chunk(Span span, ChunkResults results) {}

    void cut(long serial, int chunk, int size) {
        byte[] after = chunk == 0
                ? Span.START
                : database.jdbc()
                        .query(
                                "SELECT last_user FROM push_chunk WHERE serial = ? AND chunk = ?",
                                (row, _) -> row.getBytes(1),
                                serial,
                                chunk - 1)
                        .getFirst();
        database.jdbc()
                .update(
                        "INSERT INTO push_chunk (serial, chunk, after_user, last_user) VALUES (?, ?, ?, ?)",
                        serial,
                        chunk,
                        after,
                        members.spanAfter(serial, after, size).last());
    }

    /** {@code updateIn} writes the blob into the statement, which is faster than the driver binds it. */
    void keep(long serial, int chunk, byte[] results) {
        database.updateIn(
                "UPDATE push_chunk SET results = ? WHERE serial = ? AND chunk IN (?...)",
                List.of(chunk),
                results,
                serial);
    }

    public Chunk get(long serial, int chunk) {
        return first(serial, "chunk = ?", chunk).orElseThrow();
    }

    public Optional<Chunk> holding(long serial, String userId) {
        return first(serial, "last_user >= ? ORDER BY last_user", userId.getBytes(UTF_8));
    }

    public Optional<Chunk> after(long serial, byte[] border) {
        return first(serial, "last_user > ? ORDER BY last_user", border);
    }

    private Optional<Chunk> first(long serial, String condition, Object value) {
        return database
                .jdbc()
                .query(
                        "SELECT after_user, last_user, results FROM push_chunk WHERE serial = ? AND " + condition
                                + " LIMIT 1",
                        (row, _) -> new Chunk(
                                new Span(serial, row.getBytes(1), row.getBytes(2)),
                                row.getBytes(3) instanceof byte[] blob ? ResultsCodec.read(blob) : ChunkResults.NONE),
                        serial,
                        value)
                .stream()
                .findAny();
    }
}
