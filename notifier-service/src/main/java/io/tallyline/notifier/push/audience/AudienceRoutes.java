package io.tallyline.notifier.push.audience;

import io.tallyline.events.InvalidField;
import io.tallyline.notifier.push.campaign.Requests;
import io.tallyline.notifier.push.csv.AudienceCsv;
import io.tallyline.notifier.push.csv.CsvBody;
import io.tallyline.notifier.push.csv.Spool;
import io.tallyline.notifier.push.rules.UserIds;
import io.tallyline.notifier.push.store.MemberTable;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/campaigns/{id}/audience")
class AudienceRoutes {
    private static final String ADD = "";
    private static final String REMOVE = "/{removal:remove}";

    record Users(@Nullable List<JsonNode> userIds) {}

    /** @param accepted ids in the request, repeats included */
    record Taken(long accepted, long rowsWithoutId, long audience) {}

    record Membership(String userId, boolean member) {}

    /** Each large upload sorts in memory. */
    private final Semaphore largeUploads = new Semaphore(2, true);

    private final PushTables tables;
    private final Requests requests;
    private final AudienceSets sets;

    AudienceRoutes(PushTables tables, Requests requests, AudienceSets sets) {
        this.tables = tables;
        this.requests = requests;
        this.sets = sets;
    }

    @PostMapping({ADD, REMOVE})
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Taken change(@PathVariable String id, @PathVariable @Nullable String removal, @RequestBody Users body) {
        if (body.userIds() == null) {
            throw new InvalidField("userIds", "is required");
        }
        List<String> ids = new ArrayList<>();
        body.userIds().forEach(value -> ids.add(UserIds.of("userIds[" + ids.size() + "]", value)));
        return change(id, removal != null, ids);
    }

    @PostMapping(
            path = {ADD, REMOVE},
            consumes = {CsvBody.CSV, CsvBody.EXCEL_CSV})
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Taken upload(
            @PathVariable String id,
            @PathVariable @Nullable String removal,
            @RequestParam @Nullable String column,
            @RequestParam(defaultValue = "true") boolean header,
            ServerHttpRequest request)
            throws IOException, InterruptedException {
        if (column != null && !header) {
            throw new InvalidField("column", "names a heading, so it cannot go with header=false");
        }
        AudienceUpload upload = begin(id, removal != null);
        try (Spool spool = new Spool()) {
            Consumer<String> keep = userId -> {
                upload.note(userId);
                spool.add(userId);
            };
            AudienceCsv.Summary read = CsvBody.read(request, body -> AudienceCsv.read(body, column, header, keep));
            int permits = read.ids() > MemberTable.PART ? 1 : 0;
            if (permits > 0) {
                largeUploads.acquire();
            }
            try {
                upload.apply(spool.values());
            } finally {
                largeUploads.release(permits);
            }
            return taken(id, read.ids(), read.rowsWithoutId());
        }
    }

    @DeleteMapping("/{userId}")
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Taken remove(@PathVariable String id, @PathVariable String userId) {
        return change(id, true, List.of(UserIds.checked("userId", userId)));
    }

    @GetMapping("/{userId}")
    @Needs({Scope.PUSH, Scope.READ})
    Membership membership(@PathVariable String id, @PathVariable String userId) {
        return new Membership(userId, sets.contains(tables.campaigns().require(id), userId));
    }

    private Taken change(String id, boolean removal, List<String> ids) {
        AudienceUpload upload = begin(id, removal);
        ids.forEach(upload::note);
        upload.apply(ids.iterator());
        return taken(id, ids.size(), 0);
    }

    private AudienceUpload begin(String id, boolean removal) {
        return new AudienceUpload(requests, tables.campaigns().require(id).campaign(), removal);
    }

    private Taken taken(String id, long accepted, long rowsWithoutId) {
        return new Taken(accepted, rowsWithoutId, tables.campaigns().require(id).audience());
    }
}
