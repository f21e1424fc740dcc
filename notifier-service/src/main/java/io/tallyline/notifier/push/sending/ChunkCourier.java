package io.tallyline.notifier.push.sending;

import io.tallyline.notifier.push.rules.CampaignEvent.ChunkReported;
import io.tallyline.notifier.push.store.CampaignCodec;
import io.tallyline.notifier.push.store.ChunkTicket;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.processing.work.Courier;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.Refusal;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Takes leased chunks, and reports each pass to the campaign's owner through the log. A pass is repeated only if this
 * process dies between sending and reporting.
 */
@Component
final class ChunkCourier implements Courier, AutoCloseable {
    private static final Duration BETWEEN_APPENDS = Duration.ofMillis(500);

    private final ChunkSender sender;
    private final EventLog log;
    private final CatchUp catchUp;
    private final SettingsFile settings;
    private volatile boolean closed;

    ChunkCourier(ChunkSender sender, EventLog log, Stores stores, SettingsFile settings) {
        this.sender = sender;
        this.log = log;
        this.catchUp = stores.of(Stream.PUSH).catchUp();
        this.settings = settings;
    }

    @Override
    public Stream stream() {
        return Stream.PUSH;
    }

    @Override
    public String kind() {
        return ChunkTicket.KIND;
    }

    /** The owner's own copy hears of work first. Taking only half leaves some for the others. */
    @Override
    public Policy policy(String campaign) {
        return Policy.DEFAULT
                .withConcurrency(Math.ceilDiv(settings.current().push().chunksInFlight(), 2))
                .withBackoff(Duration.ofSeconds(1), Duration.ofSeconds(5))
                .givingUpAfter(null);
    }

    @Override
    public List<Delivery> deliver(String campaign, List<Leased> work) {
        Leased leased = work.getFirst();
        if (leased.attempt() > 1) {
            // An earlier taker may have reported before it died.
            catchUp.awaitApplied(campaign);
        }
        try {
            if (sender.pass(campaign, ChunkTicket.read(leased.payload())) instanceof ChunkReported report) {
                appendUntilTaken(CampaignCodec.batchOf(report));
            }
            return List.of(Delivery.DONE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of(new Delivery.Retry("Tallyline was stopping", null));
        }
    }

    /** Keeps the lease through an outage of Kafka, since giving it back would send the chunk again. */
    private void appendUntilTaken(Batch report) throws InterruptedException {
        while (true) {
            try {
                log.appendNow(report);
                return;
            } catch (Refusal e) {
                if (closed) {
                    throw e;
                }
                Thread.sleep(BETWEEN_APPENDS);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
