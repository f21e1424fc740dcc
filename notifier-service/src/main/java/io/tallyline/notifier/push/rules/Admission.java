package io.tallyline.notifier.push.rules;

import io.tallyline.notifier.push.rules.CampaignEvent.AudienceChanged;
import io.tallyline.notifier.push.rules.CampaignEvent.Planned;
import io.tallyline.notifier.push.rules.CampaignEvent.Requested;
import io.tallyline.notifier.push.rules.CampaignEvent.SendOrdered;
import io.tallyline.notifier.push.rules.CampaignEvent.Steered;
import org.jspecify.annotations.Nullable;

/**
 * Which requests a campaign takes. A route asks before it appends, and the owner asks again in the log's order. A
 * request for what is already so is taken, so that a caller who lost the reply can ask again.
 */
public final class Admission {
    private Admission() {}

    /** The reason to refuse, or null. */
    public static @Nullable String objection(Campaign campaign, Requested event) {
        Status status = campaign.status();
        boolean collecting = status == Status.COLLECTING;
        boolean underWay = !collecting && !status.hasEnded();
        String consequence = switch (event) {
            case Planned planned ->
                collecting || planned.plan().equals(campaign.plan()) ? null : "it can no longer be changed";
            case AudienceChanged change ->
                collecting || campaign.uploads().containsKey(change.request()) ? null : "its audience is sealed";
            case SendOrdered _ when status == Status.CANCELLED -> "it cannot be sent";
            case SendOrdered order ->
                order.plan().equals(campaign.plan()) ? null : "it was changed meanwhile and not sent";
            case Steered steered ->
                switch (steered.action()) {
                    case PAUSE -> underWay ? null : "there is nothing to pause";
                    case RESUME -> underWay ? null : "there is nothing to resume";
                    case CANCEL -> status == Status.DONE ? "there is nothing to cancel" : null;
                    case RETRY -> retryObjection(campaign);
                    case DELETE -> deleteObjection(campaign);
                };
        };
        return consequence == null
                ? null
                : "Campaign %s is %s, so %s.".formatted(campaign.id(), status.label(), consequence);
    }

    /** A chunk that is still out would report to a campaign that is gone, or to a new one of the same id. */
    private static @Nullable String deleteObjection(Campaign campaign) {
        if (!campaign.status().hasEnded()) {
            return "it cannot be deleted; cancel it first";
        }
        boolean chunksOut = campaign.run() instanceof Run run
                && run.flights().stream().anyMatch(flight -> campaign.awaits(flight.ticket()));
        return chunksOut ? "it can be deleted once its last chunks are back; try again shortly" : null;
    }

    private static @Nullable String retryObjection(Campaign campaign) {
        Run run = campaign.run();
        return switch (campaign.status()) {
            case DONE -> null;
            case CANCELLED -> "its failures stand";
            default ->
                run != null && run.round() > 0 && campaign.status() == Status.SENDING
                        ? null
                        : "its failures cannot be retried yet; wait until it is done";
        };
    }
}
