package io.tallyline.notifier.push.store;

import io.tallyline.processing.work.Work;
import io.tallyline.service.log.WireIn;

/** The leased work of making one pass over one chunk. Its destination is the campaign. */
public record ChunkTicket(int chunk, long ticket) {
    public static final String KIND = "push-chunk";

    public static ChunkTicket read(byte[] payload) {
        WireIn in = Blobs.open(payload);
        return new ChunkTicket(in.integer(), in.number());
    }

    Work toWork(String campaign, long serial) {
        return Work.of(
                KIND + ":" + serial + ":" + ticket,
                KIND,
                campaign,
                Blobs.start(16).number(chunk).number(ticket).toBytes());
    }
}
