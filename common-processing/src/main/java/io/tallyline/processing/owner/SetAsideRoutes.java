package io.tallyline.processing.owner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.EventJson;
import io.tallyline.processing.Stores;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.http.Page;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Entry;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.IntakeTopic;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.WireIn;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
final class SetAsideRoutes {
    private final Stores stores;
    private final EventLog log;
    private final IntakeTopic intake;
    private final Map<Stream, Processor<?>> processors = new HashMap<>();

    /**
     * @param message what arrived on the intake, when ingest could not take it
     * @param event what the owner could not apply, when it can be shown
     */
    record SetAside(
            long id,
            Instant time,
            String reason,
            @Nullable String message,
            @Nullable JsonNode event,
            @Nullable Instant replayedAt) {}

    record Listing(List<SetAside> events, @Nullable Long next) {}

    SetAsideRoutes(Stores stores, EventLog log, IntakeTopic intake, ObjectProvider<Processor<?>> processors) {
        this.stores = stores;
        this.log = log;
        this.intake = intake;
        processors.forEach(processor -> this.processors.put(processor.stream(), processor));
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/set-aside/{stream}")
    Listing list(
            @PathVariable String stream, @RequestParam @Nullable Long cursor, @RequestParam @Nullable Integer limit) {
        Stores.Store store = stores.served(stream);
        Page page = Page.of(cursor, limit);
        List<SetAside> events = new SetAsideTable(store)
                .page(page.before(), page.limit()).stream()
                        .map(row -> show(store.stream(), row))
                        .toList();
        return new Listing(events, page.next(events, SetAside::id));
    }

    /** The replay is its own ordered source, so it takes effect once however often it is sent. */
    @Needs(Scope.ADMIN)
    @PostMapping("/v1/set-aside/{stream}/{id}/replay")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void replay(
            @PathVariable String stream,
            @PathVariable long id,
            @RequestBody(required = false) byte @Nullable [] corrected) {
        Stores.Store store = stores.served(stream);
        SetAsideTable table = new SetAsideTable(store);
        SetAsideTable.Row row = table.find(id).orElseThrow(() -> unknown(id));
        if (row.replayedAt() != null) {
            throw Refusal.conflict("This event has been replayed already.");
        }
        String source = "replay:" + stream + ":" + id + ":" + row.time();
        if (corrected != null && corrected.length > 0) {
            intake.publish(corrected, source);
        } else if (row.unreadable()) {
            if (!new String(row.payload(), UTF_8).contains("\"kind\"")) {
                throw Refusal.conflict(
                        "This is no intake message, so it would only be set aside again. Send a corrected one as the body.");
            }
            intake.publish(row.payload(), source);
        } else {
            log.appendNow(new Batch(store.stream())
                    .from(Batch.source(source), 0)
                    .add(Entry.Kind.EVENT, row.slot(), row.events(), row.payload()));
        }
        table.markReplayed(id);
    }

    @Needs(Scope.ADMIN)
    @DeleteMapping("/v1/set-aside/{stream}/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void discard(@PathVariable String stream, @PathVariable long id) {
        if (!new SetAsideTable(stores.served(stream)).delete(id)) {
            throw unknown(id);
        }
    }

    private SetAside show(Stream stream, SetAsideTable.Row row) {
        Long replayedAt = row.replayedAt();
        return new SetAside(
                row.id(),
                Instant.ofEpochMilli(row.time()),
                row.reason(),
                row.unreadable() ? new String(row.payload(), UTF_8) : null,
                row.unreadable() ? null : decode(stream, row.payload()),
                replayedAt == null ? null : Instant.ofEpochMilli(replayedAt));
    }

    private @Nullable JsonNode decode(Stream stream, byte[] payload) {
        try {
            return EventJson.MAPPER.valueToTree(
                    Objects.requireNonNull(processors.get(stream)).codec().read(new WireIn(payload)));
        } catch (RuntimeException e) {
            // That it cannot be read may be why it is here, and then its reason says so.
            return null;
        }
    }

    private static Refusal unknown(long id) {
        return Refusal.notFound("No event is set aside under the id " + id + ".");
    }
}
