package io.tallyline.ingest.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.service.access.Scope;
import io.tallyline.service.alert.AlertEvents;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.HotRoute;
import io.tallyline.service.http.Reply;
import io.tallyline.service.json.BatchReader;
import io.tallyline.service.json.Receipt;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Takes what Prometheus and {@code amtool} send to Alertmanager. */
@Configuration(proxyBeanMethods = false)
class AlertmanagerRoute {
    private static final BatchReader<PrometheusAlert> READER = new BatchReader<>(PrometheusAlert.class);

    @Bean
    HotRoute alertmanagerAlerts(EventLog log) {
        return HotRoute.keyed("POST", "/api/v2/alerts", List.of(Scope.SEND), request -> take(request, log));
    }

    /** Prometheus never resends a failed batch, so one bad alert must not take the others with it. */
    private static CompletableFuture<Reply> take(HotRequest request, EventLog log) {
        if (isEmptyArray(request.body())) {
            return CompletableFuture.completedFuture(Reply.json(200, Map.of("accepted", 0, "rejected", List.of())));
        }
        Instant now = Instant.now();
        Batch batch = new Batch(Stream.ALERTS, request.body().length);
        Receipt receipt = READER.read(request.body(), (alert, _) -> AlertEvents.add(batch, alert.toEvent(now)));
        Reply reply = Reply.of(receipt);
        return log.append(batch)
                .thenApply(_ -> reply.status() == 202 ? new Reply(200, reply.headers(), reply.body()) : reply);
    }

    /** Alertmanager takes one, and scripts that forward whatever is firing send one when all is well. */
    private static boolean isEmptyArray(byte[] body) {
        return body.length < 16 && new String(body, UTF_8).matches("\\s*\\[\\s*]\\s*");
    }
}
