package io.tallyline.notifier.alert.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.Alert.Severity;
import io.tallyline.events.Durations;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.rules.Decision;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.service.alert.AlertEvent;
import io.tallyline.service.alert.AlertEvent.Pinged;
import io.tallyline.service.config.NamePattern;
import io.tallyline.service.config.Settings;
import io.tallyline.service.config.SettingsFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs the rules as an owner would, on a clock that the test moves, and keeps the rows that it would store. */
final class Simulation {
    static final List<String> CHANNELS = List.of("chat", "mail", "pager");

    final List<Effect> effects = new ArrayList<>();
    final List<Silence> silences = new ArrayList<>();
    final Map<String, TypeState> states = new TreeMap<>();
    Policies policies;
    long now;

    private final Map<String, TypeState> checkpointed = new HashMap<>();
    private final Map<String, TreeMap<String, byte[]>> rows = new HashMap<>();
    private final AlertRules rules = new AlertRules(() -> policies, _ -> holds());
    private LogTime.Gap gap = LogTime.Gap.NONE;

    /** @param alerts the inside of the alerts section, in flow style */
    Simulation(String alerts) {
        this("2026-06-01T00:00:00Z", "UTC", alerts);
    }

    Simulation(String start, String zone, String alerts) {
        now = Instant.parse(start).toEpochMilli();
        configure(zone, alerts);
    }

    void configure(String zone, String alerts) {
        String channels = CHANNELS.stream()
                .map(name -> name + ": {kind: webhook, url: 'https://example.com/'}")
                .collect(Collectors.joining(", "));
        String yaml = "{timezone: %s, channels: {%s}, alerts: {%s}}".formatted(zone, channels, alerts);
        Settings settings = SettingsFile.of(yaml, Map.of()).current();
        policies = new Policies(settings.alerts(), CHANNELS, settings.timezone());
        settings.alerts().monitors().forEach(monitor -> send(new AlertEvent.MonitorChanged(monitor.type())));
    }

    String send(AlertEvent event) {
        passUntil(now);
        return take(rules.on(states.get(event.type()), event, new LogTime(now, gap)));
    }

    String fail(String type) {
        return fail(type, "", "");
    }

    String fail(String type, String target, String message) {
        return send(new AlertEvent.Failed(type, target, message, Severity.ERROR, null));
    }

    String ok(String type) {
        return ok(type, "");
    }

    String ok(String type, String target) {
        return send(new AlertEvent.Recovered(type, target, "", null));
    }

    void ping(String type, Pinged.Signal signal, String runId) {
        send(new Pinged(type, signal, runId, -1, -1, "", false));
    }

    void ping(String type) {
        ping(type, Pinged.Signal.SUCCESS, "");
    }

    void silence(String type, String target, String length) {
        NamePattern targets = target == null ? null : new NamePattern(target);
        long end = now + Durations.parse(length).toMillis();
        silences.add(new Silence("s" + silences.size(), new NamePattern(type), targets, now, end, ""));
    }

    void pass(String span) {
        passUntil(now + Durations.parse(span).toMillis());
    }

    void passTo(String time) {
        passUntil(Instant.parse(time).toEpochMilli());
    }

    void passUntil(long end) {
        while (!states.isEmpty()) {
            TypeState first = states.values().stream()
                    .min(Comparator.comparingLong(rules::nextTimer))
                    .orElseThrow();
            if (rules.nextTimer(first) > end) {
                break;
            }
            now = Math.max(now, rules.nextTimer(first));
            take(rules.onTimer(first, new LogTime(now, gap)));
            assertThat(rules.nextTimer(states.get(first.type())))
                    .as("the timer after one has fired")
                    .isGreaterThan(now);
        }
        now = end;
    }

    /** All of Tallyline is down for this long. */
    void outage(String span) {
        long from = now;
        now += Durations.parse(span).toMillis();
        gap = new LogTime.Gap(from, now);
        restart();
        passUntil(now);
    }

    /** Only ingest is down for this long, so timers go on firing. */
    void ingestOutage(String span) {
        long from = now;
        long end = now + Durations.parse(span).toMillis();
        while (now < end) {
            now += 1_000;
            gap = new LogTime.Gap(from, now);
            passUntil(now);
        }
    }

    /** Returns how many rows it wrote. */
    int checkpoint() {
        int written = 0;
        for (TypeState state : states.values()) {
            TypeState before = checkpointed.put(state.type(), state);
            Map<String, byte[]> stored = rows.computeIfAbsent(state.type(), _ -> new TreeMap<>());
            TypeRows.removed(before, state).forEach(stored::remove);
            for (TypeRows.Row row : TypeRows.changed(before, state)) {
                stored.put(row.target(), row.bytes());
                written++;
            }
        }
        return written;
    }

    void restart() {
        checkpoint();
        rows.forEach((type, stored) -> {
            TypeState state = TypeRows.readHead(type, stored.get(""));
            for (Map.Entry<String, byte[]> row : stored.tailMap("", false).entrySet()) {
                state = TypeRows.withTarget(state, row.getKey(), row.getValue());
            }
            states.put(type, state);
        });
        checkpointed.putAll(states);
    }

    AlertView view(String type, String target) {
        return states.containsKey(type) ? AlertView.of(states.get(type), target, policies, holds(), now) : null;
    }

    <T> List<T> effects(Class<T> kind) {
        return effects.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    List<Notice> notices() {
        return effects(Effect.Send.class).stream().map(Effect.Send::notice).toList();
    }

    /** Each notice in short, such as "summary sync/shop-1 +47". */
    List<String> told() {
        return notices().stream()
                .map(notice -> notice.kind().name().toLowerCase(Locale.ROOT) + " " + notice.type()
                        + (notice.target() == null ? "" : "/" + notice.target())
                        + (notice.suppressed() == 0 ? "" : " +" + notice.suppressed()))
                .toList();
    }

    private String take(Decision<TypeState, Effect> decision) {
        states.put(decision.state().type(), decision.state());
        effects.addAll(decision.effects());
        return decision.outcome();
    }

    private Holds holds() {
        Set<String> failing = states.values().stream()
                .filter(TypeState::failing)
                .map(TypeState::type)
                .collect(Collectors.toSet());
        return new Holds(silences, failing);
    }
}
