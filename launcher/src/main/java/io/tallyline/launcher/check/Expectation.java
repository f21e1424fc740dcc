package io.tallyline.launcher.check;

import io.tallyline.events.Durations;
import io.tallyline.service.config.MonitorSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When a monitor expects its pings: either {@code every} so often, or next at {@code dueAt}. */
record Expectation(
        String type,
        @Nullable Duration every,
        @Nullable Instant dueAt,
        ZoneId timezone,
        Duration grace,
        Duration maxRuntime) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm VV", Locale.ENGLISH);

    static Expectation of(MonitorSettings monitor, ZoneId usualZone, Instant now) {
        return new Expectation(
                monitor.type(),
                monitor.every(),
                monitor.schedule() == null ? null : monitor.dueAfter(now, usualZone),
                monitor.zone(usualZone),
                monitor.grace(),
                monitor.longestRun());
    }

    String text() {
        String when = dueAt == null
                ? "every " + Durations.format(Objects.requireNonNull(every))
                : "next due " + TIME.format(dueAt.atZone(timezone));
        return when + ", grace " + Durations.format(grace) + ", longest run " + Durations.format(maxRuntime);
    }
}
