package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.service.config.AlertPolicy;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts failures into windows, and ends windows and flapping when their time is up. */
final class Windows {
    static final int MAX_NAMED_TARGETS = 10;

    private Windows() {}

    static void count(Turn turn, Target target, Messages failures, Severity severity) {
        Window window = turn.windowOf(target);
        window.severity = window.held.count() == 0 ? severity : graver(window.severity, severity);
        window.held = window.held.plus(failures);
        window.latest = target.name;
        if (target.acknowledged) {
            window.acknowledged += failures.count();
        }
        if (target.own == null) {
            long share = target.shareOf(window);
            if (share == 0 && window.targets++ < MAX_NAMED_TARGETS) {
                window.named = Stream.concat(window.named.stream(), Stream.of(target.name))
                        .toList();
            }
            target.share = share + failures.count();
            target.round = window.round;
        }
    }

    /** A flapping window is twice as long, so that a short bout ends with its final state and no summary before it. */
    static void restart(Turn turn, Window window, AlertPolicy policy) {
        window.endsAt = turn.now + policy.window().toMillis() * (window.flapping() ? 2 : 1);
    }

    static void noteChange(Turn turn, Window window, AlertPolicy policy) {
        if (window.flapping()) {
            window.settlesAt = turn.now + policy.window().toMillis();
        }
    }

    /** Makes sure that a timer will report what the window holds. */
    static void summariseSoon(Turn turn, Window window) {
        if (window.hasNews() && !window.open()) {
            window.endsAt = turn.now;
        }
    }

    static void giveUpOwn(Turn turn, Target target) {
        if (target.own != null) {
            turn.state.shared.sequence = Math.max(turn.state.shared.sequence, target.own.sequence);
            target.own = null;
        }
    }

    /** @param owner the target whose own window it is, or null for the shared one */
    static void onTimer(Turn turn, Window window, @Nullable Target owner) {
        if (window.settlesAt <= turn.now) {
            settle(turn, window, owner);
        }
        if (window.endsAt > turn.now) {
            return;
        }
        if (window.hasNews() && isHeld(turn, window, owner)) {
            window.endsAt = turn.now + Turn.RECHECK_MILLIS;
            return;
        }
        window.relapses = 0;
        if (window.hasNews()) {
            Notices.tellSummary(turn, window, owner);
        } else if (!window.flapping()) {
            window.endsAt = Turn.NEVER;
            return;
        }
        restart(turn, window, turn.policy(window.severity));
    }

    static Severity graver(Severity one, Severity other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    private static void settle(Turn turn, Window window, @Nullable Target owner) {
        if (owner == null) {
            Recoveries.announceOwed(turn);
        } else if (!owner.failing && window.toldFailing) {
            Notices.tellOwnRecovery(turn, owner, window, "");
        }
        boolean failing = owner == null ? turn.state.failing() : owner.failing;
        if (failing && isHeld(turn, window, owner)) {
            window.settlesAt = turn.now + Turn.RECHECK_MILLIS;
            return;
        }
        window.settlesAt = Turn.NEVER;
        window.relapses = 0;
        restart(turn, window, turn.policy(window.severity));
        if (!failing) {
            window.audience = List.of();
            return;
        }
        Target latest = turn.find(window.latest);
        if (latest != null && latest.failing && window.held.count() > 0 && (owner != null || latest.own == null)) {
            Notices.tellFailing(turn, Kind.FAILURE, latest, latest.message, window.severity);
        } else {
            Notices.tellSummary(turn, window, owner);
        }
    }

    private static boolean isHeld(Turn turn, Window window, @Nullable Target owner) {
        if (turn.hold(owner == null ? null : owner.name, window.severity) != null) {
            return true;
        }
        // Silences of targets hold a shared window if they cover all that it is about.
        Predicate<String> speaks = name -> turn.hold(name, window.severity) == null;
        return owner == null
                && window.targets > 0
                && window.named.stream().noneMatch(speaks)
                && (window.targets == window.named.size()
                        || turn.findAll(target -> target.shareOf(window) > 0 && speaks.test(target.name))
                                .isEmpty());
    }
}
