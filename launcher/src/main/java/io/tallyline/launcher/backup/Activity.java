package io.tallyline.launcher.backup;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.DataLayout;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.servers.LocalKafka;
import io.tallyline.service.log.Stream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import tools.jackson.databind.JsonNode;

/** How much a running Tallyline has taken in, and how much of that it has yet to apply. */
record Activity(DataLayout data) {
    record Reading(long taken, long waiting) {
        Reading plus(long moreTaken, long moreWaiting) {
            return new Reading(taken + moreTaken, waiting + moreWaiting);
        }
    }

    Reading read() throws IOException {
        String given = System.getenv().getOrDefault(DataLayout.ADMIN_KEY_VARIABLE, "");
        if (given.isBlank() && !Files.exists(data.adminKey())) {
            throw new CommandError("Set TALLYLINE_ADMIN_KEY to the admin key of the running Tallyline.");
        }
        String key = given.isBlank() ? Files.readString(data.adminKey()).strip() : given;
        var api = new ApiClient(URI.create(Files.readString(data.url()).strip()), key);
        // Says at once if nothing is running, where Kafka's client would wait.
        api.get("/health").orFail();
        // The intake comes first: what it has passed on by now is in the ledgers that are read next.
        Reading reading = intake();
        for (Stream stream : Stream.values()) {
            JsonNode ledger = api.get("/v1/ledger/" + stream.label()).orFail();
            reading = reading.plus(
                    ledger.path("accepted").asLong(), ledger.path("pending").asLong());
        }
        return reading;
    }

    private Reading intake() throws IOException {
        var reading = new Reading(0, 0);
        String address = LocalKafka.runningIn(data.folder());
        try (var admin = Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, address))) {
            List<String> names = await(admin.listTopics().names()).stream()
                    .filter(LogCopy::isIntake)
                    .toList();
            for (var topic : await(admin.describeTopics(names).allTopicNames()).values()) {
                // The group that reads a topic has the topic's name.
                var committed =
                        await(admin.listConsumerGroupOffsets(topic.name()).partitionsToOffsetAndMetadata());
                for (int number = 0; number < topic.partitions().size(); number++) {
                    var partition = new TopicPartition(topic.name(), number);
                    long end = await(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                    .partitionResult(partition))
                            .offset();
                    var done = committed.get(partition);
                    reading = reading.plus(end, end - (done == null ? 0 : done.offset()));
                }
            }
        }
        return reading;
    }

    private static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new CommandError("Kafka did not answer: " + e.getMessage(), e);
        }
    }
}
