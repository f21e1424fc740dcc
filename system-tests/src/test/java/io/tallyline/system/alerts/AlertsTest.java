package io.tallyline.system.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Ledger;
import io.tallyline.system.Midnight;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two copies share the partitions throughout. Each test has types of its own. */
class AlertsTest {
    @AutoClose
    static final Readers readers = new Readers();

    @AutoClose
    static final InProcessTallyline one =
            InProcessTallyline.start(settings("none", ""), Service.INGEST, Service.NOTIFIER);

    @AutoClose
    static final InProcessTallyline other = one.startCopy(Service.INGEST, Service.NOTIFIER);

    private final ApiClient api = one.api();

    private static String settings(String digest, String firstRule) {
        return """
                channels:
                  %s
                  chat: {kind: slack, url: '%s/chat'}
                alerts:
                  to: [ops]
                  digest: %s
                  heartbeat: {url: '%2$s/beat', every: 1s}
                  rules:
                    %s
                    - {type: product-sync, window: 2s}
                    - {type: 'burst-*', to: [chat]}
                    - {type: 'export-*', held-by: [database]}
                """.formatted(readers.channel(), readers.server.url(), digest, firstRule);
    }

    @Test
    void fortyEightFailuresAndOneOtherGiveTwoNoticesAndASummary() {
        Ledger before = one.awaitSettled("alerts");
        List<Object> failures = new ArrayList<>(Collections.nCopies(47, alert("product-sync", "message", "timeout")));
        failures.add(alert("product-sync", "message", "disk full"));
        failures.add(Map.of("type", "invoice-export"));
        assertThat(api.post("/v1/alerts", failures).orFail().get("accepted").asInt())
                .isEqualTo(49);

        assertThat(readers.awaitKinds(2, "product-sync")).containsExactly("failure 0", "summary 47");
        assertThat(readers.awaitKinds(1, "invoice-export")).containsExactly("failure 0");
        assertThat(readers.notices("product-sync").getLast().get("text").asString())
                .contains("46× timeout", "1× disk full");
        Ledger after = one.awaitSettled("alerts");
        assertThat(after.accepted() - before.accepted()).isEqualTo(49);
        assertThat(after.outcome("notified") - before.outcome("notified")).isEqualTo(2);
        assertThat(after.outcome("suppressed") - before.outcome("suppressed")).isEqualTo(47);
    }

