package io.tallyline.system.console;

import static io.tallyline.system.TestTallyline.ADMIN_KEY;
import static io.tallyline.system.console.Chromium.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.service.log.IntakeTopic;
import io.tallyline.system.Cli;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The console in Chromium, on the demo's data. Whatever a user can name is named in markup here. */
class ConsoleTest {
    private static final String MARKUP = "<img id=planted src=x>";
    private static final String READ_KEY = "a-key-that-may-only-read-0123456789";
    private static final String DIALOG = "//dialog";

    @AutoClose
    static Chromium browser;

    @AutoClose
    static InProcessTallyline tallyline;

    @BeforeAll
    static void start() {
        browser = new Chromium();
        tallyline = InProcessTallyline.start("keys: [{name: viewer, key: " + READ_KEY + ", scopes: [read]}]");
        Cli.Result demo = tallyline.run("demo", "--seconds", "0", "--json");
        assertThat(demo.err()).contains("1 of 2 jobs succeeded");
        assertThat(JsonMapper.shared()
                        .readTree(demo.out())
                        .path("jobsSucceeded")
                        .asInt())
                .isEqualTo(1);
        open("");
        signIn(ADMIN_KEY);
    }

    @AfterEach
    void nothingWasInjectedBlockedOrThrown() {
        assertThat(browser.evaluate("document.getElementById('planted')").isNull())
                .isTrue();
        assertThat(browser.faults()).isEmpty();
    }

    @Test
    void dataNeedsAKeyAndActionsNeedTheirScope() {
        open("alerts");
        browser.click("", "Sign out");
        browser.type("key", "wrong" + ENTER);
        browser.awaitText("This key is not known.");
        assertThat(browser.text()).doesNotContain("demo-product-sync");
        browser.click("", "API reference");
        browser.click("", "Overview");

        signIn(READ_KEY);
        open("alerts");
        browser.click(row("demo-product-sync"), "Resolve");
        browser.awaitText("lacks the scope admin");
        browser.click("", "Sign out");
        signIn(ADMIN_KEY);
    }

