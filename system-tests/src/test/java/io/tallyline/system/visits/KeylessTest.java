package io.tallyline.system.visits;

import static io.tallyline.launcher.client.ApiClient.escape;
import static io.tallyline.system.visits.Visits.FIREFOX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Midnight;
import io.tallyline.system.Patience;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeylessTest {
    private static final String SETTINGS = """
            visits: {limit: 3/1d, request-limit: 200/1d}
            sites:
              - {host: example.com, public: true}
              - {host: private.example}
              - {host: github.com, path: /me/, public: true}
              - {host: 127.0.0.1}
            """;
    private static final String PIXEL = "/v1/visits/pixel.gif?url=";

    @AutoClose
    static InProcessTallyline tallyline = InProcessTallyline.start(SETTINGS, Service.INGEST, Service.COUNTER);

    private final Visits visits = new Visits(tallyline);

    @BeforeEach
    void stayWithinOneDay() {
        Midnight.keepClear(ZoneOffset.UTC);
    }

    @Test
    void aPrefixFindsTheFoldersOwnPage() {
        Stream.of("/blog/", "/blog/%3Fpage=2", "/blog/post", "/blogroll")
                .forEach(path -> get(PIXEL + "example.com" + path));
        visits.settle();

        assertThat(get("/v1/counts/top?site=example.com&prefix=/blog/").json().findValuesAsString("url"))
                .containsExactlyInAnyOrder(
                        "https://example.com/blog", "https://example.com/blog?page=2", "https://example.com/blog/post");
    }

    @Test
    void aBadgeRedirectsWithinThePublicAddress() {
        use(SETTINGS + "trusted-proxies: [192.0.2.1]\npublic-url: https://example.com/tally/", 1);
        try {
            assertThat(get("/v1/visits/badge.svg?url=example.com/prefixed").header("Location"))
                    .hasValue("/tally/v1/counts/badge.svg?url=example.com/prefixed");
        } finally {
            use(SETTINGS, 2);
        }
    }

    @Test
    void aProxysPortsDoNotMakeVisitors() {
        Stream.of("203.0.113.7:5001", "203.0.113.7:5002", "203.0.113.8")
                .forEach(client -> get(PIXEL + "example.com/ports", "X-Forwarded-For", client));
        visits.settle();
        assertThat(Stream.of("total", "visitorsToday")
                        .map(name ->
                                visits.count("example.com/ports").path(name).asInt()))
                .containsExactly(3, 2);
    }

    @Test
    void anUntrustedClientCannotTalkItsWayPastTheLimit() {
        use(SETTINGS + "trusted-proxies: [192.0.2.1]", 1);
        try {
            IntStream.range(0, 8)
                    .forEach(i -> get(
                            PIXEL + "example.com/liar",
                            "X-Forwarded-For",
                            "203.0.113." + i,
                            "User-Agent",
                            FIREFOX + i));
        } finally {
            use(SETTINGS, 2);
        }
        visits.settle();
        assertThat(visits.total("example.com/liar")).isEqualTo(3);
    }

    @Test
    void onlyARealViewOfThePixelCounts() {
        long accepted = tallyline.ledger("visits").accepted();
        assertThat(get(PIXEL + "example.com/pixel", "Sec-Purpose", "prefetch;prerender")
                        .status())
                .isEqualTo(200);
        assertThat(tallyline
                        .anonymous()
                        .send(request(PIXEL + "example.com/pixel").HEAD())
                        .status())
                .isEqualTo(200);
        Reply pixel = get("/v1/visits/pixel.gif", "Referer", "https://example.com/pixel");
        assertThat(pixel.body()).startsWith("GIF89a");
        assertThat(pixel.header("Cache-Control").orElseThrow()).contains("no-store");
        assertThat(tallyline.awaitSettled("visits").accepted()).isEqualTo(accepted + 1);
        assertThat(visits.total("example.com/pixel")).isEqualTo(1);
    }

    @Test
    void takesOnlyTheConfiguredPages() {
        assertThat(Stream.of(
                                "github.com/me",
                                "github.com/me/repo",
                                "github.com/mean",
                                "github.com/me/../you",
                                "example.com.evil.example")
                        .map(url -> get(PIXEL + url).status()))
                .containsExactly(200, 200, 403, 403, 403);
        assertThat(tallyline
                        .anonymous()
                        .post("/v1/visits", Visits.visit("example.com"))
                        .status())
                .isEqualTo(401);
    }

    @Test
    void aBadgeCountsThroughGitHubsProxyAndIsNotCached() throws Exception {
        String query = "badge.svg?url=github.com/me/badge&label=" + escape("<b>&'글\"");
        Reply counting = null;
        for (int i = 0; i < 5; i++) {
            counting = get("/v1/visits/" + query, "User-Agent", "github-camo (4b06e46b)");
        }
        visits.settle();
        Reply badge = get(counting.header("Location").orElseThrow());
        assertThat(List.of(counting, badge))
                .allMatch(reply -> reply.header("Cache-Control").orElseThrow().contains("no-cache"));
        assertThat(badge.header("Content-Type").orElseThrow()).startsWith("image/svg+xml");
        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(badge.body().getBytes(UTF_8)));
        assertThat(svg.getDocumentElement().getAttribute("aria-label")).isEqualTo("<b>&'글\": 5 / 5");
        visits.settle();
        assertThat(get("/v1/counts/" + query).body())
                .as("reading counts nothing")
                .isEqualTo(badge.body());
    }

    @Test
    void onlyPublicCountsCanBeReadWithoutAKey() {
        visits.send("example.com/open", "private.example/", "github.com/you/repo", "github.com/me/repo");
        for (String query : List.of(
                "?url=example.com/open",
                "?key=" + visits.key("example.com/open"),
                "?site=example.com",
                "/history?site=example.com",
                "/top?site=example.com",
                "/referrers?site=example.com",
                "/many?url=github.com/me/repo",
                "/top?site=github.com&prefix=/me/")) {
            Reply reply = get("/v1/counts" + query);
            assertThat(reply.status()).as(query).isEqualTo(200);
            assertThat(reply.header("Access-Control-Allow-Origin")).as(query).hasValue("*");
            assertThat(reply.body()).doesNotContain("/you/");
        }
        for (String query : List.of(
                "?url=private.example",
                "?key=" + visits.key("private.example"),
                "?key=0000000",
                "/badge.svg?url=private.example",
                "/history?url=private.example",
                "/many?url=example.com&url=private.example",
                "/top",
                "/sites",
                "?site=github.com",
                "/top?site=github.com",
                "/top?site=github.com&prefix=/me",
                "/referrers?site=github.com",
                "/history?site=github.com")) {
            Reply reply = get("/v1/counts" + query);
            assertThat(reply.status()).as(query).isEqualTo(401);
        }
        assertThat(get("/v1/counts?url=private.example").header("Access-Control-Allow-Origin"))
                .hasValue("*");
        ApiClient anyone = tallyline.anonymous();
        assertThat(anyone.send(anyone.request("/v1/counts/many").method("OPTIONS", BodyPublishers.noBody()))
                        .header("Access-Control-Allow-Headers"))
                .hasValue("Content-Type");
        assertThat(tallyline.anonymous().delete("/v1/counts?site=example.com").status())
                .isEqualTo(401);
    }

    @Test
    void anAddressThatSendsTooManyRequestsIsTurnedAway() {
        List<Integer> statuses = IntStream.range(0, 201)
                .mapToObj(i -> get("/v1/counts?url=example.com", "X-Forwarded-For", "2001:db8:7:7::" + i)
                        .status())
                .toList();
        assertThat(statuses.indexOf(429)).isEqualTo(200);
        assertThat(get(PIXEL + "example.com", "X-Forwarded-For", "2001:db8:7:7::1")
                        .status())
                .isEqualTo(429);
        assertThat(get(PIXEL + "example.com", "X-Forwarded-For", "2001:db8:7:8::1")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void theScriptFollowsASinglePageAppInChromium() throws Exception {
        assertThat(get("/v1/visits/script.js").body().length()).isLessThan(2_000);
        String script = "<script src='" + tallyline.url() + "/v1/visits/script.js'></script>";
        try (Browser browser = new Browser()) {
            browser.serve("/start", script + """
                    <script type="speculationrules">{"prerender": [{"urls": ["/never-opened", "/opened"]}]}</script>
                    <script>
                    const pause = () => new Promise(done => setTimeout(done, 50));
                    (async () => {
                      for (const step of [
                        () => location.hash = 'anchor',
                        () => { history.pushState(0, '', '/passed-through'); history.replaceState(0, '', '/next'); },
                        () => history.replaceState(0, '', '/next?typing=a'),
                        () => location.hash = '/route',
                        () => new Promise(done => { addEventListener('popstate', done); history.go(-3); })]) {
                        await pause();
                        await step();
                      }
                      while (!localStorage['/never-opened'] || !localStorage['/opened']) await pause();
                      await pause();
                      if (!document.cookie) location.href = '/opened';
                    })();
                    </script>""");
            String prerendered = script
                    + "<script>if (document.prerendering) setTimeout(() => localStorage[location.pathname] = 1, 50)</script>";
            browser.serve("/never-opened", prerendered);
            browser.serve("/opened", prerendered);
            String site = browser.open("/start");
            List<String> expected = Stream.of("/start 2", "/next 1", "/next?typing=a#/route 1", "/opened 1")
                    .map(page -> site.replace("http:", "https:") + page)
                    .toList();
            Patience.await("the views")
                    .untilAsserted(
                            () -> assertThat(visits.top("site=127.0.0.1")).isEqualTo(expected));
        }
    }

    private static void use(String settings, int proxies) {
        tallyline.rewriteSettings(settings);
        Patience.await("the new settings")
                .until(() -> tallyline
                                .bean(SettingsFile.class)
                                .current()
                                .trustedProxies()
                                .size()
                        == proxies);
    }

    private static Reply get(String path, String... headers) {
        HttpRequest.Builder request = request(path);
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return tallyline.anonymous().send(request);
    }

    private static HttpRequest.Builder request(String path) {
        return tallyline.anonymous().request(path).header("User-Agent", FIREFOX);
    }
}
