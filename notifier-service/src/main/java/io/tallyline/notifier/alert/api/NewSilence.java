package io.tallyline.notifier.alert.api;

import io.tallyline.events.Alert;
import io.tallyline.events.InvalidField;
import io.tallyline.notifier.alert.rules.Silence;
import io.tallyline.service.Excerpt;
import io.tallyline.service.alert.AlertEvents;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The body that asks for a silence. It must end, since one that is forgotten hides a problem for good. */
record NewSilence(
        @Nullable String type,
        @Nullable String target,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable Duration duration,
        @Nullable String comment) {
    private static final Duration FURTHEST_END = Duration.ofDays(366);
    private static final int COMMENT_LENGTH = 500;

    Silence toSilence(Instant now) {
        if (startsAt != null && startsAt.isAfter(now.plus(FURTHEST_END))) {
            throw new InvalidField("startsAt", "must be within a year");
        }
        Instant start = startsAt == null || startsAt.isBefore(now) ? now : startsAt;
        Instant end = end(start);
        if (!end.isAfter(start) || end.isAfter(now.plus(FURTHEST_END))) {
            throw new InvalidField(endsAt == null ? "duration" : "endsAt", "must end after its start, within a year");
        }
        return new Silence(
                UUID.randomUUID().toString(),
                Parameters.pattern("type", Alert.checkType(type)),
                target == null || target.isEmpty() ? null : Parameters.pattern("target", AlertEvents.target(target)),
                start.toEpochMilli(),
                end.toEpochMilli(),
                comment == null ? "" : Excerpt.start(comment, COMMENT_LENGTH));
    }

    private Instant end(Instant start) {
        if (endsAt != null && duration == null) {
            return endsAt;
        }
        if (endsAt == null && duration != null) {
            return start.plus(duration);
        }
        throw new InvalidField("", "a silence needs either duration or endsAt, and not both");
    }
}
