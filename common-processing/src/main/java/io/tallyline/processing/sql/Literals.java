package io.tallyline.processing.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes values into a statement. The driver is slow to bind thousands of them, and escapes a blob byte by byte. Text is
 * written in hexadecimal too, so nothing in it can be read as SQL.
 */
final class Literals {
    private static final HexFormat HEX = HexFormat.of();

    private Literals() {}

    /** @param template the project's own SQL, in which every {@code ?} stands for a value */
    static StringBuilder fill(StringBuilder sql, String template, @Nullable Object[] values) {
        int from = 0;
        for (Object value : values) {
            int mark = template.indexOf('?', from);
            add(sql.append(template, from, mark), value);
            from = mark + 1;
        }
        return sql.append(template, from, template.length());
    }

    static StringBuilder add(StringBuilder sql, @Nullable Object value) {
        return switch (value) {
            case null -> sql.append("NULL");
            case Long number -> sql.append(number.longValue());
            case Integer number -> sql.append(number.intValue());
            case Boolean flag -> sql.append(flag ? '1' : '0');
            case byte[] bytes -> sql.append("x'").append(HEX.formatHex(bytes)).append('\'');
            case UUID id ->
                sql.append("x'")
                        .append(HEX.toHexDigits(id.getMostSignificantBits()))
                        .append(HEX.toHexDigits(id.getLeastSignificantBits()))
                        .append('\'');
            case String text -> add(sql.append("_utf8mb4 "), text.getBytes(UTF_8));
            default -> throw new IllegalArgumentException("no SQL literal for " + value.getClass());
        };
    }
}
