package io.tallyline.processing;

import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.processing.timers.SeenIds;
import io.tallyline.service.Loop;
import io.tallyline.service.health.HealthCheck;
import io.tallyline.service.log.Topics;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Removes what is no longer needed from the log and the shared tables. Any number of copies may do so at once. */
@Component
public final class Upkeep {
    private final Stores stores;
    private final Topics topics;
    private final Clock clock;

    Upkeep(Stores stores, Topics topics, Clock clock) {
        this.stores = stores;
        this.topics = topics;
        this.clock = clock;
    }

    @Bean
    static HealthCheck mysqlHealth(Stores stores) {
        return new HealthCheck(
                "mysql",
                true,
                () -> stores.all().stream().allMatch(store -> store.database().isReachable()));
    }

    @Bean
    Loop upkeepLoop() {
        return new Loop("upkeep", Duration.ofMinutes(1), this::pass);
    }

    public void pass() {
        for (Stores.Store store : stores.all()) {
            String topic = topics.name(store.stream());
            Topics.Shape shape = topics.freshShape(topic);
            List<Position> positions = new Positions(store.database())
                    .all().stream()
                            .filter(position -> position.topicId().equals(shape.id()))
                            .toList();
            for (Position position : positions) {
                topics.trim(
                        new TopicPartition(topic, position.partition()),
                        position.rebuild().offset(),
                        clock.instant());
            }
            if (positions.size() == shape.partitions()) {
                // By the slowest partition's time, so that a backlog cannot outlive the ids that it needs.
                positions.stream()
                        .mapToLong(position -> position.clock().now())
                        .min()
                        .ifPresent(now -> SeenIds.forgetOld(store.database(), now));
            }
            store.work().forgetIdleGates();
        }
    }
}
