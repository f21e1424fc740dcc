package io.tallyline.notifier.push.store;

import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import io.tallyline.processing.work.Courier;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.log.Stream;
import java.util.List;
import org.springframework.stereotype.Component;

/** Removes a deleted campaign's rows. They may be millions, which the owner's transaction could not wait for. */
@Component
record PurgeCourier(Stores stores) implements Courier {
    @Override
    public Stream stream() {
        return Stream.PUSH;
    }

    @Override
    public String kind() {
        return CampaignStore.PURGE;
    }

    @Override
    public Policy policy(String destination) {
        return Policy.DEFAULT.givingUpAfter(null);
    }

    @Override
    public List<Delivery> deliver(String destination, List<Leased> work) {
        Database database = stores.of(Stream.PUSH).database();
        long serial = Long.parseLong(destination);
        Rows.deleteInSteps(database, "DELETE FROM push_member WHERE serial = ?", 10_000, serial);
        Rows.deleteInSteps(database, "DELETE FROM push_chunk WHERE serial = ?", 50, serial);
        database.jdbc().update("DELETE FROM push_pace WHERE name = ?", "campaign:" + serial);
        return List.of(Delivery.DONE);
    }
}
