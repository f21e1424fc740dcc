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
import java.util.HashMap;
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
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Tallyline's topics: their names, their settings, and what Kafka knows of them. Calls block, and fail with a 503. */
@Component
public final class Topics implements AutoCloseable {
    static final int MOST_RECORD_BYTES = 16 << 20;

    private static final Logger log = LoggerFactory.getLogger(Topics.class);
    private static final Duration START_WAIT = Duration.ofMinutes(1);
    private static final int PARTITIONS_ON_A_CLUSTER = 12;
    /** Nothing expires by age or size, since only the readers know what is no longer needed. */
    private static final Map<String, String> REQUIRED = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.RETENTION_BYTES_CONFIG,
            "-1",
            TopicConfig.SEGMENT_BYTES_CONFIG,
            Integer.toString(128 << 20),
            TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
            "LogAppendTime",
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
            Integer.toString(MOST_RECORD_BYTES));

    private final Settings settings;
    private final Admin admin;
    private final Map<String, Shape> shapes = new ConcurrentHashMap<>();
    private final Set<Uuid> configured = ConcurrentHashMap.newKeySet();
    private final Loop watcher = new Loop("topic-watch", Duration.ofSeconds(2), this::refresh);

    /** A topic that is deleted and made again has another id. */
    public record Shape(String id, int partitions) {}

    public Topics(Settings settings, KafkaClients kafka) {
        this.settings = settings;
        this.admin = kafka.admin();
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
            create(missing);
            throw Refusal.unavailable("The topics " + missing + " are being created.");
        }
    }

    private void adopt(TopicDescription topic) {
        if (!configured.contains(topic.topicId())) {
            ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
            var present = Objects.requireNonNull(
                    await(admin.describeConfigs(List.of(resource)).all()).get(resource));
            List<AlterConfigOp> changes = REQUIRED.entrySet().stream()
                    .filter(setting -> !setting.getValue()
                            .equals(present.get(setting.getKey()).value()))
                    .map(setting -> new AlterConfigOp(
                            new ConfigEntry(setting.getKey(), setting.getValue()), AlterConfigOp.OpType.SET))
                    .toList();
            if (!changes.isEmpty()) {
                await(admin.incrementalAlterConfigs(Map.of(resource, changes)).all());
                log.info(
                        "Set {} on the topic {}",
                        changes.stream()
                                .map(change -> change.configEntry().name())
                                .toList(),
                        topic.name());
            }
            configured.add(topic.topicId());
        }
        shapes.put(
                topic.name(),
                new Shape(topic.topicId().toString(), topic.partitions().size()));
    }

    private void create(List<String> names) {
        Collection<Node> brokers = await(admin.describeCluster().nodes());
        short replicas = (short) Math.min(
                3, Math.max(brokers.size(), groupReplicas(brokers.iterator().next())));
        // One broker has one disk to sync, which more partitions would only share.
        int partitions = Objects.requireNonNullElse(settings.partitions(), replicas == 1 ? 1 : PARTITIONS_ON_A_CLUSTER);
        Map<String, String> config = new HashMap<>(REQUIRED);
        config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(Math.min(2, replicas)));
        try {
            await(admin.createTopics(names.stream()
                            .map(name -> new NewTopic(name, partitions, replicas).configs(config))
                            .toList())
                    .all());
        } catch (Refusal e) {
            if (Causes.find(e, TopicExistsException.class) == null) {
                throw e;
            }
        }
    }

    /** How many brokers the cluster is meant to have at least, though some may be down or still starting. */
    private int groupReplicas(Node broker) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
        try {
            ConfigEntry setting = Objects.requireNonNull(
                            await(admin.describeConfigs(List.of(resource)).all())
                                    .get(resource))
                    .get("offsets.topic.replication.factor");
            return setting == null ? 1 : Integer.parseInt(setting.value());
        } catch (Refusal e) {
            // Hosted clusters may keep their brokers' settings to themselves.
            if (Causes.find(e, AuthorizationException.class) == null) {
                throw e;
            }
            return 1;
        }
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
