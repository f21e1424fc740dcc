package io.tallyline.system;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;

/** Keeps a test that counts on "today", or on a limit per day, within one day. */
public final class Midnight {
    private static final Duration ONE_TEST = Duration.ofSeconds(45);

    private Midnight() {}

    /** Returns at once, unless a day is about to end. A limit's day is that of UTC, whatever the zone. */
    public static void keepClear(ZoneId zone) {
        keepClear(zone, ONE_TEST);
    }

    public static void keepClear(ZoneId zone, Duration span) {
        Patience.await("the next day").atMost(span.multipliedBy(3)).until(() -> isClear(Instant.now(), zone, span));
    }

    static boolean isClear(Instant now, ZoneId zone, Duration span) {
        return Stream.of(zone, ZoneOffset.UTC)
                .allMatch(each -> LocalDate.ofInstant(now, each).equals(LocalDate.ofInstant(now.plus(span), each)));
    }
}
