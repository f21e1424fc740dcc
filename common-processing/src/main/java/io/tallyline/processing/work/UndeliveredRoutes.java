package io.tallyline.processing.work;

import io.tallyline.processing.Stores;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.http.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Outward calls that were given up. */
@RestController
final class UndeliveredRoutes {
    private final Stores stores;
    private final ObjectProvider<Courier> couriers;

    record Listing(List<WorkTable.Undone> work, @Nullable Long next) {}

    UndeliveredRoutes(Stores stores, ObjectProvider<Courier> couriers) {
        this.stores = stores;
        this.couriers = couriers;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/undelivered/{stream}")
    Listing list(
            @PathVariable String stream, @RequestParam @Nullable Long cursor, @RequestParam @Nullable Integer limit) {
        Page page = Page.of(cursor, limit);
        List<WorkTable.Undone> work = stores.served(stream).work().givenUp(page.before(), page.limit());
        return new Listing(work, page.next(work, WorkTable.Undone::id));
    }

    @Needs(Scope.ADMIN)
    @PostMapping("/v1/undelivered/{stream}/{id}/retry")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void retry(@PathVariable String stream, @PathVariable long id) {
        if (!stores.served(stream).work().revive(id)) {
            throw unknown(id);
        }
    }

    @Needs(Scope.ADMIN)
    @DeleteMapping("/v1/undelivered/{stream}/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void discard(@PathVariable String stream, @PathVariable long id) {
        Stores.Store store = stores.served(stream);
        store.database().inTransaction(() -> {
            WorkTable.Undone work = store.work().discard(id).orElseThrow(() -> unknown(id));
            couriers.stream()
                    .filter(courier ->
                            courier.stream() == store.stream() && courier.kind().equals(work.kind()))
                    .forEach(courier -> courier.discarded(work));
        });
    }

    private static Refusal unknown(long id) {
        return Refusal.notFound("No call was given up under the id " + id + ".");
    }
}
