package io.tallyline.processing.work;

import io.tallyline.events.Alert;
import io.tallyline.events.EventJson;
import io.tallyline.service.alert.AlertEvents;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Gatherers;

/** Raises alerts from inside any stream's transaction. They reach the alerts stream in order, and take effect once. */
public final class AlertOutbox {
    private static final String KIND = "alert";

    private final WorkTable work;

    public AlertOutbox(WorkTable work) {
        this.work = work;
    }

    public void raise(Alert alert) {
        raise(List.of(alert));
    }

    public void raise(List<Alert> alerts) {
        work.add(alerts.stream()
                .map(AlertOutbox::withId)
                .gather(Gatherers.windowFixed(100))
                .map(some -> Work.ordered(
                        UUID.randomUUID().toString(),
                        KIND,
                        Stream.ALERTS.label(),
                        EventJson.MAPPER.writeValueAsBytes(some)))
                .toList());
    }

    private static Alert withId(Alert alert) {
        return alert.id() != null
                ? alert
                : new Alert(
                        alert.type(),
                        alert.status(),
                        alert.target(),
                        alert.message(),
                        alert.severity(),
                        UUID.randomUUID().toString());
    }

    record ToLog(Stream stream, EventLog log) implements Courier {
        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public Policy policy(String destination) {
            return Policy.DEFAULT
                    .withBatch(10)
                    .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(2))
                    .givingUpAfter(null);
        }

        @Override
        public List<Delivery> deliver(String destination, List<Leased> rows) {
            Batch batch = new Batch(Stream.ALERTS);
            for (Leased row : rows) {
                for (Alert alert : EventJson.MAPPER.readValue(row.payload(), Alert[].class)) {
                    AlertEvents.add(batch, alert);
                }
            }
            log.appendNow(batch);
            return Collections.nCopies(rows.size(), Delivery.DONE);
        }
    }
}
