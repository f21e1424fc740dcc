package io.tallyline.notifier.push.rules;

import io.tallyline.notifier.push.rules.CampaignEvent.Action;
import io.tallyline.notifier.push.rules.CampaignEvent.ChunkReported;
import io.tallyline.notifier.push.rules.CampaignEvent.Planned;
import io.tallyline.notifier.push.rules.CampaignEvent.Requested;
import io.tallyline.notifier.push.rules.CampaignEvent.Steered;
import io.tallyline.processing.rules.Decision;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.processing.rules.Rules;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The life of a campaign, from its plan to its last chunk. */
public final class CampaignRules implements Rules<Campaign, CampaignEvent, CampaignEffect> {
    private static final String APPLIED = "applied";
    private static final String REFUSED = "refused";
    private static final String DUPLICATE = "duplicate";

    @Override
    public Decision<Campaign, CampaignEffect> on(@Nullable Campaign campaign, CampaignEvent event, LogTime time) {
        if (campaign == null) {
            return withoutCampaign(event, time);
        }
        if (event instanceof Requested asked && Admission.objection(campaign, asked) instanceof String reason) {
            return refuse(campaign, asked, reason);
        }
        if (event instanceof ChunkReported report && !campaign.awaits(report.ticket())) {
            return Decision.unchanged(campaign, DUPLICATE);
        }
        Draft draft = new Draft(campaign, time.now());
        draft.take(event);
        boolean deleted = event instanceof Steered steered && steered.action() == Action.DELETE;
        return deleted ? new Decision<>(null, draft.effects(), APPLIED) : finish(draft);
    }

    /** Anything but a plan has lost a race with the campaign's deletion. */
    private static Decision<Campaign, CampaignEffect> withoutCampaign(CampaignEvent event, LogTime time) {
        return switch (event) {
            case Planned(String id, long request, Plan plan) ->
                new Decision<>(
                        new Campaign(id, request, time.now(), plan, Status.COLLECTING, "", Map.of(), null, false),
                        List.of(),
                        APPLIED);
            case Requested asked -> refuse(null, asked, "Campaign " + asked.campaign() + " was deleted.");
            case ChunkReported _ -> Decision.unchanged(null, DUPLICATE);
        };
    }

    private static Decision<Campaign, CampaignEffect> refuse(
            @Nullable Campaign campaign, Requested asked, String reason) {
        return new Decision<>(
                campaign, false, List.of(new CampaignEffect.Refuse(asked.request(), reason)), REFUSED, List.of());
    }

    @Override
    public Decision<Campaign, CampaignEffect> onTimer(Campaign campaign, LogTime time) {
        return finish(new Draft(campaign, time.now()));
    }

    private static Decision<Campaign, CampaignEffect> finish(Draft draft) {
        draft.advance();
        return new Decision<>(draft.toCampaign(), draft.effects(), APPLIED);
    }

    @Override
    public long nextTimer(Campaign campaign) {
        if (!campaign.uploads().isEmpty()) {
            return Collections.min(campaign.uploads().values());
        }
        return switch (campaign.status()) {
            case SCHEDULED -> campaign.plan().sendAtMillis();
            case SENDING, PAUSED -> campaign.plan().expiresAtMillis();
            case COLLECTING, DONE, CANCELLED -> NEVER;
        };
    }
}
