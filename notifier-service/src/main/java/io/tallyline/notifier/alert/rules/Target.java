package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The alert of one type and target. Reports without a target have the empty name. Changed only as a {@link Turn}'s copy. */
final class Target {
    private static final long REMEMBERED_WHEN_WELL = Duration.ofDays(2).toMillis();

    /** What the notices of the type's shared window have said about this target by name. */
    enum Told {
        NOTHING,
        FAILING,
        RECOVERED
    }

    final String name;
    boolean failing;
    boolean acknowledged;
    Told told = Told.NOTHING;

    /** The gravest failure of the present or latest run of failures, when it began, and how many it has. */
    Severity severity = Severity.ERROR;

    long since;
    long streak;

    long failures;
    long heardAt;
    long recoveredAt;
    /** Of the latest failure. It is an excerpt, unless that failure is muted. */
    String message = "";

    /** When it counts as recovered unless it fails again. */
    long expiresAt = Turn.NEVER;

    /** Its share of the shared window's held failures, which is void once that window is in another round. */
    long share;

    long round;

    /** Failures that a silence or another type holds back. They join a window when that ends. */
    Messages muted = Messages.NONE;

    @Nullable
    Window own;

    Target(String name) {
        this.name = name;
    }

    long shareOf(Window shared) {
        return round == shared.round ? share : 0;
    }

    long nextTimer() {
        return Math.min(Math.min(expiresAt, forgottenAt()), own == null ? Turn.NEVER : own.nextTimer());
    }

    long forgottenAt() {
        boolean needed =
                name.isEmpty() || failing || told == Told.FAILING || muted.count() > 0 || (own != null && !own.idle());
        return needed ? Turn.NEVER : heardAt + REMEMBERED_WHEN_WELL;
    }

    Target copy() {
        Target copy = new Target(name);
        copy.failing = failing;
        copy.acknowledged = acknowledged;
        copy.told = told;
        copy.severity = severity;
        copy.since = since;
        copy.streak = streak;
        copy.failures = failures;
        copy.heardAt = heardAt;
        copy.recoveredAt = recoveredAt;
        copy.message = message;
        copy.expiresAt = expiresAt;
        copy.share = share;
        copy.round = round;
        copy.muted = muted;
        copy.own = own == null ? null : own.copy();
        return copy;
    }
}
