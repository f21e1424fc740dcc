package io.tallyline.notifier.push.store;

import io.tallyline.events.Alert;
import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.CampaignEffect;
import io.tallyline.notifier.push.rules.CampaignEffect.ChangeAudience;
import io.tallyline.notifier.push.rules.CampaignEffect.CutChunk;
import io.tallyline.notifier.push.rules.CampaignEffect.FreeSets;
import io.tallyline.notifier.push.rules.CampaignEffect.KeepResults;
import io.tallyline.notifier.push.rules.CampaignEffect.Refuse;
import io.tallyline.notifier.push.rules.CampaignEffect.ReleaseChunk;
import io.tallyline.notifier.push.rules.CampaignEffect.RemoveDevices;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.timers.StateStore;
import io.tallyline.processing.work.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Writes what the campaign rules decided.
 *
 * @param audienceChanged is told the serial of a campaign once a change to its audience is committed
 */
public record CampaignStore(PushTables tables, LongConsumer audienceChanged)
        implements StateStore<Campaign, CampaignEffect> {
    /** The leased work of freeing a campaign's Redis sets. Its destination is the campaign's serial. */
    public static final String FREE_SETS = "push-free-sets";

    /** The same for removing the audience and results of a deleted campaign. */
    static final String PURGE = "push-purge";

    @Override
    public Map<String, Campaign> load(Collection<String> keys) {
        return tables.campaigns().load(keys);
    }

    @Override
    public void store(Partition partition, List<Change<Campaign>> changes, List<CampaignEffect> effects) {
        changes.forEach(this::save);
        List<Work> work = new ArrayList<>();
        for (CampaignEffect effect : effects) {
            switch (effect) {
                case ChangeAudience change ->
                    tables.members().change(change.serial(), change.removal(), change.userIds());
                case CutChunk cut -> tables.chunks().cut(cut.serial(), cut.chunk(), cut.size());
                case KeepResults keep -> tables.chunks().keep(keep.serial(), keep.chunk(), keep.results());
                case RemoveDevices remove -> tables.devices().removeDead(remove.dead());
                case Refuse refuse -> tables.campaigns().refuse(refuse.request(), refuse.reason());
                case ReleaseChunk release ->
                    work.add(new ChunkTicket(release.chunk(), release.ticket())
                            .toWork(release.campaign(), release.serial())
                            .after(Duration.ofMillis(release.delayMillis())));
                case FreeSets(long serial) -> work.add(chore(FREE_SETS, serial));
                case CampaignEffect.Purge(String campaign, long serial) -> {
                    // A taker that died after reporting has left its row behind.
                    partition.store().work().removeAll(ChunkTicket.KIND, campaign);
                    work.add(chore(PURGE, serial));
                }
                case CampaignEffect.Alert(String campaign, boolean failing, String message) ->
                    partition
                            .store()
                            .alerts()
                            .raise(new Alert(
                                    "push:" + campaign,
                                    failing ? Alert.Status.FAILED : Alert.Status.OK,
                                    null,
                                    message,
                                    null,
                                    null));
            }
        }
        partition.store().work().add(work);
    }

    /** Between two checkpoints a campaign may have been deleted and made again. */
    private void save(Change<Campaign> change) {
        Campaign before = change.before();
        Campaign after = change.after();
        boolean same = before != null && after != null && before.serial() == after.serial();
        if (before != null && !same) {
            tables.campaigns().delete(before.serial());
        }
        if (after != null) {
            tables.campaigns().save(after, change.nextTimer(), !same);
        }
    }

    private static Work chore(String kind, long serial) {
        return Work.of(kind + ":" + serial, kind, Long.toString(serial), new byte[0]);
    }

    @Override
    public void committed(List<Change<Campaign>> changes, List<CampaignEffect> effects) {
        for (CampaignEffect effect : effects) {
            if (effect instanceof ChangeAudience change) {
                audienceChanged.accept(change.serial());
            }
        }
    }

    @Override
    public List<Timer> timers(Partition partition, long from, long until, int limit) {
        return tables.campaigns().timers(partition, from, until, limit);
    }

    @Override
    public boolean isUrgent(CampaignEffect effect) {
        return effect instanceof ReleaseChunk release && release.delayMillis() == 0;
    }

    @Override
    public int weight(Campaign campaign) {
        return 16 * 1024;
    }
}
