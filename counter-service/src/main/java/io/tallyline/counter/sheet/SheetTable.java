package io.tallyline.counter.sheet;

import io.tallyline.counter.sheet.rules.Grain;
import io.tallyline.counter.sheet.rules.Sheet;
import io.tallyline.counter.sheet.rules.SheetId;
import io.tallyline.counter.sheet.rules.Span;
import io.tallyline.processing.sql.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** The sheets in MySQL. The keys that are written into its queries are all numbers and codes. */
public final class SheetTable {
    public static final String ANY_WRITER = "TRUE";

    private static final String KEY = "site, grain, period, block, writer";
    private static final int IDS_PER_QUERY = 1_000;

    /** A sheet as one partition has it. */
    public record RowId(SheetId id, int writer) {}

    private final Database database;
    private final JdbcTemplate streaming;

    public SheetTable(Database database) {
        this.database = database;
        this.streaming = Bulk.streaming(database);
    }

    /** The figures alone, from every partition. */
    public List<SheetRow> counts(Collection<SheetId> ids) {
        List<SheetRow> rows = new ArrayList<>();
        select("version, counts FROM visits_sheet", ids, ANY_WRITER, row -> rows.add(countsOf(row)));
        return rows;
    }

    /** The figures of all of a site's pages. The action must not use the database, as the rows are still arriving. */
    public void scan(long site, Span span, Consumer<SheetRow> action) {
        streaming.query(
                "SELECT " + KEY
                        + ", version, counts FROM visits_sheet WHERE site = ? AND grain = ? AND period BETWEEN ? AND ? AND block >= 0",
                (RowCallbackHandler) row -> action.accept(countsOf(row)),
                site,
                span.grain().code(),
                span.first(),
                span.last());
    }

    /** Whole sheets, with their visitors, from the writers that meet an SQL condition. */
    public Map<RowId, Sheet> load(Collection<SheetId> ids, String writers) {
        record Head(byte[] counts, byte[] recent) {}
        Map<RowId, Head> heads = new HashMap<>();
        Map<RowId, List<byte[]>> chunks = new HashMap<>();
        List<SheetId> chunked = new ArrayList<>();
        select("chunks, counts, recent FROM visits_sheet", ids, writers, row -> {
            heads.put(keyOf(row), new Head(row.getBytes(7), row.getBytes(8)));
            if (row.getInt(6) > 0) {
                chunked.add(keyOf(row).id());
            }
        });
        select(
                "journal FROM visits_chunk",
                chunked.stream().distinct().toList(),
                writers + " ORDER BY " + KEY + ", number",
                row -> chunks.computeIfAbsent(keyOf(row), _ -> new ArrayList<>())
                        .add(row.getBytes(6)));
        Map<RowId, Sheet> sheets = new HashMap<>();
        heads.forEach((key, head) ->
                sheets.put(key, Sheet.restore(head.counts(), chunks.getOrDefault(key, List.of()), head.recent())));
        return sheets;
    }

    public void save(List<Map.Entry<RowId, Sheet.Saved>> sheets, long version, long now) {
        database.batch(
                "DELETE FROM visits_chunk WHERE (" + KEY + ") = (?, ?, ?, ?, ?)",
                sheets.stream().filter(sheet -> sheet.getValue().voidsLater()).toList(),
                sheet -> row(sheet.getKey()));
        database.insert(
                "INSERT INTO visits_sheet (" + KEY
                        + ", version, written, chunks, counts, recent) VALUES (?,?,?,?,?,?,?,?,?,?)"
                        + " ON DUPLICATE KEY UPDATE version = VALUES(version), written = VALUES(written), chunks = VALUES(chunks), counts = VALUES(counts), recent = VALUES(recent)",
                sheets,
                entry -> {
                    Sheet.Saved sheet = entry.getValue();
                    return row(entry.getKey(), version, now, sheet.chunks(), sheet.counts(), sheet.recent());
                });
        database.insert(
                "INSERT INTO visits_chunk (" + KEY
                        + ", number, journal) VALUES (?,?,?,?,?,?,?) ON DUPLICATE KEY UPDATE journal = VALUES(journal)",
                sheets.stream()
                        .filter(sheet -> sheet.getValue().chunk() != null)
                        .toList(),
                sheet -> row(
                        sheet.getKey(),
                        sheet.getValue().chunks() - 1,
                        Objects.requireNonNull(sheet.getValue().chunk())));
    }

    /** The id that a block would have in each period in which the site has any sheet. */
    public List<SheetId> everyPeriod(long site, long block) {
        return database.jdbc()
                .query(
                        "SELECT site, grain, period FROM visits_sheet WHERE site = ? GROUP BY site, grain, period",
                        (row, _) -> new SheetId(site, Grain.ofCode(row.getString(2)), row.getInt(3), block),
                        site);
    }

    public void delete(long site, String writers) {
        Bulk.repeat(database, "DELETE FROM visits_sheet WHERE site = ? AND " + writers, site);
        Bulk.repeat(database, "DELETE FROM visits_chunk WHERE site = ? AND " + writers, site);
    }

    /** Removes the hours before a quarter that have not been written since a time. */
    public void expireHours(long site, int beforeQuarter, long writtenBefore) {
        List<Integer> periods = database.sql()
                .sql(
                        "SELECT DISTINCT period FROM visits_sheet WHERE site = ? AND grain = 'h' AND period < ? AND written < ?")
                .params(site, beforeQuarter, writtenBefore)
                .query((row, _) -> row.getInt(1))
                .list();
        for (int period : periods) {
            database.jdbc()
                    .update(
                            "DELETE s, c FROM visits_sheet s LEFT JOIN visits_chunk c USING (" + KEY + ")"
                                    + " WHERE s.site = ? AND s.grain = 'h' AND s.period = ? AND s.written < ?",
                            site,
                            period,
                            writtenBefore);
        }
    }

    private void select(String columnsAndTable, Collection<SheetId> ids, String rest, RowCallbackHandler handler) {
        record Period(long site, Grain grain, int period) {}
        ids.stream().gather(Gatherers.windowFixed(IDS_PER_QUERY)).forEach(part -> {
            StringJoiner any = new StringJoiner(" OR ", "(", ")");
            part.stream()
                    .collect(Collectors.groupingBy(
                            id -> new Period(id.site(), id.grain(), id.period()),
                            Collectors.mapping(id -> Long.toString(id.block()), Collectors.joining(","))))
                    .forEach((of, blocks) -> any.add("(site=" + of.site() + " AND grain='"
                            + of.grain().code() + "' AND period=" + of.period() + " AND block IN (" + blocks + "))"));
            // Without the hint, a table that was small a moment ago is scanned, and every row tried on every condition.
            database.jdbc()
                    .query(
                            "SELECT " + KEY + ", " + columnsAndTable + " FORCE INDEX (PRIMARY) WHERE " + any + " AND "
                                    + rest,
                            handler);
        });
    }

    private static SheetRow countsOf(ResultSet row) throws SQLException {
        RowId key = keyOf(row);
        return new SheetRow(key.id(), key.writer(), row.getLong(6), row.getBytes(7));
    }

    private static RowId keyOf(ResultSet row) throws SQLException {
        return new RowId(
                new SheetId(row.getLong(1), Grain.ofCode(row.getString(2)), row.getInt(3), row.getLong(4)),
                row.getInt(5));
    }

    private static Object[] row(RowId key, Object... values) {
        SheetId id = key.id();
        return Stream.concat(
                        Stream.of(id.site(), id.grain().code(), id.period(), id.block(), key.writer()),
                        Stream.of(values))
                .toArray();
    }
}
