package io.tallyline.notifier.alert.api;

import io.tallyline.notifier.alert.CurrentPolicies;
import io.tallyline.notifier.alert.rules.Effect.Run;
import io.tallyline.notifier.alert.rules.MonitorView;
import io.tallyline.notifier.alert.rules.Policies;
import io.tallyline.notifier.alert.rules.TypeState;
import io.tallyline.notifier.alert.store.AlertQueries;
import io.tallyline.notifier.alert.store.RunTable;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.alert.AlertEvent;
import io.tallyline.service.alert.AlertEvents;
import io.tallyline.service.http.Page;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The monitors, when each is next due, and their recent runs. */
@RestController
class MonitorRoutes {
    private final CatchUp catchUp;
    private final AlertQueries alerts;
    private final RunTable runs;
    private final CurrentPolicies policies;
    private final EventLog log;

    record Listing(List<MonitorView> monitors) {}

    record History(List<RunView> runs) {}

    record RunView(
            Instant at,
            Run.Result result,
            @Nullable Integer exitCode,
            @Nullable Duration duration,
            @Nullable String output) {
        static RunView of(Run run) {
            return new RunView(
                    Instant.ofEpochMilli(run.at()),
                    run.result(),
                    run.exitCode() < 0 ? null : run.exitCode(),
                    run.millis() < 0 ? null : Duration.ofMillis(run.millis()),
                    run.output().isEmpty() ? null : run.output());
        }
    }

    MonitorRoutes(Stores stores, AlertQueries alerts, RunTable runs, CurrentPolicies policies, EventLog log) {
        this.catchUp = stores.of(Stream.ALERTS).catchUp();
        this.alerts = alerts;
        this.runs = runs;
        this.policies = policies;
        this.log = log;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/monitors")
    Listing list() {
        Policies current = policies.get();
        Map<String, TypeState> states = alerts.monitored();
        Set<String> types = new TreeSet<>(states.keySet());
        current.settings().monitors().forEach(monitor -> types.add(monitor.type()));
        return new Listing(types.stream()
                .map(type -> MonitorView.of(type, states.get(type), current))
                .filter(Objects::nonNull)
                .toList());
    }

    /** A type that pings has runs even without a monitor. */
    @Needs(Scope.READ)
    @GetMapping("/v1/monitors/{type}/runs")
    History runs(@PathVariable String type, @RequestParam(defaultValue = "20") int limit) {
        List<Run> found = runs.newestFirst(type, Page.checkLimit(limit, RunTable.KEPT_PER_TYPE));
        if (found.isEmpty()) {
            requireMonitor(type);
        }
        return new History(found.stream().map(RunView::of).toList());
    }

    @Needs(Scope.ADMIN)
    @DeleteMapping("/v1/monitors/{type}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void delete(@PathVariable String type) {
        catchUp.awaitApplied(type);
        if (!requireMonitor(type).createdByPing()) {
            throw Refusal.conflict("This monitor is in the settings file. Remove it there.");
        }
        log.appendNow(AlertEvents.batchOf(new AlertEvent.MonitorDeleted(type)));
    }

    private MonitorView requireMonitor(String type) {
        MonitorView monitor = MonitorView.of(type, alerts.head(type).orElse(null), policies.get());
        if (monitor == null) {
            throw Refusal.notFound("There is no such monitor.");
        }
        return monitor;
    }
}
