package io.tallyline.notifier.push.csv;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads user ids from a CSV file. Where the file could mean two audiences, it is refused with the cause. */
public final class AudienceCsv {
    private static final String OWNERS = "user|member|customer|account|external|externaluser|subscriber|recipient";
    private static final Pattern ID_HEADING =
            Pattern.compile("(" + OWNERS + ")?(id|uid|uuid)s?|(" + OWNERS + ")(no|number|key)");
    private static final Pattern OTHER_HEADING = Pattern.compile("(" + OWNERS + "|username|email|emailaddress)s?");
    private static final int TITLE_ROWS = 20;

    /** @param rowsWithoutId rows that hold something, but nothing in the id's column */
    public record Summary(long ids, long rowsWithoutId) {}

    /** @param shape the header, or else the first row of data */
    private record Layout(Row shape, int column, boolean hasHeader) {}

    private long ids;
    private long rowsWithoutId;
    private @Nullable Row lastTaken;

    private AudienceCsv() {}

    /**
     * A fault may show after many ids were handed over, so the caller must hold them back until this returns.
     *
     * @param column the heading of the ids' column, needed where there are several
     * @param mayHaveHeader false when the caller says that the first row is an id, whatever it looks like
     */
    public static Summary read(InputStream bytes, @Nullable String column, boolean mayHaveHeader, Consumer<String> ids)
            throws IOException {
        Predicate<String> isHeading = column == null ? AudienceCsv::isHeading : named(column);
        Sheet sheet = new Sheet(bytes, isHeading);
        AudienceCsv reader = new AudienceCsv();
        if (sheet.head().isEmpty()) {
            sheet.read(0, row -> {
                throw row.fault("the file starts with too many empty rows, or with too long a row");
            });
        } else {
            Layout layout = column != null
                    ? byName(sheet.head(), column)
                    : mayHaveHeader
                            ? byLooks(sheet.head())
                            : onlyColumn(sheet.head().getFirst(), false);
            sheet.read(
                    layout.hasHeader ? layout.shape.number() : 0, row -> reader.take(row, layout, column == null, ids));
        }
        if (reader.lastTaken == null) {
            throw new InvalidField("", "the file holds no user ids");
        }
        if (column != null) {
            reader.lastTaken.checkIsNoTotal();
        }
        return new Summary(reader.ids, reader.rowsWithoutId);
    }

    private void take(Row row, Layout layout, boolean oneColumn, Consumer<String> sink) {
        row.checkFits(layout.shape);
        String cell = row.cell(layout.column);
        if (oneColumn && row.cells().size() > 1 && row.filled().size() > (cell.isEmpty() ? 0 : 1)) {
            throw severalColumns(row);
        }
        if (layout.shape.cells().size() == 1 && cell.indexOf(';') >= 0) {
            throw row.fault("it holds a separator, but the first rows have one column");
        }
        if (cell.isEmpty()) {
            rowsWithoutId++;
        } else if (!layout.hasHeader || !cell.equals(layout.shape.cell(layout.column))) {
            // The header comes again where two exports were joined.
            sink.accept(row.userId(layout.column));
            ids++;
            lastTaken = row;
        }
    }

    private static Layout byName(List<Row> head, String column) {
        int widest = head.stream().mapToInt(row -> row.filled().size()).max().orElse(0);
        List<Row> candidates = head.stream()
                .limit(TITLE_ROWS)
                .filter(row -> row.cells().stream().anyMatch(named(column)))
                .toList();
        if (candidates.isEmpty()) {
            Row likely = head.stream()
                    .filter(row -> row.filled().size() == widest)
                    .findFirst()
                    .orElseThrow();
            throw new InvalidField(
                    "column",
                    "no column is named \"%s\"; row %d has %s".formatted(column, likely.number(), shown(likely)));
        }
        // A title may be the same word as the heading.
        Row header = candidates.stream()
                .filter(row -> row.filled().size() > 1)
                .findFirst()
                .orElse(candidates.getFirst());
        return new Layout(header, header.column(named(column)), true);
    }

    private static Layout byLooks(List<Row> head) {
        boolean onlyTitlesAbove = true;
        for (Row row : head.subList(0, Math.min(head.size(), TITLE_ROWS))) {
            if (onlyTitlesAbove && row.cells().stream().anyMatch(AudienceCsv::isHeading)) {
                return onlyColumn(row, true);
            }
            if (row.cells().stream().anyMatch(AudienceCsv::isIdHeading)) {
                onlyColumn(row, true);
                throw unclearHeader(row, "has rows above it that could be a title or ids");
            }
            onlyTitlesAbove &= isProse(row.filled().getFirst());
        }
        Layout layout = onlyColumn(head.getFirst(), false);
        String first = layout.shape.cell(layout.column);
        List<String> rest =
                head.stream().skip(1).map(row -> row.cell(layout.column)).toList();
        long alike = rest.stream()
                .filter(cell -> isProse(first) ? isProse(cell) : isWord(cell))
                .count();
        if ((isProse(first) || isWord(first)) && !rest.isEmpty() && alike * 3 < rest.size()) {
            throw unclearHeader(layout.shape, "does not look like the ids below it");
        }
        return layout;
    }

    private static Layout onlyColumn(Row row, boolean isHeader) {
        if (row.filled().size() > 1) {
            throw severalColumns(row);
        }
        return new Layout(row, row.width() - 1, isHeader);
    }

    private static InvalidField severalColumns(Row row) {
        return new InvalidField(
                "column",
                "row %d has several columns, %s; name the one with the user ids, as in ?column=user_id"
                        .formatted(row.number(), shown(row)));
    }

    private static InvalidField unclearHeader(Row row, String why) {
        return row.fault(
                "%s %s; if it is a heading, name it with ?column=, and if every row is an id, pass ?header=false"
                        .formatted(shown(row), why));
    }

    private static String shown(Row row) {
        return Excerpt.start(row.filled().toString(), 200);
    }

    private static Predicate<String> named(String column) {
        String heading = Row.heading(column);
        return cell ->
                heading.isEmpty() ? cell.equals(column) : Row.heading(cell).equals(heading);
    }

    private static boolean isIdHeading(String cell) {
        return ID_HEADING.matcher(Row.heading(cell)).matches();
    }

    private static boolean isHeading(String cell) {
        return isIdHeading(cell) || OTHER_HEADING.matcher(Row.heading(cell)).matches();
    }

    private static boolean isProse(String cell) {
        return cell.startsWith("#") || cell.contains(" ");
    }

    private static boolean isWord(String cell) {
        return cell.chars().noneMatch(c -> Character.isDigit(c) || c == '@');
    }
}
