package io.tallyline.notifier.alert.api;

import io.tallyline.events.InvalidField;
import io.tallyline.notifier.alert.CurrentPolicies;
import io.tallyline.notifier.alert.StoredHolds;
import io.tallyline.notifier.alert.rules.AlertView;
import io.tallyline.notifier.alert.rules.Holds;
import io.tallyline.notifier.alert.store.AlertQueries;
import io.tallyline.notifier.alert.store.AlertQueries.Found;
import io.tallyline.notifier.alert.store.AlertQueries.Name;
import io.tallyline.processing.Stores;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.alert.AlertEvent;
import io.tallyline.service.alert.AlertEvents;
import io.tallyline.service.http.Page;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lists the alerts, and takes an operator's actions on them. */
@RestController
class AlertRoutes {
    private static final int MOST = 10_000;

    private final Stores.Store store;
    private final AlertQueries alerts;
    private final CurrentPolicies policies;
    private final StoredHolds holds;
    private final EventLog log;

    /** @param next what to pass as {@code cursor} for the following page; null on the last */
    record Listing(List<AlertView> alerts, @Nullable String next) {}

    AlertRoutes(Stores stores, AlertQueries alerts, CurrentPolicies policies, StoredHolds holds, EventLog log) {
        this.store = stores.of(Stream.ALERTS);
        this.alerts = alerts;
        this.policies = policies;
        this.holds = holds;
        this.log = log;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/alerts")
    Listing list(
            @RequestParam(defaultValue = "*") String type,
            @RequestParam(required = false) AlertView.@Nullable State state,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "" + MOST) int limit) {
        Boolean failing = state == null ? null : state == AlertView.State.FAILING;
        List<Found> found =
                alerts.page(Parameters.pattern("type", type), failing, place(cursor), Page.checkLimit(limit, MOST));
        long now = store.database().now();
        Holds held = holds.read(now);
        List<AlertView> views = found.stream()
                .map(each -> AlertView.of(each.state(), each.name().target(), policies.get(), held, now))
                .filter(Objects::nonNull)
                .toList();
        return new Listing(
                views, found.size() < limit ? null : cursor(found.getLast().name()));
    }

    @Needs(Scope.ADMIN)
    @PostMapping("/v1/alerts/{type}/acknowledge")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void acknowledge(@PathVariable String type, @RequestParam(required = false) @Nullable String target) {
        String name = target == null ? null : AlertEvents.target(target);
        requireFailing(type, name);
        log.appendNow(AlertEvents.batchOf(new AlertEvent.Acknowledged(type, name)));
    }

    @Needs(Scope.ADMIN)
    @PostMapping("/v1/alerts/{type}/resolve")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void resolve(@PathVariable String type, @RequestParam(required = false) @Nullable String target) {
        String name = target == null ? null : AlertEvents.target(target);
        requireFailing(type, name);
        log.appendNow(AlertEvents.batchOf(new AlertEvent.Resolved(type, name)));
    }

    private void requireFailing(String type, @Nullable String target) {
        store.catchUp().awaitApplied(type);
        boolean failing = alerts.isFailing(type, target).orElseThrow(() -> Refusal.notFound("There is no such alert."));
        if (!failing) {
            throw Refusal.conflict("This alert is not failing.");
        }
    }

    private static String cursor(Name name) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(
                        new WireOut().string(name.type()).string(name.target()).toBytes());
    }

    private static Name place(@Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return Name.BEFORE_ALL;
        }
        try {
            WireIn in = new WireIn(Base64.getUrlDecoder().decode(cursor));
            return new Name(in.string(), in.string());
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new InvalidField("cursor", "must be the \"next\" of an earlier page");
        }
    }
}
