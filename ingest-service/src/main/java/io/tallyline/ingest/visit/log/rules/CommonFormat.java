package io.tallyline.ingest.visit.log.rules;

import io.tallyline.events.InvalidField;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A line in the common or combined format of Apache and nginx. The virtual host may come first, and further fields may
 * follow the user agent.
 *
 * <pre>[host:port] client ident user [time] "request" status bytes ["referrer" "user agent"]</pre>
 */
final class CommonFormat {
    private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
    private static final int TIME_LENGTH = "17/May/2015:10:05:03 +0000".length();

    private final String line;
    private int at;

    private CommonFormat(String line) {
        this.line = line;
    }

    static Request read(String line) {
        return new CommonFormat(line).read();
    }

    private Request read() {
        // A user name can hold anything, but not an unescaped quote, so the time is found from the request.
        int close = line.indexOf("] \"");
        int open = line.lastIndexOf(" [", close);
        if (open <= 0 || line.charAt(0) == ' ') {
            throw new InvalidField("", "is neither in the common or combined log format nor Caddy's JSON");
        }
        String[] who = line.substring(0, open).split(" ");
        boolean virtualHost = who.length > 3 && !who[1].equals("-");
        Instant time = time(line.substring(open + 2, close));
        at = close;
        String request = quoted();
        int status = status();
        int method = request.indexOf(' ');
        int protocol = request.lastIndexOf(" HTTP/");
        return new Request(
                virtualHost ? who[0] : null,
                who[virtualHost ? 1 : 0],
                time,
                method < 0 ? request : request.substring(0, method),
                method < 0 ? "" : request.substring(method + 1, protocol > method ? protocol : request.length()),
                status,
                null,
                optional(quoted()),
                optional(quoted()));
    }

    private int status() {
        try {
            if (line.charAt(at) == ' ' && line.charAt(at + 4) == ' ') {
                return Integer.parseInt(line, at + 1, at + 4, 10);
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            // Falls through to the one message.
        }
        throw new InvalidField("", "has no status after the request; the line may have been cut off");
    }

    /** The next quoted field, or nothing. One whose closing quote was cut off runs to the end of the line. */
    private String quoted() {
        int start = line.indexOf('"', at) + 1;
        if (start == 0) {
            return "";
        }
        int end = line.indexOf('"', start);
        end = end < 0 ? line.length() : end;
        if (line.indexOf('\\', start, end) >= 0) {
            return unescaped(start);
        }
        at = end + 1;
        return line.substring(start, end);
    }

    /** Servers write a byte outside ASCII as {@code \xNN}, which in a URL is {@code %NN}. */
    private String unescaped(int start) {
        StringBuilder text = new StringBuilder();
        for (at = start; at < line.length() && line.charAt(at) != '"'; at++) {
            char c = line.charAt(at);
            if (c == '\\' && at + 1 < line.length()) {
                c = line.charAt(++at);
                c = c == 'x' ? '%' : c;
            }
            text.append(c);
        }
        at++;
        return text.toString();
    }

    private static @Nullable String optional(String field) {
        return field.isEmpty() || field.equals("-") ? null : field;
    }

    /** Read by position, since a DateTimeFormatter takes longer than all the rest of the line. */
    private static Instant time(String text) {
        try {
            if (text.length() != TIME_LENGTH || text.charAt(2) != '/') {
                return OffsetDateTime.parse(text).toInstant();
            }
            int month = MONTHS.indexOf(text.substring(3, 6).toLowerCase(Locale.ROOT));
            return LocalDateTime.of(
                            number(text, 7, 11),
                            month % 4 == 0 ? month / 4 + 1 : 0,
                            number(text, 0, 2),
                            number(text, 12, 14),
                            number(text, 15, 17),
                            number(text, 18, 20))
                    .toInstant(ZoneOffset.of(text.substring(21)));
        } catch (DateTimeException | NumberFormatException e) {
            throw new InvalidField("time", "must be written like [17/May/2015:10:05:03 +0000] or in RFC 3339");
        }
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
