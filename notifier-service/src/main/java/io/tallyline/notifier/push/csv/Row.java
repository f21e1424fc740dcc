package io.tallyline.notifier.push.csv;

import com.google.common.base.CharMatcher;
import io.tallyline.events.InvalidField;
import io.tallyline.notifier.push.rules.UserIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVRecord;

/** A row's cells without the space around them, and its number as a spreadsheet shows it. */
record Row(long number, List<String> cells) {
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\u200B"));
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+[eE]\\+?|[eE]\\+)\\d+");
    private static final Pattern FORMATTED = Pattern.compile("\\d{1,3}([,' \\u00A0\\u202F]\\d{3})+|\\d+[.,]0+");
    private static final Pattern ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?]|#+)");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?total(:.*| .*)?");

    private static final Pattern BARE_TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?");

    static Row of(CSVRecord record) {
        List<String> cells = new ArrayList<>(record.size());
        for (String cell : record.values()) {
            cells.add(PADDING.trimFrom(cell));
        }
        return new Row(record.getRecordNumber(), cells);
    }

    /** {@code User ID}, {@code user_id} and {@code userId} are one heading. */
    static String heading(String cell) {
        return NOT_A_LETTER.matcher(cell).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Excel's separator hint, and the fence around a table copied from a chat, are no content. */
    boolean hasContent() {
        return width() > 0
                && !(width() == 1 && cell(0).startsWith("```"))
                && !(number == 1 && cell(0).startsWith("sep="));
    }

    /** The number of cells up to the last one that holds something. */
    int width() {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    List<String> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    String cell(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    /** The column whose heading matches, or -1. */
    int column(Predicate<String> isHeading) {
        List<String> matches = cells.stream().filter(isHeading).toList();
        if (matches.size() > 1) {
            throw fault("the columns " + matches + " could each be meant; rename or remove all but one");
        }
        return matches.isEmpty() ? -1 : cells.indexOf(matches.getFirst());
    }

    /** A row that is wider than its header has slipped, so its cells may be in the wrong columns. */
    void checkFits(Row header) {
        if (cells.size() > header.cells.size() && width() > header.cells.size()) {
            userIdText(String.join(",", cells));
            throw fault("it has %d cells, but row %d has %d; put a value that holds the separator in quotes"
                    .formatted(width(), header.number, header.cells.size()));
        }
    }

    /** Refuses an id that a spreadsheet has damaged, since sending to it would miss a user or reach another. */
    String userId(int column) {
        String id = cell(column);
        // Exports write ="007" to keep a spreadsheet from reading a number.
        boolean guarded = id.length() > 3 && id.startsWith("=\"") && id.endsWith("\"");
        String checked = userIdText(guarded ? id.substring(2, id.length() - 1) : id);
        try {
            return UserIds.checked("", checked);
        } catch (InvalidField e) {
            throw fault(e.reason());
        }
    }

    private String userIdText(String id) {
        char first = id.charAt(0);
        if (Character.isDigit(first) && !CharMatcher.inRange('0', '9').matchesAllOf(id)) {
            if (ROUNDED.matcher(id).matches()) {
                throw fault("a spreadsheet turned the id into scientific notation (" + id
                        + ") and lost its last digits; export again from the source, with the column as text");
            }
            if (FORMATTED.matcher(id).matches()) {
                throw fault("a spreadsheet formatted the id as a number (" + id + "); format the column as text");
            }
        } else if (first == '#' && ERROR.matcher(id).matches()) {
            throw fault(id + " is a spreadsheet's error value, not an id");
        } else if ((first == 'T' || first == 'G' || first == 'S')
                && TOTAL.matcher(id).matches()) {
            throw totals(id);
        }
        if (id.indexOf('\uFFFD') >= 0) {
            throw fault("the id is not UTF-8 text; save the file as \"CSV UTF-8\"");
        }
        return id;
    }

    /** For a file's last row. Only the bare word counts, since a name may well start with it. */
    void checkIsNoTotal() {
        if (BARE_TOTAL.matcher(cell(0)).matches()) {
            throw totals(cell(0));
        }
    }

    private InvalidField totals(String label) {
        return fault("\"" + label + "\" looks like a row of totals, not an id; remove the row");
    }

    InvalidField fault(String reason) {
        return new InvalidField("row " + number, reason);
    }
}
