package io.tallyline.notifier.push.rules;

import java.util.List;

/** What the owner writes, in this order, in the transaction that stores the campaign. */
public sealed interface CampaignEffect {
    record ChangeAudience(long serial, boolean removal, List<String> userIds) implements CampaignEffect {}

    /** Fixes a chunk's borders: the next {@code size} users, in the order of their ids, after the chunk before it. */
    record CutChunk(long serial, int chunk, int size) implements CampaignEffect {}

    record ReleaseChunk(String campaign, long serial, int chunk, long ticket, long delayMillis)
            implements CampaignEffect {}

    record KeepResults(long serial, int chunk, byte[] results) implements CampaignEffect {}

    record RemoveDevices(List<ChunkPass.DeadDevice> dead) implements CampaignEffect {}

    record FreeSets(long serial) implements CampaignEffect {}

    /** The campaign is gone, and what is stored under its serial is to follow. */
    record Purge(String campaign, long serial) implements CampaignEffect {}

    record Alert(String campaign, boolean failing, String message) implements CampaignEffect {}

    record Refuse(long request, String reason) implements CampaignEffect {}
}
