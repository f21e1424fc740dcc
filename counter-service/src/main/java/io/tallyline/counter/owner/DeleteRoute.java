package io.tallyline.counter.owner;

import io.tallyline.counter.Tables;
import io.tallyline.counter.page.Page;
import io.tallyline.events.InvalidField;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import io.tallyline.service.visit.NormalForm;
import io.tallyline.service.visit.Sites;
import io.tallyline.service.visit.VisitEvent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A deletion goes through the log like a visit, so it takes away exactly the visits that were accepted before it. */
@RestController
final class DeleteRoute {
    private final Tables tables;
    private final Sites sites;
    private final EventLog log;
    private final CatchUp catchUp;

    DeleteRoute(Tables tables, Sites sites, EventLog log, Stores stores) {
        this.tables = tables;
        this.sites = sites;
        this.log = log;
        this.catchUp = stores.of(Stream.VISITS).catchUp();
    }

    /** Any further parameter is refused: it may be the unescaped tail of a URL, whose head is another page. */
    @DeleteMapping("/v1/counts")
    @Needs(Scope.ADMIN)
    @ResponseStatus(HttpStatus.ACCEPTED)
    void delete(@RequestParam Map<String, String> parameters) {
        if (!Set.of(Set.of("url"), Set.of("site")).contains(parameters.keySet())) {
            throw new InvalidField("", "give either url or site, and nothing else; in a URL, write & as %26");
        }
        int partitions = log.partitions(Stream.VISITS);
        // So that a page which was visited a moment ago is found.
        IntStream.range(0, partitions).forEach(catchUp::awaitApplied);
        VisitEvent event = parameters.get("site") instanceof String host
                ? site(host)
                : page(sites.page(parameters.get("url")).text());
        Batch batch = new Batch(Stream.VISITS);
        for (int slot = 0; slot < partitions; slot++) {
            batch.add(slot, 1, VisitEvent.CODEC, event);
        }
        log.appendNow(batch);
    }

    private VisitEvent site(String host) {
        String site = NormalForm.site("site", host);
        if (!host.matches("(https?://)?[^/?#]*/?")) {
            throw new InvalidField("site", "must be a host alone; one page is deleted with url");
        }
        if (!tables.sites().hosts().contains(site)) {
            throw Refusal.notFound("No visit to " + site + " has been counted.");
        }
        return new VisitEvent.SiteDeleted(site);
    }

    private VisitEvent page(String url) {
        Page page = tables.pages().find(List.of(url)).get(url);
        if (page == null) {
            throw Refusal.notFound("No visit to this URL has been counted.");
        }
        return new VisitEvent.PageDeleted(url, page.place().serial());
    }
}
