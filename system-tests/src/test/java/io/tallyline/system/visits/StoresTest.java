package io.tallyline.system.visits;

import static io.tallyline.system.visits.Visits.visit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.server.Service;
import io.tallyline.processing.redis.Redis;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Midnight;
import io.tallyline.system.Patience;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;

/** What happens to Redis and Kafka behind Tallyline's back. */
class StoresTest {
    private static final Duration PROMISED = Duration.ofSeconds(10);
    private static final Map<String, Object> KAFKA =
            Map.of("bootstrap.servers", SharedServers.get().kafkaAddress());

    @AutoClose
    static InProcessTallyline tallyline =
            InProcessTallyline.start("timezone: Asia/Seoul\nvisits: {bots: count}", Service.INGEST, Service.COUNTER);

    private final Visits visits = new Visits(tallyline);
    private final String topic = tallyline.namespace() + ".visits";

    @BeforeEach
    void awaitRedis() {
        Patience.await("Redis").ignoreExceptions().until(tallyline.bean(Redis.class)::isReachable);
    }

    @Test
    void aLogGivesItsKnownTotalsThoughRedisIsEmptied() throws IOException {
        List<Map<String, Object>> log = SampleLog.visits("log.example");
        visits.send(log.subList(0, 5_000));
        assertThat(emptyRedis()).isPositive();
        visits.send(log.subList(5_000, log.size()));
        emptyRedis();
        assertThat(visits.history("site=log.example" + SampleLog.DAYS, "visits"))
                .isEqualTo(SampleLog.SEOUL);
        assertThat(visits.total("log.example/favicon.ico"))
                .isEqualTo(log.stream()
                        .filter(visit -> visit.get("url").equals("log.example/favicon.ico"))
                        .count());
    }

    @Test
    void readsAreRightAgainAfterRedisComesBackWithOldData() {
        visits.send("old.example/");
        assertThat(visits.total("old.example/")).isEqualTo(1);
        Map<String, byte[]> backup = new HashMap<>();
        redis(client -> client.getKeys()
                        .getKeysStream()
                        .filter(key -> key.startsWith(tallyline.namespace() + ":"))
                        .toList())
                .forEach(key ->
                        backup.put(key, redis(client -> client.getMap(key).dump())));
        visits.send("old.example/", "old.example/");
        redis(client -> {
            backup.forEach((key, dump) -> client.getMap(key).restoreAndReplace(dump));
            return true;
        });
        assertThat(backup).isNotEmpty();
        Patience.await("the right count, to stay")
                .atMost(PROMISED)
                .during(Duration.ofMillis(2_500))
                .until(() -> visits.total("old.example/") == 3);
    }

    @Test
    void countingAndReadingGoOnWithoutRedis() {
        visits.send("down.example/");
        assertThat(visits.total("down.example/")).isEqualTo(1);
        SharedServers.get().redis().stop();
        try {
            visits.send("down.example/");
            assertThat(visits.total("down.example/")).isEqualTo(2);
        } finally {
            SharedServers.get().redis().start();
        }
        awaitRedis();
        visits.send("down.example/");
        Patience.await("the right count").atMost(PROMISED).until(() -> visits.total("down.example/") == 3);
    }

    @Test
    void countsCarryOnWhenPartitionsAreAdded() throws ExecutionException, InterruptedException {
        Midnight.keepClear(ZoneId.of("Asia/Seoul"));
        List<Map<String, Object>> pages = IntStream.range(0, 20)
                .mapToObj(page -> visit("grow.example/" + page, "visitor", "ann"))
                .toList();
        visits.send(pages);
        try (Admin admin = Admin.create(KAFKA)) {
            admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(4)))
                    .all()
                    .get();
        }
        Patience.await("the new partition")
                .until(() -> tallyline.bean(EventLog.class).partitions(Stream.VISITS) == 4);
        visits.send(pages);
        assertThat(visits.top("site=grow.example&limit=99")).hasSize(20).allMatch(page -> page.endsWith(" 2"));
        assertThat(IntStream.range(0, 20).mapToLong(page -> visits.total("grow.example/" + page)))
                .containsOnly(2L);
        assertThat(visits.get("?site=grow.example").path("visitorsToday").asInt())
                .isEqualTo(1);
        IntStream.range(0, 10).forEach(page -> tallyline.api().delete("/v1/counts?url=grow.example/" + page));
        visits.settle();
        assertThat(visits.siteTotal("grow.example")).isEqualTo(20);
    }

    @Test
    void theLogHoldsNothingThatNamesAVisitor() {
        visits.send(List.of(visit(
                "private.example/",
                "ip",
                "203.0.113.77",
                "visitor",
                "ann@example.com",
                "referrer",
                "https://a.example/inbox/ann")));
        StringBuilder log = new StringBuilder();
        try (var consumer = new KafkaConsumer<>(KAFKA, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(part -> new TopicPartition(topic, part.partition()))
                    .toList());
            consumer.seekToBeginning(consumer.assignment());
            Patience.await("the visit").until(() -> {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> log.append(new String(record.value(), ISO_8859_1)));
                return log.indexOf("private.example") >= 0;
            });
        }
        assertThat(List.of("203.0.113.77", new String(new char[] {203, 0, 113, 77}), "ann@", "/inbox"))
                .noneMatch(secret -> log.indexOf(secret) >= 0);
    }

    @Test
    void aMalformedIntakeMessageHoldsUpNoOther() {
        long dead = tallyline.ledger("visits").outcome("dead");
        try (var producer = new KafkaProducer<>(KAFKA, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (String data :
                    List.of("{\"url\":\"example.com/intake\"}", "{\"url\":", "{\"url\":\"example.com/intake\"}")) {
                var _ = producer.send(new ProducerRecord<>(
                        tallyline.namespace() + ".intake",
                        0,
                        null,
                        ("{\"kind\":\"visit\",\"data\":" + data + "}").getBytes(UTF_8)));
            }
        }
        Patience.await("both visits").until(() -> visits.total("example.com/intake") == 2);
        assertThat(tallyline.awaitSettled("visits").outcome("dead")).isEqualTo(dead + 1);
    }

    private static long emptyRedis() {
        return redis(client -> client.getKeys().deleteByPattern(tallyline.namespace() + ":*"));
    }

    private static <T> T redis(Function<RedissonClient, T> command) {
        return tallyline.bean(Redis.class).call(command);
    }
}
