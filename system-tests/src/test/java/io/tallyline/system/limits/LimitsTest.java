package io.tallyline.system.limits;

import static io.tallyline.system.job.Jobs.json;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.servers.Ports;
import io.tallyline.system.TestTallyline;
import io.tallyline.system.job.Jobs;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each limit that the manual states, at its value and one past it. {@link LargeLimitsTest} has the slow ones. */
class LimitsTest {
    private static final int BODY = 8 << 20;
    private static final int VALUE = 256 << 10;
    private static final String JSON = "application/json";
    private static final String AUDIENCE = "/v1/campaigns/limits/audience";
    private static final String STEP = "{'name': 'a', 'type': 'external'}";
    private static final String VISIT = json("{'url': 'example.com'}");
    private static final String LOG_LINE = "203.0.113.7 - - [17/May/2024:10:05:03 +0000] \"GET / HTTP/1.1\" 200 5\n";

    @AutoClose
    static final CappedTallyline tallyline = new CappedTallyline();

    @BeforeAll
    static void createCampaign() {
        campaign("limits", "Hello").orFail();
    }

    @AfterEach
    void staysHealthy() {
        tallyline.assertHealthy();
    }

    static Stream<Arguments> shared() {
        return Stream.of(
                limit("a body", BODY, "8 MiB", n -> post("/v1/visits", padded(VISIT, n))),
                limit("a body of unknown length", BODY, "8 MiB", n -> chunked("/v1/visits", padded(VISIT, n))),
                limit("a controller's body", BODY, "8 MiB", n -> post(AUDIENCE, padded(json("{'userIds': [1]}"), n))),
                limit(
                        "a controller's body of unknown length",
                        BODY,
                        "8 MiB",
                        n -> chunked(AUDIENCE, padded(json("{'userIds': [1]}"), n))),
                limit(
                        "visits",
                        10_000,
                        "10,000",
                        n -> post("/v1/visits", list(n, i -> "{'url': 'example.com/" + i + "'}"))),
                limit("lines of NDJSON", 10_000, "10,000", n -> post("/v1/visits", (VISIT + "\n").repeat(n))),
                limit(
                        "lines of a log",
                        10_000,
                        "10,000",
                        n -> tallyline.send(
                                "POST", "/v1/visits/log?site=example.com", "text/plain", LOG_LINE.repeat(n))),
                limit("alerts", 10_000, "10,000", n -> post("/v1/alerts", list(n, _ -> "{'type': 'many'}"))),
                limit(
                        "Prometheus alerts",
                        10_000,
                        "10,000",
                        n -> post("/api/v2/alerts", list(n, _ -> "{'labels': {'alertname': 'many'}}"))),
                limit(
                        "JSON depth",
                        64,
                        "64 levels",
                        n -> job("'input': " + "[".repeat(n - 1) + "]".repeat(n - 1), STEP)));
    }

    static Stream<Arguments> visits() {
        ApiClient stranger = tallyline.process.anonymous();
        return Stream.of(
                limit("a URL", 8_192, "8,192", n -> post("/v1/visits", Map.of("url", url("x", n)))),
                limit("a URL of wide characters", 8_192, "8,192", n -> post("/v1/visits", Map.of("url", url("글", n)))),
                limit(
                        "a URL that is read",
                        8_192,
                        "8,192",
                        n -> tallyline.get("/v1/counts?url=" + ApiClient.escape(url("글", n)))),
                limit("a host", 253, "253", n -> post("/v1/visits", Map.of("url", "h".repeat(n - 4) + ".com"))),
                limit(
                        "minutes ahead",
                        5,
                        "5 minutes",
                        n -> post(
                                "/v1/visits",
                                json(
                                        "{'url': 'example.com', 'time': '%s'}",
                                        Instant.now().plusSeconds(60L * n - 1)))),
                limit(
                        "URLs read at once",
                        1_000,
                        "1,000",
                        n -> post("/v1/counts/many", json("{'urls': %s}", list(n, i -> "'example.com/" + i + "'")))),
                limit("top pages", 100_000, "limit", n -> tallyline.get("/v1/counts/top?limit=" + n)),
                limit(
                        "top pages without a key",
                        1_000,
                        "limit",
                        n -> stranger.get("/v1/counts/top?site=public.example&limit=" + n)));
    }

