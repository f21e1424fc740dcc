package io.tallyline.notifier.alert.rules;

import io.tallyline.notifier.alert.rules.Effect.Run.Result;
import io.tallyline.notifier.alert.rules.Monitor.Started;
import io.tallyline.service.config.MonitorSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a monitor's next due time, and turns runs that are missed or hung into failures. */
record Monitors(Turn turn, Monitor monitor, MonitorSettings settings) {
    /** The clock of the job's host may be ahead by this much. */
    private static final long EARLY_MILLIS = Duration.ofMinutes(2).toMillis();

    /**
     * Brings the type's monitor in line with the settings and the time.
     *
     * @return null if the type is not monitored
     */
    static @Nullable Monitors refresh(Turn turn) {
        Monitor known = turn.state.monitor;
        MonitorSettings settings = turn.policies.monitor(turn.state.type, known != null && known.createdByPing);
        if (settings == null) {
            if (known != null) {
                stopWatching(known);
            }
            return null;
        }
        Monitors monitors = new Monitors(turn, monitorOf(turn), settings);
        monitors.followSchedule();
        monitors.catchUp();
        return monitors;
    }

    static Monitor monitorOf(Turn turn) {
        if (turn.state.monitor == null) {
            turn.state.monitor = new Monitor();
        }
        return turn.state.monitor;
    }

    static void record(Turn turn, long at, Result result, int exitCode, long millis, String output) {
        long number = ++monitorOf(turn).runs;
        turn.effects.add(new Effect.Run(turn.state.type, number, at, result, exitCode, millis, output));
    }

    /** Lets the settings' present grace apply to the run that is awaited. */
    void followGrace() {
        if (monitor.dueAt > monitor.gapEndedAt) {
            expect(monitor.dueAt);
        }
    }

    /** A run has shown itself. On a schedule, one that comes long before its time is an extra, and stands for none. */
    void countRun() {
        if (settings.schedule() == null) {
            expect(dueAfter(turn.now));
            return;
        }
        long early = monitor.dueAt - turn.now;
        if (early <= 0 || (early <= EARLY_MILLIS && early <= (dueAfter(monitor.dueAt) - monitor.dueAt) * 3 / 4)) {
            expect(dueAfter(Math.max(monitor.dueAt, turn.now)));
        }
    }

    private static void stopWatching(Monitor monitor) {
        monitor.schedule = "";
        monitor.dueAt = Turn.NEVER;
        monitor.deadline = Turn.NEVER;
        monitor.started = monitor.started.stream()
                .map(run -> new Started(run.runId(), run.at(), Turn.NEVER))
                .toList();
    }

    private void followSchedule() {
        String schedule = settings.schedule() == null
                ? String.valueOf(settings.every())
                : settings.schedule() + " " + settings.zone(turn.policies.zone());
        if (!schedule.equals(monitor.schedule)) {
            monitor.schedule = schedule;
            monitor.gapEndedAt = turn.gapTo;
            expect(dueAfter(turn.now));
        }
    }

    private void catchUp() {
        if (turn.gapTo > monitor.gapEndedAt) {
            failOverdue(turn.gapFrom);
            allowForGap();
            monitor.gapEndedAt = turn.gapTo;
        }
        failOverdue(turn.now);
        monitor.late = monitor.dueAt <= turn.now;
    }

    /** A wait that the gap merely interrupted starts afresh. A run that was due in it, or ran out in it, is excused. */
    private void allowForGap() {
        long firstExcused = Turn.NEVER;
        if (monitor.dueAt < turn.gapFrom && monitor.deadline > turn.gapTo) {
            monitor.deadline = turn.gapTo + settings.grace().toMillis();
        } else if (monitor.dueAt <= turn.gapTo) {
            firstExcused = monitor.dueAt;
            expect(dueAfter(turn.gapTo));
        } else if (monitor.gapEndedAt > turn.gapFrom && monitor.dueAt == dueAfter(monitor.gapEndedAt)) {
            // The gap was still open when it was last allowed for, and a period counts from its real end.
            expect(dueAfter(turn.gapTo));
        }
        List<Started> waiting = new ArrayList<>();
        for (Started run : monitor.started) {
            if (run.deadline() <= turn.gapTo) {
                firstExcused = Math.min(firstExcused, run.at());
            } else {
                long afresh = turn.gapTo + settings.longestRun().toMillis();
                waiting.add(new Started(run.runId(), run.at(), Math.max(run.deadline(), afresh)));
            }
        }
        monitor.started = waiting;
        if (firstExcused != Turn.NEVER) {
            record(turn, firstExcused, Result.UNOBSERVED, -1, -1, "");
            turn.effects.add(new Effect.Unobserved(turn.state.type, firstExcused, turn.gapFrom, turn.gapTo));
        }
    }

    private void failOverdue(long time) {
        Wording wording = new Wording(turn.policies.wording().language(), settings.zone(turn.policies.zone()));
        for (Started run : monitor.started) {
            if (run.deadline() <= time) {
                String limit = wording.span(settings.longestRun().toMillis());
                fail(wording, Result.HUNG, run.at(), wording.say(Phrase.HUNG, wording.time(run.at()), limit));
            }
        }
        // A run that began unwatched has no deadline, and if it died it would show as running for ever.
        monitor.started = monitor.started.stream()
                .filter(run -> run.deadline() > time && run.deadline() != Turn.NEVER)
                .toList();
        if (monitor.deadline <= time) {
            String due = wording.time(monitor.dueAt);
            String message = monitor.pingedAt == 0
                    ? wording.say(Phrase.NEVER_PINGED, due)
                    : wording.say(Phrase.MISSED, due, wording.time(monitor.pingedAt));
            fail(wording, Result.MISSED, monitor.dueAt, message);
            expect(dueAfter(Math.max(monitor.dueAt, time - settings.grace().toMillis())));
        }
    }

    private void fail(Wording wording, Result result, long at, String message) {
        String doubt =
                at < monitor.gapEndedAt ? " " + wording.say(Phrase.MAYBE_LOST, wording.time(monitor.gapEndedAt)) : "";
        record(turn, at, result, -1, -1, "");
        Failures.fail(turn, "", message + doubt, settings.severity());
    }

    private void expect(long dueAt) {
        monitor.dueAt = dueAt;
        monitor.deadline = dueAt + settings.grace().toMillis();
        monitor.late = dueAt <= turn.now;
    }

    private long dueAfter(long time) {
        return settings.dueAfter(Instant.ofEpochMilli(time), turn.policies.zone())
                .toEpochMilli();
    }
}
