package io.tallyline.service.log;

import static io.tallyline.service.log.Topics.await;

import io.tallyline.service.Causes;
import io.tallyline.service.Refusal;
import io.tallyline.service.config.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes topics, and gives them the settings that the guarantees rest on. */
record TopicSetup(Admin admin, Settings settings) {
    private static final Logger log = LoggerFactory.getLogger(TopicSetup.class);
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
            Integer.toString(Topics.MOST_RECORD_BYTES));

    void putRight(TopicDescription topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
        var present = Objects.requireNonNull(
                await(admin.describeConfigs(List.of(resource)).all()).get(resource));
        List<AlterConfigOp> changes = REQUIRED.entrySet().stream()
                .filter(setting ->
                        !setting.getValue().equals(present.get(setting.getKey()).value()))
                .map(setting -> new AlterConfigOp(
                        new ConfigEntry(setting.getKey(), setting.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        if (!changes.isEmpty()) {
            await(admin.incrementalAlterConfigs(Map.of(resource, changes)).all());
            log.info(
                    "Set {} on the topic {}",
                    changes.stream().map(change -> change.configEntry().name()).toList(),
                    topic.name());
        }
    }

    void create(List<String> names) {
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
}
