package io.tallyline.service.log;

import io.tallyline.service.Causes;
import io.tallyline.service.Loop;
import io.tallyline.service.Refusal;
import io.tallyline.service.config.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tallyline's topics: their names, and what Kafka knows of them. Calls block, and fail with a 503. */
@Component
public final class Topics implements AutoCloseable {
    static final int MOST_RECORD_BYTES = 16 << 20;

    private static final Duration START_WAIT = Duration.ofMinutes(1);

    private final Settings settings;
    private final Admin admin;
    private final TopicSetup setup;
    private final Map<String, Shape> shapes = new ConcurrentHashMap<>();
    private final Set<Uuid> configured = ConcurrentHashMap.newKeySet();
    private final Loop watcher = new Loop("topic-watch", Duration.ofSeconds(2), this::refresh);

    /** A topic that is deleted and made again has another id. */
    public record Shape(String id, int partitions) {}

    public Topics(Settings settings, KafkaClients kafka) {
        this.settings = settings;
        this.admin = kafka.admin();
        this.setup = new TopicSetup(admin, settings);
        try {
            waitForTopics();
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
        watcher.start();
    }

    public String name(Stream stream) {
        return settings.namespace() + "." + stream.label();
    }

    public String intake() {
        return settings.namespace() + ".intake";
    }

    /** The topic as it was a few seconds ago at most. Does not block. */
    public Shape shape(String topic) {
        return Objects.requireNonNull(shapes.get(topic));
    }

    /** The topic as it is now. */
    public Shape freshShape(String topic) {
        adopt(Objects.requireNonNull(
                await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic)));
        return shape(topic);
    }

    public Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, ListOffsetsResult.ListOffsetsResultInfo> found = await(
                admin.listOffsets(partitions.stream().collect(Collectors.toMap(partition -> partition, _ -> which)))
                        .all());
        return found.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    public long offset(TopicPartition partition, OffsetSpec which) {
        return Objects.requireNonNull(offsets(List.of(partition), which).get(partition));
    }

    /** Deletes the records before {@code needed} that are older than {@code keep-applied}. */
    public void trim(TopicPartition partition, long needed, Instant now) {
        long firstRecent = offset(
                partition,
                OffsetSpec.forTimestamp(
                        Math.max(0, now.minus(settings.keepApplied()).toEpochMilli())));
        await(admin.deleteRecords(Map.of(
                        partition,
                        RecordsToDelete.beforeOffset(firstRecent < 0 ? needed : Math.min(needed, firstRecent))))
                .all());
    }

    public boolean isReachable() {
        return !await(admin.describeCluster().nodes()).isEmpty();
    }

    private void waitForTopics() {
        long start = System.nanoTime();
        while (true) {
            try {
                refresh();
                return;
            } catch (Refusal e) {
                boolean denied = Causes.find(e, AuthenticationException.class) != null
                        || Causes.find(e, AuthorizationException.class) != null;
                if (denied || System.nanoTime() - start > START_WAIT.toNanos()) {
                    throw new IllegalStateException("Kafka cannot be used: " + Causes.describe(e), e);
                }
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }

    /** Makes the topics that are missing, and puts right the settings of those that someone else made. */
    private void refresh() {
        List<String> names = new ArrayList<>(List.of(intake()));
        Arrays.stream(Stream.values()).map(this::name).forEach(names::add);
        List<String> missing = new ArrayList<>();
        admin.describeTopics(names).topicNameValues().forEach((name, description) -> {
            try {
                adopt(await(description));
            } catch (Refusal e) {
                if (Causes.find(e, UnknownTopicOrPartitionException.class) == null) {
                    throw e;
                }
                missing.add(name);
            }
        });
        if (!missing.isEmpty()) {
            setup.create(missing);
            throw Refusal.unavailable("The topics " + missing + " are being created.");
        }
    }

    private void adopt(TopicDescription topic) {
        if (!configured.contains(topic.topicId())) {
            setup.putRight(topic);
            configured.add(topic.topicId());
        }
        shapes.put(
                topic.name(),
                new Shape(topic.topicId().toString(), topic.partitions().size()));
    }

    static <T extends @Nullable Object> T await(Future<T> answer) {
        try {
            return answer.get(3, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw Refusal.unavailable("Kafka cannot be reached. Try again shortly.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailable("This copy is stopping. Try again.", e);
        }
    }

    @Override
    public void close() {
        watcher.close();
        admin.close(Duration.ZERO);
    }
}
