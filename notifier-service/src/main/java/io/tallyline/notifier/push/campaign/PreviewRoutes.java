package io.tallyline.notifier.push.campaign;

import io.tallyline.notifier.push.provider.Envelope;
import io.tallyline.notifier.push.provider.Providers;
import io.tallyline.notifier.push.provider.Routing;
import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.ChunkPass;
import io.tallyline.notifier.push.rules.ChunkResults;
import io.tallyline.notifier.push.rules.Fate;
import io.tallyline.notifier.push.rules.Recipient;
import io.tallyline.notifier.push.rules.Route;
import io.tallyline.notifier.push.rules.Run;
import io.tallyline.notifier.push.rules.UserIds;
import io.tallyline.notifier.push.rules.UserResult;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.notifier.push.store.Span;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.SettingsFile;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** What can be learnt about a campaign before it is sent. */
@RestController
@RequestMapping("/v1/campaigns/{id}")
class PreviewRoutes {
    private static final int USERS_AT_ONCE = 5_000;

    record Reach(long size, long reachable, long optedOut, long noDevice) {}

    record Trial(@Nullable JsonNode userId) {}

    private final PushTables tables;
    private final Providers providers;
    private final Requests requests;
    private final SettingsFile settings;

    PreviewRoutes(PushTables tables, Providers providers, Requests requests, SettingsFile settings) {
        this.tables = tables;
        this.providers = providers;
        this.requests = requests;
        this.settings = settings;
    }

    @GetMapping("/audience")
    @Needs({Scope.PUSH, Scope.READ})
    Reach reach(@PathVariable String id) {
        Campaign campaign = tables.campaigns().require(id).campaign();
        Route route = routeOf(campaign);
        long size = 0;
        long optedOut = 0;
        long noDevice = 0;
        Span span = null;
        while (span == null || !span.isLast()) {
            span = tables.members()
                    .spanAfter(campaign.serial(), span == null ? Span.START : span.last(), USERS_AT_ONCE);
            for (Recipient recipient : tables.recipients().in(span, route)) {
                size++;
                optedOut += recipient.optedOut() ? 1 : 0;
                noDevice += !recipient.optedOut() && recipient.devices().isEmpty() ? 1 : 0;
            }
        }
        return new Reach(size, size - optedOut - noDevice, optedOut, noDevice);
    }

    /** One attempt, outside the campaign's figures, under ids of its own so that the real message is no repeat of it. */
    @PostMapping("/test")
    @Needs(Scope.PUSH)
    UserView test(@PathVariable String id, @RequestBody Trial trial) {
        Campaign campaign = tables.campaigns().require(id).campaign();
        Recipient recipient = tables.recipients().one(UserIds.of("userId", trial.userId()), routeOf(campaign));
        String callId = "test-" + Long.toHexString(requests.newNumber());
        Envelope envelope = new Envelope(
                id,
                callId,
                callId,
                campaign.plan().message(),
                Instant.ofEpochMilli(tables.campaigns().database().now()),
                null);
        ChunkPass pass = new ChunkPass(List.of(recipient), ChunkResults.NONE, 0);
        ChunkPass.Result result = pass.settle(providers.send(envelope, pass.targets()));
        tables.devices().removeDead(result.dead());
        UserResult user = result.results().users().getFirst();
        Fate fate = user.fate() == Fate.PENDING ? Fate.FAILED : user.fate();
        return UserView.of(user.userId(), new Campaign.Standing(fate, user.reason()), user.devices(), Fate.FAILED);
    }

    private Route routeOf(Campaign campaign) {
        return campaign.run() instanceof Run run
                ? run.route()
                : new Routing(settings.current().push()).route(campaign.plan());
    }
}
