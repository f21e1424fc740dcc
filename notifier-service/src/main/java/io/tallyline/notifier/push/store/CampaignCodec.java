package io.tallyline.notifier.push.store;

import io.tallyline.notifier.push.rules.CampaignEvent;
import io.tallyline.notifier.push.rules.CampaignEvent.AudienceChanged;
import io.tallyline.notifier.push.rules.CampaignEvent.ChunkReported;
import io.tallyline.notifier.push.rules.CampaignEvent.Planned;
import io.tallyline.notifier.push.rules.CampaignEvent.SendOrdered;
import io.tallyline.notifier.push.rules.CampaignEvent.Steered;
import io.tallyline.notifier.push.rules.ChunkPass.DeadDevice;
import io.tallyline.notifier.push.rules.ChunkVerdict;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Codec;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.List;

/** The push stream's events in the log. Only the bulky parts have a binary form. */
public enum CampaignCodec implements Codec<CampaignEvent> {
    INSTANCE;

    public static Batch batchOf(CampaignEvent event) {
        return new Batch(Stream.PUSH).add(event.campaign(), INSTANCE, event);
    }

    @Override
    public void write(CampaignEvent event, WireOut out) {
        switch (event) {
            case Planned planned -> out.tag(1).json(planned);
            case SendOrdered order -> out.tag(2).json(order);
            case Steered steered -> out.tag(3).json(steered);
            case AudienceChanged change ->
                Blobs.writeIds(
                                change.userIds(),
                                out.tag(4)
                                        .string(change.campaign())
                                        .fixed(change.request())
                                        .flag(change.removal()))
                        .flag(change.moreFollows());
            case ChunkReported report ->
                out.tag(5)
                        .string(report.campaign())
                        .number(report.ticket())
                        .number(report.audience())
                        .json(report.verdict())
                        .bytes(report.results())
                        .json(report.dead());
        }
    }

    @Override
    public CampaignEvent read(WireIn in) {
        return switch (in.tag()) {
            case 1 -> in.json(Planned.class);
            case 2 -> in.json(SendOrdered.class);
            case 3 -> in.json(Steered.class);
            case 4 -> new AudienceChanged(in.string(), in.fixed(), in.flag(), Blobs.readIds(in), in.flag());
            case 5 ->
                new ChunkReported(
                        in.string(),
                        in.number(),
                        in.number(),
                        in.json(ChunkVerdict.class),
                        in.bytes(),
                        List.of(in.json(DeadDevice[].class)));
            default -> throw new IllegalArgumentException("a later release wrote this push event");
        };
    }
}
