package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.service.Excerpt;
import io.tallyline.service.alert.AlertEvent;
import io.tallyline.service.config.AlertPolicy;
import java.time.Duration;

/** Decides whether a failure is told now, counted for later or held back. */
final class Failures {
    /** A type's targets are all in memory while it is busy, so further ones share a single entry. */
    static final int MAX_TARGETS = 100_000;

    static final String OTHER_TARGETS = "(other targets)";
    static final int EXCERPT_LENGTH = 300;

    /** Up to this many targets, a type keeps the whole message of a muted failure for its notice. */
    static final int MOST_WHOLE_MESSAGES = 100;

    /** Failure, recovery, failure, recovery are all told. The next failure is flapping. */
    private static final int RELAPSES_OF_FLAPPING = 2;

    private Failures() {}

    static Outcome fail(Turn turn, String name, String message, Severity severity) {
        return fail(turn, entryFor(turn, name), message, severity);
    }

    static Outcome fire(Turn turn, AlertEvent.Fired event) {
        Target target = entryFor(turn, event.target());
        Outcome outcome = target.failing ? Outcome.REPEATED : fail(turn, target, event.message(), event.severity());
        target.heardAt = turn.now;
        target.expiresAt = event.endsAt();
        return outcome;
    }

    /** Lets muted failures go on their way once nothing holds them. */
    static void release(Turn turn) {
        turn.state.recheckAt = Turn.NEVER;
        for (Target target : turn.findAll(stored -> isReleased(turn, stored))) {
            Messages muted = target.muted;
            target.muted = Messages.NONE;
            if (target.failing) {
                tellOrCount(turn, target, muted, target.message, target.severity);
            } else {
                Windows.count(turn, target, muted, target.severity);
                Windows.summariseSoon(turn, turn.windowOf(target));
            }
            target.message = Excerpt.ends(target.message, EXCERPT_LENGTH);
        }
    }

    private static boolean isReleased(Turn turn, Target target) {
        if (target.muted.count() == 0) {
            return false;
        }
        if (turn.hold(target.name, target.severity) == null) {
            return true;
        }
        turn.state.recheckAt = turn.now + Turn.RECHECK_MILLIS;
        return false;
    }

    private static Target entryFor(Turn turn, String name) {
        boolean room = turn.state.targets.size() < MAX_TARGETS || name.isEmpty() || turn.find(name) != null;
        return turn.findOrAdd(room ? name : OTHER_TARGETS);
    }

    private static Outcome fail(Turn turn, Target target, String message, Severity severity) {
        AlertPolicy policy = turn.policy(severity);
        chooseWindow(turn, target, policy);
        boolean began = !target.failing;
        if (began) {
            begin(turn, target, severity, policy);
        }
        record(turn, target, message, severity, policy);

        Outcome hold = turn.hold(target.name, severity);
        // A cause and its effects often fail together, and the cause may be in a partition that has yet to store it.
        if (hold == null
                && !policy.heldBy().isEmpty()
                && (began || !turn.windowOf(target).open())) {
            hold = Outcome.INHIBITED;
        }
        Messages failures = Messages.of(target.message);
        if (target.muted.count() > 0) {
            failures = target.muted.plus(failures);
            target.muted = Messages.NONE;
        }
        if (hold == null) {
            return tellOrCount(turn, target, failures, message, severity);
        }
        target.muted = failures;
        if (turn.state.targets.size() < MOST_WHOLE_MESSAGES) {
            target.message = message;
        }
        turn.state.recheckAt = Math.min(turn.state.recheckAt, turn.now + Turn.RECHECK_MILLIS);
        return hold;
    }

    /** Numbers carry over between the two windows, so that an alert's notices never count backwards. */
    private static void chooseWindow(Turn turn, Target target, AlertPolicy policy) {
        if (target.own == null && policy.perTarget() && !target.name.isEmpty()) {
            target.own = new Window();
            target.own.sequence = turn.state.shared.sequence;
        } else if (target.own != null && !policy.perTarget() && target.own.idle()) {
            Windows.giveUpOwn(turn, target);
        }
    }

    private static void begin(Turn turn, Target target, Severity severity, AlertPolicy policy) {
        TypeState state = turn.state;
        Window window = turn.windowOf(target);
        if (state.failing++ == 0 && !state.shared.flapping()) {
            state.since = turn.now;
            state.streak = 0;
        }
        if (!window.flapping() || target.streak == 0) {
            target.since = turn.now;
            target.streak = 0;
        }
        target.failing = true;
        target.severity = severity;
        Windows.noteChange(turn, window, policy);
    }

    private static void record(Turn turn, Target target, String message, Severity severity, AlertPolicy policy) {
        Duration resolveAfter = policy.resolveAfter();
        target.severity = Windows.graver(target.severity, severity);
        target.streak++;
        target.failures++;
        target.heardAt = turn.now;
        target.message = Excerpt.ends(message, EXCERPT_LENGTH);
        target.expiresAt = resolveAfter == null ? Turn.NEVER : turn.now + resolveAfter.toMillis();

        TypeState state = turn.state;
        if (turn.now >= state.dayEndsAt) {
            boolean followsOn = state.dayEndsAt == turn.policies.startOfDay(turn.now, 0);
            state.failuresOfDayBefore = followsOn ? state.failuresOfDay : 0;
            state.failuresOfDay = 0;
            state.dayEndsAt = turn.policies.startOfDay(turn.now, 1);
        }
        state.failuresOfDay++;
        state.streak++;
    }

    private static Outcome tellOrCount(Turn turn, Target target, Messages failures, String message, Severity severity) {
        AlertPolicy policy = turn.policy(severity);
        Window window = turn.windowOf(target);
        if (!policy.urgent()) {
            long length = policy.window().toMillis();
            boolean relapse = window.open() && believedWell(turn, target, length);
            if (window.flapping() || target.acknowledged || (window.open() && !relapse)) {
                Windows.count(turn, target, failures, severity);
                return Outcome.SUPPRESSED;
            }
            if (relapse && ++window.relapses >= RELAPSES_OF_FLAPPING) {
                window.settlesAt = turn.now + length;
                Windows.restart(turn, window, policy);
                Notices.tellFailing(turn, Kind.FLAPPING, target, message, severity);
                // It stays held, so that the final state, if failing, has a failure to be about.
                Windows.count(turn, target, failures, severity);
                return Outcome.SUPPRESSED;
            }
            Windows.restart(turn, window, policy);
        }
        Windows.count(turn, target, failures, severity);
        Notices.tellFailing(turn, Kind.FAILURE, target, message, severity);
        return Outcome.NOTIFIED;
    }

    private static boolean believedWell(Turn turn, Target target, long windowLength) {
        return !turn.windowOf(target).toldFailing
                || (target.own == null
                        && target.told == Target.Told.RECOVERED
                        && turn.now - target.recoveredAt < windowLength);
    }
}
