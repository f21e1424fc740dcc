package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.alert.rules.Effect.Run.Result;
import io.tallyline.notifier.alert.rules.Monitor.Started;
import io.tallyline.service.Excerpt;
import io.tallyline.service.alert.AlertEvent.Pinged;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs a job's pings into runs. A type needs no monitor for that, only for being missed. */
final class Pings {
    private static final int MAX_OPEN_RUNS = 100;

    /** What a phone can show. The run's history has more. */
    private static final int OUTPUT_IN_NOTICE = 1_000;

    private Pings() {}

    static Outcome apply(Turn turn, Pinged ping) {
        Monitor monitor = Monitors.monitorOf(turn);
        monitor.createdByPing |= ping.create() && turn.policies.monitor(ping.type(), false) == null;
        Monitors watching = Monitors.refresh(turn);
        return switch (ping.signal()) {
            case START -> start(turn, monitor, watching, ping.runId());
            case SUCCESS, FAIL -> end(turn, monitor, watching, ping);
            case LOG -> {
                Monitors.record(turn, turn.now, Result.LOGGED, -1, -1, ping.body());
                yield Outcome.LOGGED;
            }
        };
    }

    /** A report without a target shows that the job ran, as a ping would. */
    static void noteReport(Turn turn, String target) {
        Monitors watching = target.isEmpty() && turn.state.monitored() ? Monitors.refresh(turn) : null;
        if (watching != null) {
            watching.monitor().pingedAt = turn.now;
            watching.countRun();
        }
    }

    private static Outcome start(Turn turn, Monitor monitor, @Nullable Monitors watching, String runId) {
        long deadline = Turn.NEVER;
        if (watching != null) {
            watching.countRun();
            deadline = turn.now + watching.settings().longestRun().toMillis();
        }
        List<Started> started = new ArrayList<>(monitor.started);
        if (started.size() == MAX_OPEN_RUNS) {
            // The oldest is nearest to being reported, so it must stay if it ever can be.
            started.remove(started.getFirst().deadline() == Turn.NEVER ? 0 : MAX_OPEN_RUNS - 1);
        }
        started.add(new Started(runId, turn.now, deadline));
        monitor.started = started;
        monitor.pingedAt = turn.now;
        return Outcome.STARTED;
    }

    private static Outcome end(Turn turn, Monitor monitor, @Nullable Monitors watching, Pinged ping) {
        Started start = takeStart(monitor, ping.runId());
        if (watching != null && (start == null || watching.settings().schedule() == null)) {
            watching.countRun();
        }
        monitor.pingedAt = turn.now;
        long millis = ping.millis() >= 0 || start == null ? ping.millis() : turn.now - start.at();
        boolean succeeded = ping.signal() == Pinged.Signal.SUCCESS;
        Monitors.record(
                turn, turn.now, succeeded ? Result.SUCCEEDED : Result.FAILED, ping.exitCode(), millis, ping.body());
        if (succeeded) {
            return Recoveries.recover(turn, "", "");
        }
        Severity severity =
                watching == null ? Severity.ERROR : watching.settings().severity();
        return Failures.fail(turn, "", describe(turn.policies.wording(), ping, millis), severity);
    }

    /** Without a run id the latest start is the one that ends, so that an older, hung run is still noticed. */
    private static @Nullable Started takeStart(Monitor monitor, String runId) {
        List<Started> started = new ArrayList<>(monitor.started);
        int index = started.stream().map(Started::runId).toList().lastIndexOf(runId);
        if (index < 0 && runId.isEmpty()) {
            index = started.size() - 1;
        }
        if (index < 0) {
            return null;
        }
        Started start = started.remove(index);
        monitor.started = started;
        return start;
    }

    private static String describe(Wording wording, Pinged ping, long millis) {
        String output = Excerpt.end(ping.body().strip(), OUTPUT_IN_NOTICE);
        if (ping.exitCode() < 0) {
            return output.isEmpty() ? wording.say(Phrase.JOB_FAILED) : output;
        }
        String ending = millis < 0
                ? wording.say(Phrase.EXIT_CODE, ping.exitCode())
                : wording.say(Phrase.EXIT_CODE_AFTER, ping.exitCode(), wording.span(millis));
        return output.isEmpty() ? ending : ending + "\n" + output;
    }
}
