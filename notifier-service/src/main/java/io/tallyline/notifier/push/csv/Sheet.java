package io.tallyline.notifier.push.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.InvalidField;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** A streamed CSV file as spreadsheets save it. Its first rows can be studied before the whole is read. */
final class Sheet {
    private static final int HEAD_CHARS = 64 * 1024;
    private static final int HEAD_ROWS = 200;
    private static final int MAX_ROW_CHARS = 1024 * 1024;
    private static final Pattern SEPARATOR_HINT = Pattern.compile("sep=[,;|\t]");

    private final Reader text;
    private final char separator;
    private final List<Row> head;
    private long charsInRow;

    /** The separator is the one that best splits a row with a cell that {@code isHeading} accepts. */
    Sheet(InputStream bytes, Predicate<String> isHeading) throws IOException {
        text = new BufferedReader(new InputStreamReader(
                BOMInputStream.builder().setInputStream(bytes).get(), UTF_8));
        String start = peek(text);
        if (start.indexOf('\0') >= 0) {
            throw new InvalidField("", "the file is a workbook or UTF-16 text; save it as \"CSV UTF-8\"");
        }
        separator = SEPARATOR_HINT.matcher(start).lookingAt()
                ? start.charAt("sep=".length())
                : Stream.of(',', ';', '\t')
                        .max(Comparator.comparingLong(candidate -> fit(headOf(start, candidate), isHeading)))
                        .orElseThrow();
        head = headOf(start, separator);
    }

    /** The first rows that are not empty. */
    List<Row> head() {
        return head;
    }

    /** Reads every row that is not empty, from the one after row {@code after}. */
    void read(long after, Consumer<Row> rows) throws IOException {
        long number = 0;

        try (CSVParser parser = format(separator).parse(new RowLimit(text))) {
            for (CSVRecord record : parser) {
                charsInRow = 0;
                number = record.getRecordNumber();
                Row row = Row.of(record);
                if (number > after && row.hasContent()) {
                    rows.accept(row);
                }
            }

        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new InvalidField("row " + (number + 1), "a quote is not closed, or the row is over 1 MiB long");
            }
            throw e.getCause();
        }
    }

    private static String peek(Reader text) throws IOException {
        char[] start = new char[HEAD_CHARS];
        text.mark(HEAD_CHARS);
        int length = IOUtils.read(text, start);
        text.reset();
        return new String(start, 0, length);
    }

    /** A header row decides. Without one, the separator that splits the most rows does. */
    private static long fit(List<Row> rows, Predicate<String> isHeading) {
        long headerCells = rows.stream()
                .filter(row -> row.cells().stream().anyMatch(isHeading))
                .mapToLong(row -> row.cells().size())
                .findFirst()
                .orElse(0);
        return headerCells * (HEAD_ROWS + 1)
                + rows.stream().filter(row -> row.cells().size() > 1).count();
    }

    private static List<Row> headOf(String start, char separator) {
        List<Row> rows = new ArrayList<>();
        try (CSVParser parser = format(separator).parse(new StringReader(start))) {
            parser.stream()
                    .map(Row::of)
                    .filter(Row::hasContent)
                    .limit(HEAD_ROWS)
                    .forEachOrdered(rows::add);
        } catch (IOException | UncheckedIOException _) {
            // The sample may end inside a quote, or this is the wrong separator. Real faults show in the full read.
        }
        return rows;
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .setTrailingData(false)
                .get();
    }

    /** Without it, an unclosed quote would pull the rest of a large file into memory as one cell. */
    private final class RowLimit extends FilterReader {
        RowLimit(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            charsInRow += read;
            if (charsInRow > MAX_ROW_CHARS) {
                throw new CSVException("row too long");
            }
            return read;
        }
    }
}
