package io.tallyline.launcher.logs;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.Unreachable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The ledger before an import. Only the counter knows which lines were repeats or bots, and the ledger is where it says so. */
record LedgerMark(ApiClient api, Optional<JsonNode> before) {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    static LedgerMark take(ApiClient api) {
        return new LedgerMark(api, read(api));
    }

    /** Waits for as long as the counter is getting on. A key that may not read the ledger just gets null. */
    @Nullable
    Map<String, Long> awaitAndPrintChange() throws InterruptedException {
        Optional<JsonNode> now = before.flatMap(_ -> read(api));
        long target = now.map(ledger -> ledger.path("accepted").asLong()).orElse(0L);
        long progress = System.nanoTime();
        while (now.isPresent() && applied(now.get()) < target && System.nanoTime() - progress < PATIENCE.toNanos()) {
            Thread.sleep(PAUSE);
            long earlier = applied(now.get());
            now = read(api);
            progress = now.isPresent() && applied(now.get()) > earlier ? System.nanoTime() : progress;
        }
        if (now.isEmpty() || applied(now.get()) < target) {
            System.out.println("What was accepted is on disk. GET /v1/ledger/visits shows when it has been counted.");
            return null;
        }
        System.out.println("The ledger since the start, with any other visits of that time:");
        JsonNode earlier = before.orElseThrow().path("outcomes");
        Map<String, Long> changes = new LinkedHashMap<>();
        now.get().path("outcomes").forEachEntry((outcome, count) -> {
            long change = count.asLong() - earlier.path(outcome).asLong(0);
            if (change != 0 || outcome.equals("counted")) {
                Summary.row(change, outcome);
                changes.put(outcome, change);
            }
        });
        return changes;
    }

    private static long applied(JsonNode ledger) {
        return ledger.path("accepted").asLong() - ledger.path("pending").asLong();
    }

    private static Optional<JsonNode> read(ApiClient api) {
        try {
            Reply reply = api.get("/v1/ledger/visits");
            return reply.succeeded() ? Optional.of(reply.json()) : Optional.empty();
        } catch (Unreachable e) {
            return Optional.empty();
        }
    }
}