    @Test
    void onlyTheConsolesOwnFilesAreServed() {
        ApiClient anyone = tallyline.anonymous();
        assertThat(anyone.get("/").header("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "require-trusted-types-for 'script'")
                .doesNotContain("unsafe");
        String etag = anyone.get("/console/main.js").header("ETag").orElseThrow();
        assertThat(anyone.send(anyone.request("/console/main.js").header("If-None-Match", etag))
                        .status())
                .isEqualTo(304);
        assertThat(List.of("/console/none.js", "/console/../openapi/common.yaml", "/console/%2e%2e/Console.class"))
                .allSatisfy(path -> assertThat(anyone.get(path).status()).isEqualTo(404));
    }

    @Test
    void anEventThatWasSetAsideIsCorrectedAndReplayed() {
        String message = "{\"kind\": \"" + MARKUP + "\"}";
        tallyline.bean(IntakeTopic.class).publish(message.getBytes(StandardCharsets.UTF_8), "console-test");
        open("overview");
        browser.awaitText("Kafka up", "counted", "are failing");
        browser.click("", "Show the event");
        browser.awaitText(message);

        browser.click("", "Replay");
        browser.type("corrected", "{\"kind\": \"visit\", \"data\": {\"url\": \"example.com/replayed\"}}");
        browser.click(DIALOG, "Replay");
        Patience.await("the visit")
                .until(() -> tallyline
                                .api()
                                .get("/v1/counts?url=example.com/replayed")
                                .orFail()
                                .path("total")
                                .asInt()
                        == 1);
    }

    @Test
    void aPageIsFoundAndCharted() {
        tallyline
                .api()
                .post("/v1/visits", Map.of("url", "demo.example.com/odd" + MARKUP))
                .orFail();
        tallyline.awaitSettled("visits");
        open("visits");
        browser.awaitText("/albums/night-drive", "google.com", "/v1/visits/script.js");
        assertThat(browser.evaluate("document.querySelectorAll('.chart .column').length")
                        .asInt())
                .isEqualTo(30);

        browser.type("search", "planted");
        browser.click("", "/odd" + MARKUP);
        browser.click("", "7 days");
        Patience.await("a week of one page")
                .untilAsserted(() -> assertThat(browser.evaluate(
                                        "document.querySelectorAll('.chart .column').length + ' ' + document.querySelector('.stats dd')?.textContent")
                                .asString())
                        .isEqualTo("7 1"));
    }

    @Test
    void aJobIsFollowedRetriedAndCancelled() {
        String id = tallyline
                .api()
                .post(
                        "/v1/jobs",
                        Map.of(
                                "name",
                                MARKUP,
                                "input",
                                List.of(9007199254740993L, new BigDecimal("0.12345678901234567891")),
                                "steps",
                                List.of(Map.of("name", MARKUP, "type", "external"))))
                .orFail()
                .path("id")
                .asString();
        open("jobs?status=queued");
        browser.click("", MARKUP);
        browser.awaitText("0 of 1", "9007199254740993", "0.12345678901234567891");

        tallyline
                .api()
                .post("/v1/step-reports", Map.of("jobId", id, "step", MARKUP, "status", "failed", "error", MARKUP))
                .orFail();
        browser.awaitText(MARKUP + " failed. " + MARKUP);
        browser.press("//*[@role='button']", ENTER);
        browser.awaitText("Attempt 1");
        browser.click(DIALOG, "Close");

        browser.click("", "Retry");
        browser.click("", "Cancel job");
        browser.click(DIALOG, "Cancel job");
        browser.awaitText("cancelled");
    }

    @Test
    void resolvingAnAlertWithoutATargetLeavesThoseWithOne() {
        ApiClient api = tallyline.api();
        api.post(
                        "/v1/alerts",
                        List.of(
                                Map.of("type", "twins", "message", "Untargeted"),
                                Map.of("type", "twins", "target", "db-1")))
                .orFail();
        open("alerts");

        browser.click("//tr[.//strong[text()='twins'] and contains(., 'Untargeted')]", "Resolve");

        Patience.await("one failing twin")
                .untilAsserted(() -> assertThat(api.get("/v1/alerts?state=failing&type=twins")
                                .orFail()
                                .path("alerts"))
                        .map(alert -> alert.path("target").asString(""))
                        .containsExactly("db-1"));
    }

    @Test
    void anAlertIsAcknowledgedAndSilenced() {
        String type = "a/b " + MARKUP;
        tallyline
                .api()
                .post("/v1/alerts", Map.of("type", type, "target", MARKUP, "message", "Said " + MARKUP))
                .orFail();
        open("alerts");
        browser.awaitText("Said " + MARKUP, "demo-nightly-backup", "log: delivered");

        browser.click(row(type), "Acknowledge");
        browser.click(row(type), "Silence");
        browser.type("comment", "Because " + MARKUP + ENTER);
        browser.awaitText("acknowledged", "silenced", "Because " + MARKUP);
        browser.click(row("demo-royalty-report"), "Runs");
        browser.awaitText("rates.csv");
    }

    @Test
    void aCampaignGoesFromNothingToItsResults(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("users.csv"), "name,user\nA,1\nB,2\nB,2\nC," + MARKUP + "\n");
        open("campaigns");
        browser.click("", "New campaign");
        browser.type("id", "by-hand");
        browser.type("title", MARKUP);
        browser.type("provider", "log" + ENTER);

        browser.click("", "Upload a CSV");
        browser.press("//*[@name='file']", csv.toString());
        browser.type("column", "user" + ENTER);
        browser.awaitText("The audience is 3.", MARKUP);
        browser.click("", "Try on one user");
        browser.type("userId", MARKUP + ENTER);
        browser.click(DIALOG + "[.//*[text()='sent']]", "Close");

        browser.click("", "Send");
        browser.click(DIALOG, "Send");
        browser.awaitText("done", "Sent\n3");

        assertThat(browser.download("All as CSV", folder.resolve("results.csv"))
                        .lines()
                        .skip(1))
                .containsExactlyInAnyOrder("1,sent,", "2,sent,", MARKUP + ",sent,");
        assertThat(browser.download("Failures as CSV", folder.resolve("failed.csv"))
                        .lines())
                .singleElement()
                .asString()
                .endsWith("userId,outcome,reason");
    }

    @Test
    void aCampaignIsPausedResumedAndCancelled() {
        ApiClient api = tallyline.api();
        String path = "/v1/campaigns/slow";
        api.put(path, Map.of("title", "Hi", "body", "There", "provider", "log", "ratePerSecond", 5))
                .orFail();
        api.post(
                        path + "/audience",
                        Map.of("userIds", IntStream.range(0, 5_000).boxed().toList()))
                .orFail();
        api.post(path + "/send").orFail();
        open("campaigns/slow");

        browser.click("", "Pause");
        browser.awaitText("paused", "Resume");
        JsonNode paused = api.get(path).orFail();
        assertThat(paused.path("status").asString()).isEqualTo("paused");

        browser.click("", "Resume");
        browser.awaitText("sending");
        Patience.await("more users")
                .until(() -> api.get(path).orFail().path("sent").asInt()
                        > paused.path("sent").asInt());
        browser.click("", "Cancel campaign");
        browser.click(DIALOG, "Cancel campaign");
        browser.awaitText("cancelled", "Pending\n0");
    }

    @Test
    void theChartIsDownloadedAsItIsShown(@TempDir Path folder) throws IOException {
        Map<String, String> visit = Map.of("url", "old.example/a?b=1&c=2", "time", "2024-05-17T12:00:00Z");
        tallyline.api().post("/v1/visits", List.of(visit, visit)).orFail();
        tallyline.awaitSettled("visits");
        open("visits?site=old.example&from=2024-05-15&to=2024-05-18");
        browser.click("", "/a?b=1&c=2");
        browser.awaitText("https://old.example/a?b=1&c=2");

        assertThat(browser.download("Download CSV", folder.resolve("visits.csv"))
                        .lines()
                        .skip(1))
                .containsExactly("2024-05-15,0,0,0", "2024-05-16,0,0,0", "2024-05-17,2,0,0", "2024-05-18,0,0,0");
    }

    @Test
    void pagesKeepTheirFilterAndShowEachJobOnce() {
        List<String> refs = IntStream.range(0, 30).mapToObj(i -> "paged-" + i).toList();
        var steps = List.of(Map.of("name", "a", "type", "delay", "duration", "1ms"));
        tallyline
                .api()
                .post(
                        "/v1/jobs",
                        refs.stream()
                                .map(ref -> Map.of("name", "paged", "ref", ref, "steps", steps))
                                .toList())
                .orFail();
        tallyline.awaitSettled("jobs");

        open("jobs?name=paged");
        List<String> first = awaitRefs(25);
        browser.click("", "Next page");
        List<String> all = new ArrayList<>(awaitRefs(5));
        all.addAll(first);
        assertThat(all).containsExactlyInAnyOrderElementsOf(refs);
        assertThat(browser.text()).doesNotContain("Next page");

        browser.back();
        assertThat(awaitRefs(25)).isEqualTo(first);
        browser.click("", "Next page");
        browser.click("", "First page");
        assertThat(awaitRefs(25)).isEqualTo(first);
    }

    @Test
    void pagingKeepsTheReadersPlaceAndAnEmptyPageIsNoAllClear() {
        String notices = "//section[.//h2='Notices']";
        var failures = IntStream.range(0, 60)
                .mapToObj(i -> Map.of("type", "warehouse", "target", "host-" + i, "severity", "critical"));
        tallyline.api().post("/v1/alerts", failures.toList()).orFail();
        tallyline.awaitSettled("alerts");
        try {
            open("alerts");
            browser.click(notices, "Next page");
            browser.click(notices + "[.//a='First page']", "Next page");
            assertThat(browser.evaluate("scrollY").asDouble()).isPositive();

            browser.click("//section[.//h2='Failing now']", "Next page");
            assertThat(browser.evaluate("location.hash").asString()).contains("notices=", "failing=");
        } finally {
            tallyline.api().post("/v1/alerts/warehouse/resolve").orFail();
        }
        browser.awaitText("There are no more.");
        assertThat(browser.text()).doesNotContain("Nothing is failing");
    }

    @Test
    void everyPageFitsAPhone() {
        browser.resize(360, 740);
        Map.of(
                        "overview",
                        "counted",
                        "visits",
                        "google.com",
                        "jobs",
                        "demo-master-track",
                        "alerts",
                        "demo-nightly-backup",
                        "campaigns",
                        "demo-new-album",
                        "api",
                        "/v1/step-reports")
                .forEach((page, text) -> {
                    open(page);
                    browser.awaitText(text);
                    assertThat(browser.evaluate("document.documentElement.scrollWidth")
                                    .asInt())
                            .as(page)
                            .isLessThanOrEqualTo(360);
                });
        browser.resize(1280, 1600);
    }

    /** Loads the page anew, so that no dialog of an earlier test is in the way. */
    private static void open(String page) {
        browser.open("about:blank");
        browser.open(tallyline.url() + "/#/" + page);
    }

    private static List<String> awaitRefs(int count) {
        String script = "[...document.querySelectorAll('td.wide .detail')].map((cell) => cell.textContent)";
        return Patience.await(count + " jobs")
                .until(
                        () -> browser.evaluate(script)
                                .valueStream()
                                .map(JsonNode::asString)
                                .toList(),
                        refs -> refs.size() == count);
    }

    private static void signIn(String key) {
        browser.type("key", key + ENTER);
        browser.awaitText("Sign out");
    }

    private static String row(String name) {
        return "//tr[.//strong[text()='" + name + "']]";
    }
}
