package io.tallyline.notifier.push.csv;

import io.tallyline.events.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads devices from a CSV file whose header names {@code userId}, {@code token} or {@code fid}, and maybe more. */
public final class DeviceCsv {
    private static final Predicate<String> USER = anyOf("userid", "user");
    private static final Predicate<String> TOKEN = anyOf("token", "devicetoken", "pushtoken");
    private static final Predicate<String> FID = anyOf("fid");
    private static final Predicate<String> PROVIDER = anyOf("provider");

    /** Takes one row. An {@link InvalidField} that it throws is given the row's number. */
    public interface Rows {
        void accept(String userId, @Nullable String provider, @Nullable String token, @Nullable String fid);
    }

    private DeviceCsv() {}

    /** Returns the number of devices. */
    public static long read(InputStream bytes, Rows rows) throws IOException {
        Sheet sheet = new Sheet(bytes, USER);
        Row header = sheet.head().stream()
                .filter(row -> row.column(USER) >= 0 && Math.max(row.column(TOKEN), row.column(FID)) >= 0)
                .findFirst()
                .orElseThrow(() -> new InvalidField("", "the file needs a header with userId, and token or fid"));
        int user = header.column(USER);
        int provider = header.column(PROVIDER);
        int token = header.column(TOKEN);
        int fid = header.column(FID);
        AtomicLong devices = new AtomicLong();
        sheet.read(header.number(), row -> {
            if (row.cells().equals(header.cells())) {
                // The header comes again where two exports were joined.
                return;
            }
            row.checkFits(header);
            devices.incrementAndGet();
            if (row.cell(user).isEmpty()) {
                throw row.fault("the user id is missing");
            }
            String userId = row.userId(user);
            try {
                rows.accept(userId, optional(row, provider), optional(row, token), optional(row, fid));
            } catch (InvalidField e) {
                throw row.fault(e.field() + ": " + e.reason());
            }
        });
        return devices.get();
    }

    private static @Nullable String optional(Row row, int column) {
        return row.cell(column).isEmpty() ? null : row.cell(column);
    }

    private static Predicate<String> anyOf(String... headings) {
        Set<String> known = Set.of(headings);
        return cell -> known.contains(Row.heading(cell));
    }
}
