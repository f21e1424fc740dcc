package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.alert.rules.Report.Held;
import io.tallyline.notifier.alert.rules.Report.Standing;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.service.config.AlertPolicy;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the notices of an alert: numbers and routes each, and notes what its readers now believe. */
final class Notices {
    private Notices() {}

    /** A {@code failure} or {@code flapping} notice about one target. */
    static void tellFailing(Turn turn, Kind kind, Target target, String message, Severity severity) {
        Window window = turn.windowOf(target);
        if (target.own == null) {
            target.told = Target.Told.FAILING;
        }
        window.severity = severity;
        Report report = new Report(kind, target.name, message, severity, standing(turn, target), report(turn, window));
        sendNews(turn, window, target.own == null ? null : target, report);
    }

    /** @param owner the target whose own window it is, or null for the shared one */
    static void tellSummary(Turn turn, Window window, @Nullable Target owner) {
        Target only = owner != null ? owner : window.targets == 1 ? turn.find(window.latest) : null;
        if (owner == null && only != null && (only.failing != turn.state.failing() || only.own != null)) {
            only = null;
        }
        Held held = report(turn, window);
        List<Messages.Sample> samples = held.messages().samples();
        Report report = new Report(
                Kind.SUMMARY,
                only == null ? "" : only.name,
                samples.isEmpty() ? "" : samples.getLast().text(),
                window.severity,
                only == null ? standing(turn) : standing(turn, only),
                held);
        sendNews(turn, window, owner, report);
    }

    static void tellOwnRecovery(Turn turn, Target target, Window own, String message) {
        if (target.told == Target.Told.FAILING) {
            own.audience = union(own.audience, turn.state.shared.audience);
        }
        sendRecovery(turn, own, target, target, message, standing(turn, target));
    }

    /** @param last the target that recovered last, if it is known */
    static void tellAllWell(Turn turn, @Nullable Target last, String message) {
        sendRecovery(turn, turn.state.shared, null, last, message, standing(turn));
    }

    /** The shared window goes on, and so does its incident. */
    static void tellOneWell(Turn turn, Target target, String message) {
        Window shared = turn.state.shared;
        Held muted = new Held(unmute(target), 0, List.of());
        Report report = new Report(Kind.RECOVERY, target.name, message, target.severity, standing(turn, target), muted);
        target.told = Target.Told.RECOVERED;
        send(turn, shared, report, null, owedRecovery(turn, shared, target.severity));
    }

    private static void sendRecovery(
            Turn turn,
            Window window,
            @Nullable Target owner,
            @Nullable Target last,
            String message,
            Standing standing) {
        if (last != null) {
            window.held = window.held.plus(unmute(last));
            last.told = Target.Told.RECOVERED;
        }
        Severity severity = last == null ? window.severity : last.severity;
        // A target with its own window has had its own recovery, so the shared one speaks of the type.
        String name = last == null || (owner == null && last.own != null) ? "" : last.name;
        Report report = new Report(Kind.RECOVERY, name, message, severity, standing, report(turn, window));
        send(turn, window, report, incident(turn, owner), owedRecovery(turn, window, severity));
        window.toldFailing = false;
        if (!window.flapping()) {
            window.audience = List.of();
        }
    }

    private static void sendNews(Turn turn, Window window, @Nullable Target owner, Report report) {
        List<String> route = turn.policy(report.severity()).to();
        window.toldFailing |= report.standing().failing();
        if (window.toldFailing) {
            window.audience = union(window.audience, route);
        }
        send(turn, window, report, window.toldFailing ? incident(turn, owner) : null, route);
    }

    private static void send(Turn turn, Window window, Report report, @Nullable String incident, List<String> route) {
        String type = turn.state.type;
        Target named = report.target().isEmpty() ? null : turn.find(report.target());
        if (named != null && named.own != null) {
            // The target may have been named through both windows, and its numbers must rise across them.
            window.sequence = Math.max(window.sequence, named.own.sequence);
            named.own.sequence = ++window.sequence;
        } else {
            window.sequence++;
        }
        AlertPolicy policy = turn.policy(report.severity());
        NoticeText text = new NoticeText(turn.policies.wording(), type, report, policy);
        String identity = type + '\0' + report.target() + '\0' + window.sequence + '\0' + turn.now;
        Notice notice = new Notice(
                UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
                        .toString(),
                window.sequence,
                report.kind(),
                type,
                report.target().isEmpty() ? null : report.target(),
                report.message().isEmpty() ? null : report.message(),
                report.suppressed(),
                text.title(),
                text.body(),
                report.severity(),
                !policy.urgent(),
                incident);
        turn.effects.add(new Effect.Send(notice, turn.now, route));
    }

    /** Empties the window into a notice. A failing target that the notice names is owed a recovery from then on. */
    private static Held report(Turn turn, Window window) {
        Held held = new Held(window.held, window.targets, window.named);
        for (String name : window.named) {
            Target target = turn.find(name);
            if (target != null && target.failing && target.own == null) {
                target.told = Target.Told.FAILING;
            }
        }
        window.held = Messages.NONE;
        window.acknowledged = 0;
        window.targets = 0;
        window.named = List.of();
        window.round++;
        return held;
    }

    private static Messages unmute(Target target) {
        Messages muted = target.muted;
        target.muted = Messages.NONE;
        return muted;
    }

    private static List<String> owedRecovery(Turn turn, Window window, Severity severity) {
        List<String> told =
                window.audience.stream().filter(turn.policies::hasChannel).toList();
        return told.isEmpty() ? turn.policy(severity).to() : told;
    }

    private static String incident(Turn turn, @Nullable Target owner) {
        return owner == null ? turn.state.type : turn.state.type + " / " + owner.name;
    }

    private static Standing standing(Turn turn, Target target) {
        return new Standing(
                target.failing,
                turn.windowOf(target).flapping(),
                target.since,
                target.failing ? turn.now : target.recoveredAt,
                target.streak,
                turn.state.failing - (target.failing ? 1 : 0));
    }

    private static Standing standing(Turn turn) {
        TypeState state = turn.state;
        long until = state.failing() ? turn.now : state.recoveredAt;
        return new Standing(state.failing(), state.shared.flapping(), state.since, until, state.streak, state.failing);
    }

    private static List<String> union(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