    static Stream<Arguments> jobs() {
        return Stream.of(
                limit(
                        "a job's name",
                        100,
                        "100",
                        n -> post("/v1/jobs", json("{'name': '%s', 'steps': [%s]}", "글".repeat(n), STEP))),
                limit("a job's input", VALUE, "256 KiB", n -> job("'input': " + text(n), STEP)),
                limit(
                        "a step's input",
                        VALUE,
                        "256 KiB",
                        n -> step("'type': 'worker', 'queue': 'q', 'input': " + text(n))),
                limit(
                        "steps in a chain",
                        10_000,
                        "10000",
                        n -> job(
                                "'input': 1",
                                IntStream.range(0, n).mapToObj(LimitsTest::link).collect(joining(",")))),
                limit(
                        "steps with their items",
                        10_000,
                        "10000",
                        n -> step("'type': 'external', 'forEach': " + list(n - 1, String::valueOf))),
                limit("retries", 100, "100", n -> step("'type': 'external', 'retries': " + n)),
                limit("days of delay", 366, "366", n -> step("'type': 'delay', 'duration': '" + n + "d'")),
                limit("a page of jobs", 1_000, "limit", n -> tallyline.get("/v1/jobs?limit=" + n)));
    }

    static Stream<Arguments> alertsAndPush() {
        int wrapping = json("{'aps':{'alert':{'title':'T','body':''}}}").length();
        return Stream.of(
                limit("an alert's type", 255, "255", n -> post("/v1/alerts", Map.of("type", "글".repeat(n)))),
                limit(
                        "days of silence",
                        366,
                        "year",
                        n -> post("/v1/silences", Map.of("type", "quiet", "duration", n + "d"))),
                limit("a campaign's id", 100, "100", n -> campaign("c".repeat(n), "Hello")),
                limit("a push message", 4_096, "4096", n -> campaign("large", "b".repeat(n - wrapping))),
                limit("a user id", 255, "255", n -> post(AUDIENCE, Map.of("userIds", List.of("u".repeat(n))))),
                limit(
                        "a user id in a CSV",
                        255,
                        "255",
                        n -> tallyline.send("POST", AUDIENCE, "text/csv", "id\n" + "v".repeat(n))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"shared", "visits", "jobs", "alertsAndPush"})
    void theMostIsTakenAndOneMoreIsRefusedWithItsCause(IntFunction<Reply> request, int most, String cause) {
        assertThat(request.apply(most).orFail().path("rejected")).isEmpty();

        Reply refusal = request.apply(most + 1);
        assertThat(refusal.status()).as(refusal.body()).isIn(400, 413);
        assertThat(refusal.problem()).contains(cause);
    }

    @Test
    void aStepsOutputPastTheLimitFailsItsJobWithTheCause() {
        var jobs = new Jobs(tallyline.process);
        List<JsonNode> ends = Stream.of(VALUE, VALUE + 1)
                .map(bytes -> {
                    String id = jobs.submit("{'name': 'output', 'steps': [%s]}", STEP);
                    jobs.report("{'jobId': '%s', 'step': 'a', 'status': 'succeeded', 'output': %s}", id, text(bytes));
                    return jobs.settled(id);
                })
                .toList();

        assertThat(ends.getFirst().at("/steps/0/output").asString()).hasSize(VALUE - 2);
        assertThat(ends.getLast().path("error").asString()).contains("256 KiB");
    }

    @Test
    void anAlertsTextsAndAPingsBodyAreShortenedAndNotRefused() {
        post("/v1/alerts", Map.of("type", "wordy", "target", "t".repeat(501), "message", "m".repeat(BODY - 1_000)))
                .orFail();
        Reply ping = post("/ping/" + TestTallyline.ADMIN_KEY + "/wordy-run?create=1", "o".repeat(BODY) + "the end");
        assertThat(ping.status()).as(ping.body()).isEqualTo(201);
        tallyline.process.awaitSettled("alerts");

        JsonNode alert = tallyline.get("/v1/alerts?type=wordy").orFail().at("/alerts/0");
        assertThat(alert.path("target").asString()).hasSizeBetween(100, 500);
        assertThat(alert.path("message").asString()).hasSizeBetween(100, 10_000);
        assertThat(tallyline
                        .get("/v1/monitors/wordy-run/runs")
                        .orFail()
                        .at("/runs/0/output")
                        .asString())
                .hasSizeLessThanOrEqualTo(10_000)
                .endsWith("the end");
    }

    /** Within 8 MiB, but with as many values as that can hold, each of which becomes an object many times its size. */
    @Test
    void bodiesOfTinyValuesThatComeAtOnceDoNotFillTheHeap() {
        String values = "[" + "{},".repeat(BODY / 3 - 100) + "{}]";
        String job = json("{'name': 'tiny', 'input': %s, 'steps': [%s]}", values, STEP);

        assertThat(Stream.of(job, job).gather(Gatherers.mapConcurrent(2, body -> post("/v1/jobs", body))))
                .allSatisfy(reply -> assertThat(reply.problem()).contains("400", "256 KiB"));
    }

    @Test
    void aNumberPastAnyRangeCostsOnlyItsOwnEvent() {
        String job = "{'name': 'number', 'input': [%s], 'steps': [" + STEP + "]}\n";
        JsonNode receipt =
                post("/v1/jobs", json(job + job, "1e9999999999", "1e999")).orFail();

        assertThat(receipt.path("accepted").asInt()).isEqualTo(1);
        assertThat(receipt.at("/rejected/0/detail").asString()).isEqualTo("input: is too large a number");
    }

    @Test
    void aCsvPastOneGibIsRefusedBeforeItIsSent() throws IOException {
        try (var socket = new Socket(InetAddress.ofLiteral(Ports.LOOPBACK), tallyline.process.port())) {
            socket.setSoTimeout(10_000);
            String head = """
                    POST %s HTTP/1.1
                    Host: localhost
                    Authorization: Bearer %s
                    Content-Type: text/csv
                    Content-Length: %d

                    """.formatted(AUDIENCE, TestTallyline.ADMIN_KEY, (1L << 30) + 1);
            socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(US_ASCII));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine())
                    .startsWith("HTTP/1.1 413");
        }
    }

    private static Arguments limit(String what, int most, String cause, IntFunction<Reply> request) {
        return arguments(named(what, request), most, cause);
    }

    private static Reply post(String path, Object body) {
        return tallyline.post(path, body);
    }

    private static Reply chunked(String path, String body) {
        var stream = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8)));
        return tallyline.process.api().send(tallyline.request(path, JSON).POST(stream));
    }

    private static Reply job(String field, String steps) {
        return post("/v1/jobs", json("{'name': 'limits', %s, 'steps': [%s]}", field, steps));
    }

    private static Reply step(String fields) {
        return job("'input': 1", "{'name': 'a', " + fields + "}");
    }

    private static String link(int i) {
        return "{'name': 's%d', 'type': 'external', 'after': [%s]}".formatted(i, i == 0 ? "" : "'s" + (i - 1) + "'");
    }

    private static Reply campaign(String id, String body) {
        return tallyline.send(
                "PUT", "/v1/campaigns/" + id, JSON, Map.of("title", "T", "body", body, "provider", "log"));
    }

    private static String list(int size, IntFunction<String> item) {
        return json("%s", IntStream.range(0, size).mapToObj(item).collect(joining(",", "[", "]")));
    }

    private static String text(int bytesAsJson) {
        return "'" + "x".repeat(bytesAsJson - 2) + "'";
    }

    private static String padded(String body, int bytes) {
        return body + " ".repeat(bytes - body.length());
    }

    private static String url(String filling, int characters) {
        String start = "https://example.com/";
        return start + filling.repeat(characters - start.length());
    }
}
