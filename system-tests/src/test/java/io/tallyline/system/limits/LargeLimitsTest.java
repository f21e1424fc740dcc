package io.tallyline.system.limits;

import static io.tallyline.system.job.Jobs.json;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.Reply;
import io.tallyline.system.job.Jobs;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The limits that take a while to reach. */
@Tag("long")
class LargeLimitsTest {
    private static final int ROW_BYTES = 4_096;
    private static final int ROWS = (1 << 30) / ROW_BYTES;

    @AutoClose
    static final CappedTallyline tallyline = new CappedTallyline();

    @AfterEach
    void staysHealthy() {
        tallyline.assertHealthy();
    }

    @Test
    void aCsvOfOneGibIsStreamedAndOneByteMoreAddsNobody() {
        String path = "/v1/campaigns/large";
        tallyline
                .send("PUT", path, "application/json", Map.of("title", "T", "body", "B", "provider", "log"))
                .orFail();

        Reply refusal = upload(path, "\n");
        assertThat(refusal.problem()).contains("413", "1 GiB");
        assertThat(tallyline.get(path).orFail().path("audience").asInt()).isZero();

        assertThat(upload(path, "").orFail().path("audience").asInt()).isEqualTo(ROWS - 1);
    }

    @Test
    void aRequestHoldsTenThousandJobsOrReports() {
        assertBatchLimit(
                "/v1/jobs", i -> "{'name': 'many', 'ref': 'r" + i + "', 'steps': [{'name': 'a', 'type': 'external'}]}");
        assertBatchLimit("/v1/step-reports", i -> "{'jobRef': 'r" + i + "', 'step': 'a', 'status': 'succeeded'}");
    }

    @Test
    void aStepIsGivenEightMibAndNoMore() {
        var jobs = new Jobs(tallyline.process);
        String job =
                "{'name': 'given', 'input': '%s', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'given', 'input': [%s 0]}]}";
        String input = "x".repeat(255 << 10);

        jobs.submit(job, input, "'${input}',".repeat(32));
        assertThat(jobs.claimOne("given").path("input")).hasSize(33);

        String tooMuch = jobs.submit(job, input, "'${input}',".repeat(33));
        tallyline.process.awaitSettled("jobs");
        assertThat(jobs.claim("given", "{'max': 1, 'wait': '1s'}")).isEmpty();
        assertThat(jobs.settled(tooMuch).path("error").asString()).contains("8 MiB");
    }

    @Test
    void targetsPastAHundredThousandAreCountedTogether() {
        for (int first = 0; first < 100_000; first += 10_000) {
            int offset = first;
            tallyline
                    .post("/v1/alerts", lines(10_000, i -> "{'type': 'wide', 'target': 't" + (offset + i) + "'}"))
                    .orFail();
        }
        tallyline
                .post("/v1/alerts", lines(2, i -> "{'type': 'wide', 'target': 'late" + i + "'}"))
                .orFail();
        tallyline.process.awaitSettled("alerts");

        List<String> targets = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    tallyline.get("/v1/alerts?type=wide&limit=10000" + cursor).orFail();
            page.path("alerts")
                    .forEach(alert -> targets.add(alert.path("target").asString()));
            cursor = page.hasNonNull("next") ? "&cursor=" + page.path("next").asString() : null;
        }
        assertThat(targets.size()).isEqualTo(100_001);
        assertThat(targets.stream().filter(target -> !target.startsWith("t"))).containsExactly("(other targets)");
    }

    @Test
    void thereAreAThousandSilencesAtATime() {
        IntFunction<Reply> silence = i -> tallyline.post("/v1/silences", Map.of("type", "s" + i, "duration", "1h"));
        IntStream.range(0, 1_000)
                .boxed()
                .gather(Gatherers.mapConcurrent(100, silence::apply))
                .forEach(Reply::orFail);

        assertThat(silence.apply(1_000).problem()).contains("409", "1000 silences");
    }

    private static void assertBatchLimit(String path, IntFunction<String> event) {
        assertThat(tallyline.post(path, lines(10_001, event)).problem()).contains("413", "10,000");
        assertThat(tallyline
                        .post(path, lines(10_000, event))
                        .orFail()
                        .path("accepted")
                        .asInt())
                .isEqualTo(10_000);
    }

    private static String lines(int count, IntFunction<String> line) {
        return json("%s", IntStream.range(0, count).mapToObj(line).collect(joining("\n")));
    }

    /** Exactly 1 GiB and then the tail, with no length announced, so that the server has to count. */
    private static Reply upload(String campaign, String tail) {
        Iterable<byte[]> rows = () -> IntStream.range(0, ROWS)
                .mapToObj(number -> number == ROWS - 1 ? row(number) + tail : row(number))
                .map(row -> row.getBytes(US_ASCII))
                .iterator();
        return tallyline
                .process
                .api()
                .send(tallyline
                        .request(campaign + "/audience?column=id", "text/csv")
                        .timeout(Duration.ofMinutes(5))
                        .POST(BodyPublishers.ofByteArrays(rows)));
    }

    private static String row(int number) {
        String id = number == 0 ? "id," : "user-" + number + ",";
        return id + "n".repeat(ROW_BYTES - id.length() - 1) + "\n";
    }
}