    @Test
    void twentyFirstFailuresThroughTwoCopiesGiveOneNotice() throws InterruptedException {
        List<Callable<JsonNode>> sends = IntStream.range(0, 40)
                .<Callable<JsonNode>>mapToObj(i -> () -> (i % 3 == 0 ? one : other)
                        .api()
                        .post("/v1/alerts", alert("race", "id", i % 20))
                        .orFail())
                .toList();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            threads.invokeAll(sends);
        }
        JsonNode alert = listed("race").getFirst();
        assertThat(alert.get("failures").asInt()).as("each id once").isEqualTo(20);
        assertThat(alert.get("suppressed").asInt()).isEqualTo(19);
        assertThat(readers.awaitKinds(1, "race")).containsExactly("failure 0");
    }

    @Test
    void aChannelThatAnswers429GetsFailureThenRecoveryOnceItHeals() {
        AtomicBoolean healed = new AtomicBoolean();
        readers.server.answerWith(call -> call.body().contains("throttled") && !healed.getAndSet(true)
                ? Answer.status(429).withHeader("Retry-After", "1")
                : Answer.status(200));
        api.post("/v1/alerts", List.of(Map.of("type", "throttled"), alert("throttled", "status", "ok")));
        List<JsonNode> calls = readers.await(3, "throttled");
        assertThat(calls).map(call -> call.get("kind").asString()).containsExactly("failure", "failure", "recovery");
        assertThat(calls.get(1)).as("the retry of the refused call").isEqualTo(calls.get(0));
        Patience.await("both to be listed as delivered")
                .untilAsserted(() -> assertThat(
                                api.get("/v1/notices?type=throttled").orFail().findValuesAsString("state"))
                        .containsExactly("delivered", "delivered"));
    }

    @Test
    void aSilenceHoldsFailuresButNoRecovery() {
        api.post("/v1/alerts", Map.of("type", "quiet-told"));
        String id = other.api()
                .post("/v1/silences", Map.of("type", "quiet-*", "duration", "1h"))
                .orFail()
                .get("id")
                .asString();
        api.post("/v1/alerts", Collections.nCopies(3, Map.of("type", "quiet-held")));
        api.post("/v1/alerts", alert("quiet-told", "status", "ok"));

        assertThat(readers.awaitKinds(2, "quiet-")).containsExactly("failure 0", "recovery 0");
        assertThat(listed("quiet-held").getFirst().get("suppressed").asInt()).isEqualTo(3);
        assertThat(api.get("/v1/silences").body()).contains(id);
        assertThat(api.delete("/v1/silences/" + id).status()).isEqualTo(204);
        assertThat(readers.awaitKinds(1, "quiet-held")).containsExactly("failure 2");
        assertThat(api.delete("/v1/silences/" + id).status()).isEqualTo(404);
        assertThat(api.post("/v1/silences", Map.of("type", "for-ever")).status())
                .isEqualTo(400);
    }

    @Test
    void anOperatorAcknowledgesAndResolves() {
        String path = "/v1/alerts/" + ApiClient.escape("job:a/b");
        assertThat(api.post(path + "/acknowledge").status()).isEqualTo(404);
        api.post("/v1/alerts", alert("job:a/b", "target", "서버 1"));
        assertThat(api.post(path + "/acknowledge?target=" + ApiClient.escape("서버 1"))
                        .status())
                .isEqualTo(202);
        assertThat(listed("job:*").getFirst().get("acknowledged").asBoolean()).isTrue();
        assertThat(api.post(path + "/resolve").status()).isEqualTo(202);
        assertThat(api.post(path + "/acknowledge").status()).isEqualTo(409);
        assertThat(readers.awaitKinds(2, "job:a/b")).containsExactly("failure 0", "recovery 0");
    }

    @Test
    void aCauseHoldsBackTypesInEveryPartition() {
        List<Object> failures = new ArrayList<>(types("export-", 9));
        failures.add(Map.of("type", "database"));
        api.post("/v1/alerts", failures);
        readers.await(1, "database");
        Patience.await("the exports to stay held")
                .during(Duration.ofSeconds(3))
                .until(() -> readers.notices("export-").isEmpty());
        api.post("/v1/alerts", alert("database", "status", "ok"));
        assertThat(readers.awaitKinds(9, "export-")).containsOnly("failure 0").hasSize(9);
    }

    @Test
    void fortyTypesReachAChatInAFewMessages() {
        api.post("/v1/alerts", types("burst-", 40));
        List<String> names =
                types("burst-", 40).stream().map(each -> each.get("type") + " ").toList();
        Patience.await("all forty names")
                .untilAsserted(() -> assertThat(chat("burst-")).contains(names));
        assertThat(readers.server.calls(call -> call.body().contains("burst-"))).hasSizeLessThan(6);
    }

    @Test
    void alertsAreListedInPagesAndOverlongTextIsShortened() {
        String longName = "가".repeat(600);
        List<Object> failures = List.of(
                alert("page_1", "target", longName + "1"),
                alert("page_1", "target", longName + "2"),
                alert("page_1", "message", "🔥".repeat(50_000)),
                alert("page_2", "status", "ok"),
                alert("page_2 ", "target", "a"),
                Map.of("type", "page-3"));
        assertThat(api.post("/v1/alerts", failures).orFail().get("rejected")).isEmpty();
        List<JsonNode> all = listed("page_*");
        assertThat(all).hasSize(5);

        List<JsonNode> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    api.get("/v1/alerts?type=page_*&limit=2&cursor=" + cursor).orFail();
            page.get("alerts").forEach(paged::add);
            cursor = page.get("next").stringValue(null);
        }
        assertThat(paged).isEqualTo(all);
        assertThat(api.get("/v1/alerts?type=page_*&state=ok").orFail().findValuesAsString("type"))
                .containsExactly("page_2");
    }

    @Test
    void aChangedFileReroutesAndBringsOneDigestFromTwoCopies() {
        Midnight.keepClear(ZoneOffset.UTC);
        String now = LocalTime.now(ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("HH:mm:ss"));
        one.rewriteSettings(settings(now, "- {type: moved, to: [chat]}"));
        assertThat(readers.await(1, "tallyline:digest").getFirst().get("text").asString())
                .contains("Healthy: ");
        Patience.await("no second digest")
                .during(Duration.ofSeconds(3))
                .until(() -> readers.notices("tallyline:digest").size() == 1);
        api.post("/v1/alerts", Map.of("type", "moved"));
        Patience.await("the new route").until(() -> chat("moved failed").contains("moved"));
    }

    @Test
    void theHeartbeatGoesOut() {
        assertThat(readers.server.awaitCalls(2, call -> call.path().equals("/beat")))
                .allMatch(call -> call.method().equals("GET"));
    }

    private List<JsonNode> listed(String type) {
        one.awaitSettled("alerts");
        return api.get("/v1/alerts?type=" + type)
                .orFail()
                .get("alerts")
                .valueStream()
                .toList();
    }

    private static String chat(String containing) {
        return readers
                .server
                .calls(call -> call.path().equals("/chat") && call.body().contains(containing))
                .stream()
                .map(Call::body)
                .collect(Collectors.joining());
    }

    private static List<Map<String, String>> types(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Map.of("type", prefix + i))
                .toList();
    }

    private static Map<String, Object> alert(String type, String field, Object value) {
        return Map.of("type", type, field, value);
    }
}
