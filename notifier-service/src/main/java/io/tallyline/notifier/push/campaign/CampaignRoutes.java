package io.tallyline.notifier.push.campaign;

import io.tallyline.events.InvalidField;
import io.tallyline.notifier.push.audience.AudienceSets;
import io.tallyline.notifier.push.provider.Routing;
import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.CampaignEvent.Action;
import io.tallyline.notifier.push.rules.CampaignEvent.Planned;
import io.tallyline.notifier.push.rules.CampaignEvent.SendOrdered;
import io.tallyline.notifier.push.rules.CampaignEvent.Steered;
import io.tallyline.notifier.push.rules.Plan;
import io.tallyline.notifier.push.rules.Route;
import io.tallyline.notifier.push.rules.Status;
import io.tallyline.notifier.push.store.CampaignTable;
import io.tallyline.notifier.push.store.CampaignTable.Stored;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.http.Page;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/campaigns")
class CampaignRoutes {
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._:-]{0,99}");

    record Listing(List<CampaignView> campaigns, @Nullable Long next) {}

    private final CampaignTable campaigns;
    private final Requests requests;
    private final AudienceSets sets;
    private final SettingsFile settings;

    CampaignRoutes(PushTables tables, Requests requests, AudienceSets sets, SettingsFile settings) {
        this.campaigns = tables.campaigns();
        this.requests = requests;
        this.sets = sets;
        this.settings = settings;
    }

    @GetMapping
    @Needs({Scope.PUSH, Scope.READ})
    Listing list(
            @RequestParam @Nullable Status status,
            @RequestParam @Nullable Long cursor,
            @RequestParam @Nullable Integer limit) {
        Page page = Page.of(cursor, limit);
        List<Stored> found = campaigns.list(page, status);
        return new Listing(
                found.stream()
                        .map(stored -> CampaignView.of(stored.campaign(), stored.audience()))
                        .toList(),
                page.next(found, Stored::number));
    }

    @GetMapping("/{id}")
    @Needs({Scope.PUSH, Scope.READ})
    CampaignView get(@PathVariable String id) {
        Stored stored = campaigns.require(id);
        return CampaignView.of(
                stored.campaign(), stored.campaign().run() == null ? sets.size(stored) : stored.audience());
    }

    @PutMapping("/{id}")
    @Needs(Scope.PUSH)
    ResponseEntity<CampaignView> put(@PathVariable String id, @RequestBody PlanRequest body) {
        if (!ID.matcher(id).matches()) {
            throw new InvalidField("id", "must be 1 to 100 letters and digits, with . _ : or - after the first");
        }
        Plan plan = body.toPlan();
        Stored known = campaigns.find(id).orElse(null);
        if (known == null || !known.campaign().plan().equals(plan)) {
            if (plan.expiredAt(campaigns.database().now())) {
                throw new InvalidField("expiresAt", "is in the past");
            }
            // An audience can be collected before any provider is set up.
            if (routing().hasProviders() || plan.provider() != null) {
                routing().route(plan);
            }
        }
        Planned event = new Planned(id, requests.newNumber(), plan);
        if (known != null) {
            requests.check(event);
        }
        requests.append(event);
        requests.confirm(event);
        return ResponseEntity.status(known == null ? HttpStatus.CREATED : HttpStatus.OK)
                .body(get(id));
    }

    @PostMapping("/{id}/send")
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    CampaignView send(@PathVariable String id) {
        Campaign campaign = campaigns.require(id).campaign();
        Routing routing = routing();
        Route route;
        try {
            route = routing.route(campaign.plan());
        } catch (InvalidField e) {
            throw Refusal.conflict("Campaign " + id + " cannot be sent as it stands: " + e.getMessage());
        }
        requests.submit(new SendOrdered(
                id, requests.newNumber(), campaign.plan(), route, routing.pace(campaign.plan(), route)));
        return get(id);
    }

    @PostMapping("/{id}/{action:pause|resume|cancel|retry}")
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    CampaignView steer(@PathVariable String id, @PathVariable Action action) {
        if (action == Action.RETRY
                && campaigns
                        .require(id)
                        .campaign()
                        .plan()
                        .expiredAt(campaigns.database().now())) {
            throw Refusal.conflict("Campaign " + id + " has expired, so its failures stand.");
        }
        requests.submit(new Steered(id, requests.newNumber(), action));
        return get(id);
    }

    @DeleteMapping("/{id}")
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id) {
        requests.submit(new Steered(id, requests.newNumber(), Action.DELETE));
    }

    private Routing routing() {
        return new Routing(settings.current().push());
    }
}
