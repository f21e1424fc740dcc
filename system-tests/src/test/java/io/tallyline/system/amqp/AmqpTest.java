package io.tallyline.system.amqp;

import static io.tallyline.system.Patience.await;
import static io.tallyline.system.job.Jobs.json;
import static io.tallyline.system.job.Jobs.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import io.tallyline.servers.LocalRabbit;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import io.tallyline.system.job.Jobs;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Tallyline speaks AMQP 1.0, and the other side is an ordinary 0-9-1 client. */
class AmqpTest {
    private static final String INTAKE = "tallyline.intake";
    private static final String JOB =
            "{'name': 'mix', 'input': {'track': '노래'}, 'steps': [{'name': 'mix', 'type': 'amqp', 'public': true, %s}]}";

    private static LocalRabbit rabbit;
    private static InProcessTallyline tallyline;
    private static Channel channel;

    private final Jobs jobs = new Jobs(tallyline);

    /** Tallyline starts first, and so shows that it needs no broker to start. */
    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        assumeTrue(LocalRabbit.programs().isPresent(), "rabbitmq-server is not on the path");
        rabbit = new LocalRabbit(folder);
        tallyline = InProcessTallyline.start(
                """
                amqp: {host: 127.0.0.1, port: %d, username: %s, password: %s, virtual-host: %s, queues: [audio, missing]}
                """.formatted(rabbit.port, LocalRabbit.USER, LocalRabbit.PASSWORD, LocalRabbit.VIRTUAL_HOST));
        startBroker();
    }

    private static void startBroker() throws Exception {
        rabbit.start();
        var connection = connect();
        channel = connection.createChannel();
        channel.queueDeclare("audio", true, false, false, Map.of("x-queue-type", "quorum"));
        await("Tallyline to make and read its queue").ignoreExceptions().until(() -> {
            try (Channel probe = connection.createChannel()) {
                return probe.consumerCount(INTAKE) == 1;
            }
        });
    }

    @AfterAll
    static void stop() {
        if (tallyline != null) {
            tallyline.close();
        }
        if (rabbit != null) {
            rabbit.close();
        }
    }

    @Test
    void aReplyCompletesTheStepOnce() throws IOException {
        String id = jobs.submit(JOB, "'queue': 'audio', 'body': {'title': '${input.track}'}");
        GetResponse step = take();
        assertThat(JsonMapper.shared().readTree(step.getBody())).isEqualTo(tree("{'title': '노래'}"));
        assertThat(step.getProps().getDeliveryMode()).isEqualTo(2);
        assertThat(Long.parseLong(step.getProps().getExpiration())).isBetween(3_000_000L, 3_600_000L);

        reply(step, Map.of("progress", 40), "");
        await("progress").until(() -> jobs.get(id).at("/steps/0/progress").asInt(0) == 40);
        reply(step, Map.of(), "{'status': 'failed is just a word here'}");
        reply(step, Map.of(), "{'again': true}");
        assertThat(jobs.awaitEnd(id, "succeeded").at("/result/mix"))
                .isEqualTo(tree("{'status': 'failed is just a word here'}"));
    }

    @Test
    void anErrorIsRetriedAndAnOldAttemptsReplyIsIgnored() throws IOException {
        String id = jobs.submit(JOB, "'queue': 'audio', 'retries': 5, 'backoff': '10ms'");
        GetResponse first = take();
        reply(first, Map.of("error", "disk full"), "");
        GetResponse second = take();
        assertThat(second.getProps().getHeaders().get("idempotency-key"))
                .isEqualTo(first.getProps().getHeaders().get("idempotency-key"));
        reply(first, Map.of(), "late");
        reply(second, Map.of("error", "no such track", "retryable", false), "");

        JsonNode step = jobs.awaitEnd(id, "failed").at("/steps/0");
        assertThat(step.path("error").asString()).isEqualTo("no such track");
        assertThat(step.path("attempts").asInt()).isEqualTo(2);
    }

    @Test
    void aQueueThatIsMissingOrNotAllowedIsNamed() {
        String missing = jobs.submit(JOB, "'queue': 'missing'");
        String forbidden = jobs.submit(JOB, "'queue': '" + INTAKE + "'");
        assertThat(jobs.awaitEnd(missing, "failed").at("/steps/0/error").asString())
                .contains("no queue 'missing'");
        assertThat(jobs.awaitEnd(forbidden, "failed").at("/steps/0/error").asString())
                .contains("amqp.queues");
    }

    @Test
    void aReplyThatBelongsToNoStepIsSetAside() throws IOException {
        channel.basicPublish(
                "",
                "tallyline.replies",
                new BasicProperties.Builder().correlationId("1.2.3.4").build(),
                "stray".getBytes(UTF_8));
        await("the reply")
                .untilAsserted(() -> assertThat(
                                tallyline.api().get("/v1/set-aside/jobs").body())
                        .contains("correlation-id", "stray"));
    }

    @Test
    void theIntakeTakesEveryKindDropsARedeliveryAndSetsABadMessageAside() throws IOException {
        String visit = "{'kind': 'visit', 'data': {'url': 'example.com/queued'}}";
        publish("m1", visit);
        publish("m1", visit);
        publish("m2", "{'kind': 'visit', 'data': {");
        publish(null, visit);
        publish("m3", "{'kind': 'alert', 'data': {'type': 'from-queue'}}");
        publish(
                "m4",
                "{'kind': 'job', 'data': {'name': 'q', 'ref': 'r1', 'steps': [{'name': 'a', 'type': 'external'}]}}");
        publish("m5", "{'kind': 'step-report', 'data': {'jobRef': 'r1', 'step': 'a', 'status': 'succeeded'}}");

        await("the job")
                .until(() -> tallyline.api().get("/v1/jobs?ref=r1").body().contains("succeeded"));
        await("the alert").until(() -> tallyline.api().get("/v1/alerts").body().contains("from-queue"));
        await("the visits")
                .untilAsserted(() -> assertThat(tallyline.ledger("visits").outcomes())
                        .containsAllEntriesOf(Map.of("counted", 2L, "duplicate", 1L, "dead", 1L)));
    }

    @Test
    void anOutageOfTheBrokerCostsNoAttempt() throws Exception {
        String before = jobs.submit(JOB, "'queue': 'audio'");
        reply(take(), Map.of(), "1");
        jobs.awaitEnd(before, "succeeded");
        rabbit.kill();
        String id = jobs.submit(JOB, "'queue': 'audio'");
        assertThat(jobs.settled(id).at("/steps/0/status").asString()).isEqualTo("queued");
        startBroker();

        // The kill may have lost the broker's record of an earlier acknowledgement.
        GetResponse step =
                await("the step").until(AmqpTest::take, found -> new String(found.getBody(), UTF_8).contains(id));
        reply(step, Map.of(), "plain text");
        JsonNode job = jobs.awaitEnd(id, "succeeded");
        assertThat(job.at("/result/mix").asString()).isEqualTo("plain text");
        assertThat(job.at("/steps/0/attempts").asInt()).isEqualTo(1);
    }

    private static GetResponse take() {
        return await("a step").until(() -> channel.basicGet("audio", true), Objects::nonNull);
    }

    private static void reply(GetResponse step, Map<String, Object> headers, String body) throws IOException {
        BasicProperties properties = new BasicProperties.Builder()
                .correlationId(step.getProps().getCorrelationId())
                .headers(headers)
                .build();
        channel.basicPublish(
                "", step.getProps().getReplyTo(), properties, json(body).getBytes(UTF_8));
    }

    private static void publish(String messageId, String body) throws IOException {
        channel.basicPublish(
                "",
                INTAKE,
                new BasicProperties.Builder().messageId(messageId).build(),
                json(body).getBytes(UTF_8));
    }

    /** An ordinary AMQP 0-9-1 connection, once the server takes one. */
    private static Connection connect() throws GeneralSecurityException, URISyntaxException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri(rabbit.uri());
        factory.setAutomaticRecoveryEnabled(false);
        return Patience.await("RabbitMQ")
                .pollInterval(Duration.ofMillis(250))
                .failFast("RabbitMQ ended", () -> !rabbit.isRunning())
                .ignoreExceptions()
                .until(factory::newConnection, Connection::isOpen);
    }
}
