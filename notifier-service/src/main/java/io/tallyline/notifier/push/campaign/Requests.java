package io.tallyline.notifier.push.campaign;

import io.tallyline.notifier.push.rules.Admission;
import io.tallyline.notifier.push.rules.CampaignEvent.Requested;
import io.tallyline.notifier.push.store.CampaignCodec;
import io.tallyline.notifier.push.store.CampaignTable;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.service.Refusal;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.security.SecureRandom;
import org.springframework.stereotype.Component;

/**
 * Takes requests to a campaign's owner. A check before appending cannot see a request that races with this one, so the
 * answer waits for the owner's own verdict. It follows that every read after a 2xx shows the change.
 */
@Component
public final class Requests {
    private final SecureRandom random = new SecureRandom();
    private final CampaignTable campaigns;
    private final CatchUp catchUp;
    private final EventLog log;

    Requests(PushTables tables, Stores stores, EventLog log) {
        this.campaigns = tables.campaigns();
        this.catchUp = stores.of(Stream.PUSH).catchUp();
        this.log = log;
    }

    public long newNumber() {
        return random.nextLong() >>> 1;
    }

    /** Refuses with 404 or 409 what the campaign would refuse as it stands. */
    public void check(Requested event) {
        if (Admission.objection(campaigns.require(event.campaign()).campaign(), event) instanceof String reason) {
            throw Refusal.conflict(reason);
        }
    }

    public void append(Requested event) {
        log.appendNow(CampaignCodec.batchOf(event));
    }

    /** Returns once the owner has taken the event, or refuses with 409 if it has not. */
    public void confirm(Requested event) {
        catchUp.awaitApplied(event.campaign());
        campaigns.refusalOf(event.request()).ifPresent(reason -> {
            throw Refusal.conflict(reason);
        });
    }

    void submit(Requested event) {
        check(event);
        append(event);
        confirm(event);
    }
}
