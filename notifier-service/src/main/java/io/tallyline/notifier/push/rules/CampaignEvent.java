package io.tallyline.notifier.push.rules;

import java.util.List;

/** What the push stream holds. */
public sealed interface CampaignEvent {
    String campaign();

    /** An event that a caller waits for. If it is refused, the caller finds the reason under its random number. */
    sealed interface Requested extends CampaignEvent {
        long request();
    }

    record Planned(String campaign, long request, Plan plan) implements Requested {}

    /**
     * Users join or leave. A large upload comes in parts with one request number. Its first part decides for all: once
     * that is in, {@code send} waits for the last.
     */
    record AudienceChanged(String campaign, long request, boolean removal, List<String> userIds, boolean moreFollows)
            implements Requested {}

    /** @param plan the one for which the route and pace were worked out */
    record SendOrdered(String campaign, long request, Plan plan, Route route, Pace pace) implements Requested {}

    record Steered(String campaign, long request, Action action) implements Requested {}

    /** @param results the chunk's results in their stored form, or empty if the pass left them as they were */
    record ChunkReported(
            String campaign,
            long ticket,
            long audience,
            ChunkVerdict verdict,
            byte[] results,
            List<ChunkPass.DeadDevice> dead)
            implements CampaignEvent {}

    enum Action {
        PAUSE,
        RESUME,
        CANCEL,
        RETRY,
        DELETE
    }
}
