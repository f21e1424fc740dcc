package io.tallyline.system.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.SharedServers;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** An upstream producer that knows only the topic's name and the JSON. */
class IntakeTopicTest {
    static final Map<String, Object> KAFKA =
            Map.of("bootstrap.servers", SharedServers.get().kafkaAddress(), "max.request.size", 16 << 20);

    @AutoClose
    static final InProcessTallyline TALLYLINE = InProcessTallyline.start("");

    @AutoClose
    static final Producer<String, String> PRODUCER =
            new KafkaProducer<>(KAFKA, new StringSerializer(), new StringSerializer());

    @Test
    void aMalformedMessageIsSetAsideWithoutItsAddressAndCanBeCorrected() {
        publish(
                "same",
                visit("/between"),
                "{\"kind\": \"visit\", \"data\": {\"ulr\": \"example.com/between\", \"ip\": \"203.0.113.7\"}}",
                visit("/between"));

        awaitTotal("/between", 2);
        JsonNode setAside = Patience.await("the bad message")
                .until(
                        () -> TALLYLINE
                                .api()
                                .get("/v1/set-aside/visits")
                                .orFail()
                                .path("events"),
                        events -> !events.isEmpty());
        assertThat(setAside).hasSize(1);
        assertThat(setAside.get(0).path("reason").asString())
                .isEqualTo("data.ulr: unknown field; did you mean \"url\"?");
        assertThat(setAside.get(0).path("message").asString())
                .contains("example.com/between")
                .doesNotContain("203.0.113.7");
        assertThat(TALLYLINE.awaitSettled("visits").outcome("dead")).isEqualTo(1);
        Patience.await("the alert")
                .until(() -> TALLYLINE.api().get("/v1/alerts").body().contains("tallyline:set-aside"));

        assertThat(TALLYLINE
                        .api()
                        .post("/v1/set-aside/visits/" + setAside.get(0).path("id") + "/replay", visit("/between"))
                        .status())
                .isEqualTo(202);
        awaitTotal("/between", 3);
    }

    @Test
    void aMessageOfEightMibIsTakenAndALargerOneIsSetAsideWithTheCause() {
        String message = "{\"kind\": \"alert\", \"data\": {\"type\": \"large\"}}";
        String largest = message + " ".repeat((8 << 20) - message.length());

        publish("same", largest, largest + " ");

        Patience.await("the larger message")
                .until(() -> TALLYLINE.awaitSettled("alerts").outcome("dead") == 1);
        assertThat(TALLYLINE
                        .api()
                        .get("/v1/set-aside/alerts")
                        .orFail()
                        .at("/events/0/reason")
                        .asString())
                .contains("8 MiB");
        assertThat(TALLYLINE
                        .api()
                        .get("/v1/alerts?type=large")
                        .orFail()
                        .at("/alerts/0/failures")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void allFourKindsTakeEffectOnceEvenIfTheWholeTopicIsReadAgain() throws Exception {
        IntStream.range(0, 30)
                .forEach(i -> publish(
                        "key" + i, visit("/again"), "{\"kind\": \"alert\", \"data\": {\"type\": \"from-kafka\"}}"));
        publish(
                "a",
                "{\"kind\": \"step-report\", \"data\": {\"jobRef\": 17, \"step\": \"only\", \"status\": \"succeeded\"}}");
        publish("b", job("\"ref\": 17, \"name\": \"named\""), job("\"name\": \"nameless\""));
        awaitTotal("/again", 30);
        Patience.await("the job")
                .until(() -> jobs("named").path(0).path("status").asString("").equals("succeeded")
                        && jobs("nameless").size() == 1);
        Patience.await("the failures").until(() -> failures() == 30);

        TALLYLINE.stop();
        try (Admin admin = Admin.create(KAFKA)) {
            Patience.await("the group to be empty")
                    .ignoreExceptions()
                    .untilAsserted(() ->
                            admin.deleteConsumerGroups(List.of(topic())).all().get());
        }
        TALLYLINE.start();

        for (Map.Entry<String, Integer> repeats :
                Map.of("visits", 30, "alerts", 30, "jobs", 3).entrySet()) {
            Patience.await("the repeats")
                    .until(() -> TALLYLINE.awaitSettled(repeats.getKey()).outcome("duplicate") >= repeats.getValue());
        }
        awaitTotal("/again", 30);
        assertThat(failures()).isEqualTo(30);
        assertThat(jobs("nameless")).hasSize(1);
    }

    private static String topic() {
        return TALLYLINE.namespace() + ".intake";
    }

    private static void publish(String key, String... messages) {
        Arrays.stream(messages)
                .map(message -> PRODUCER.send(new ProducerRecord<>(topic(), key, message)))
                .toList()
                .forEach(sent -> assertThat(sent).succeedsWithin(Duration.ofMinutes(1)));
    }

    private static String visit(String path) {
        return "{\"kind\": \"visit\", \"data\": {\"url\": \"https://example.com" + path + "\"}}";
    }

    private static String job(String fields) {
        return "{\"kind\": \"job\", \"data\": {" + fields
                + ", \"steps\": [{\"name\": \"only\", \"type\": \"external\"}]}}";
    }

    private static JsonNode jobs(String name) {
        return TALLYLINE.api().get("/v1/jobs?name=" + name).orFail().path("jobs");
    }

    private static long failures() {
        return TALLYLINE
                .api()
                .get("/v1/alerts")
                .orFail()
                .path("alerts")
                .valueStream()
                .filter(alert -> alert.path("type").asString().equals("from-kafka"))
                .mapToLong(alert -> alert.path("failures").asLong())
                .sum();
    }

    private static void awaitTotal(String path, long total) {
        Patience.await("the count of " + path)
                .untilAsserted(() -> assertThat(TALLYLINE
                                .api()
                                .get("/v1/counts?url=example.com" + path)
                                .orFail()
                                .path("total")
                                .asLong())
                        .isEqualTo(total));
    }
}
