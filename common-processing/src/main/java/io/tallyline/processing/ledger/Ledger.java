package io.tallyline.processing.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.log.KafkaClients;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** What a stream has accepted, and what became of it. Calls block, and work through any copy. */
public final class Ledger implements AutoCloseable {
    private static final int INCIDENTS_SHOWN = 20;

    private final String topic;
    private final Database database;
    private final Positions positions;
    private final Topics topics;
    private final LogTail tail;

    /** {@code accepted} and {@code pending} come from the log, {@code outcomes} from the owners. */
    public record Balance(
            long accepted,
            long pending,
            Map<String, Long> outcomes,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Incident> incidents) {}

    /** Something that was done to the log or the database behind the owners' backs. */
    public record Incident(Instant time, String detail) {}

    public Ledger(Stream stream, Database database, Topics topics, KafkaClients kafka) {
        this.topic = topics.name(stream);
        this.database = database;
        this.positions = new Positions(database);
        this.topics = topics;
        this.tail = new LogTail(kafka);
    }

    public Balance balance() {
        Topics.Shape shape = topics.shape(topic);
        long accepted = 0;
        long pending = 0;
        Map<String, Long> outcomes = new TreeMap<>();
        Map<Integer, Position> current = new HashMap<>();
        for (Position position : positions.all()) {
            accepted += position.accepted() + position.appliedInRecord();
            position.outcomes().forEach((outcome, events) -> outcomes.merge(outcome, events, Long::sum));
            if (position.topicId().equals(shape.id())) {
                current.put(position.partition(), position);
            }
        }
        List<TopicPartition> partitions = IntStream.range(0, shape.partitions())
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
        for (var end : topics.offsets(partitions, OffsetSpec.latest()).entrySet()) {
            pending += tail.eventsAfter(current.get(end.getKey().partition()), end.getKey(), end.getValue());
        }
        outcomes.values().removeIf(events -> events == 0);
        return new Balance(accepted + pending, pending, outcomes, incidents());
    }

    /** Call it inside the transaction that acts on the incident. */
    public void record(String incident) {
        database.jdbc()
                .update(
                        "INSERT INTO " + database.table("incident") + " (noticed_at, detail) VALUES (?, ?)",
                        database.now(),
                        incident);
    }

    private List<Incident> incidents() {
        return database.jdbc()
                .query(
                        "SELECT noticed_at, detail FROM " + database.table("incident") + " ORDER BY id DESC LIMIT "
                                + INCIDENTS_SHOWN,
                        (row, _) -> new Incident(Instant.ofEpochMilli(row.getLong(1)), row.getString(2)));
    }

    @Override
    public void close() {
        tail.close();
    }
}
