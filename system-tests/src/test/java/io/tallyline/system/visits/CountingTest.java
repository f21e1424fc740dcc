package io.tallyline.system.visits;

import static io.tallyline.launcher.client.ApiClient.escape;
import static io.tallyline.system.visits.Visits.FIREFOX;
import static io.tallyline.system.visits.Visits.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tallyline.counter.Tables;
import io.tallyline.counter.page.rules.Identity;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Ledger;
import io.tallyline.system.Midnight;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CountingTest {
    @AutoClose
    static InProcessTallyline tallyline = InProcessTallyline.start("""
            timezone: Asia/Seoul
            visits: {limit: 3/1d}
            sites:
              - {host: shop.example, keep-parameters: [item]}
            """, Service.INGEST, Service.COUNTER);

    private final Visits visits = new Visits(tallyline);

    @BeforeEach
    void stayWithinOneDay() {
        Midnight.keepClear(ZoneId.of("Asia/Seoul"));
    }

    @Test
    void spellingsOfOnePageShareAKey() {
        visits.send(
                "example.com/글",
                "example.com/%EA%B8%80",
                "http://www.example.com/%ea%b8%80/",
                "예시.example.com/",
                "xn--vv4b11d.example.com/");
        JsonNode count = visits.count("example.com/글");
        assertThat(count.path("url").asString()).isEqualTo("https://example.com/글");
        assertThat(count.path("key").asString()).matches("[0-9A-Za-z]{7}");
        assertThat(List.of(count.path("today").asInt(), count.path("total").asInt()))
                .containsExactly(3, 3);
        assertThat(visits.get("?key=" + count.path("key").asString())).isEqualTo(count);
        assertThat(visits.total("예시.example.com")).isEqualTo(2);
    }

    @Test
    void differentPagesGetDifferentKeys() {
        String long1 = "example.com/" + "x".repeat(3_000);
        String[] urls = {
            "example.com/%B1%DB",
            "example.com/%B1%DC",
            "example.com/100%",
            "example.com/Doc",
            "example.com/doc",
            long1 + "a",
            long1 + "b"
        };
        visits.send(urls);
        assertThat(Stream.of(urls).map(visits::key)).doesNotContainNull().doesNotHaveDuplicates();
        assertThat(Stream.of(urls).map(visits::total)).containsOnly(1L);
    }

    @Test
    void onlyParametersThatNameAPageTellPagesApart() {
        visits.send(
                "example.com/p?id=1&utm_source=x",
                "example.com/p?id=1",
                "example.com/p?id=2",
                "shop.example/?item=1&cart=9",
                "shop.example/?item=1");
        assertThat(Stream.of("example.com/p?id=1", "example.com/p?id=2", "shop.example/?item=1&other")
                        .map(visits::total))
                .containsExactly(2L, 1L, 2L);
    }

    @Test
    void aPageNeverSeenHasZerosAndNoKey() {
        JsonNode count = visits.count("example.com/never");
        assertThat(count.path("key").isNull()).isTrue();
        assertThat(count.path("total").asInt(-1)).isZero();
        assertThat(visits.history("url=example.com/never&from=2024-01-01&to=2024-01-02", "visits"))
                .containsExactly(0L, 0L);
        assertThat(tallyline.api().get("/v1/counts?key=0000000").status()).isEqualTo(404);
    }

    @Test
    void aBadVisitIsRefusedAlone() {
        JsonNode receipt = tallyline
                .api()
                .post(
                        "/v1/visits",
                        List.of(
                                visit("example.com/kept"),
                                visit("ftp://example.com/"),
                                visit(
                                        "example.com/kept",
                                        "time",
                                        Instant.now().plusSeconds(600).toString()),
                                visit("example.com/kept", "ip", "203.0.113.777"),
                                visit("example.com/" + "x".repeat(8_192)),
                                visit("example.com/kept", "referer", Map.of("a", 1)),
                                visit("example.com/kept", "time", "yesterday"),
                                visit("example.com/kept", "id", List.of(1)),
                                "no object",
                                Map.of(),
                                visit("example.com/kept", "referrer", "no URL at all")))
                .orFail();
        assertThat(receipt.path("rejected")
                        .valueStream()
                        .map(one -> one.path("index") + " "
                                + one.path("detail").asString().split(":")[0]))
                .containsExactly(
                        "1 url",
                        "2 time",
                        "3 ip",
                        "4 url",
                        "5 referer",
                        "6 time",
                        "7 id",
                        "8 must be a JSON object",
                        "9 url");
        assertThat(receipt.toString()).contains("did you mean", "RFC 3339").doesNotContain("203.0.113");
        visits.settle();
        assertThat(visits.total("example.com/kept")).isEqualTo(2);
    }

    @Test
    void eachVisitGetsOneVerdict() {
        Ledger before = tallyline.awaitSettled("visits");
        String url = "example.com/verdicts";
        List<Map<String, Object>> batch = new ArrayList<>(
                List.of(visit(url, "id", 7), visit(url, "id", "7"), visit(url, "userAgent", "curl/8.5.0")));
        IntStream.range(0, 5).forEach(i -> batch.add(visit(url, "ip", "2001:db8:0:1::" + i, "userAgent", FIREFOX)));
        batch.add(visit(url, "ip", "2001:db8:0:2::1", "userAgent", FIREFOX + " NAVER(inapp; search; 2000; 12.1.0)"));
        batch.addAll(Collections.nCopies(5, visit(url, "ip", "2001:db8:0:1::1", "time", "2024-01-01T00:00:00Z")));
        visits.send(batch);
        Ledger after = tallyline.ledger("visits");
        assertThat(Stream.of("counted", "duplicate", "bot", "limited")
                        .map(name -> after.outcome(name) - before.outcome(name)))
                .containsExactly(10L, 1L, 1L, 2L);
        assertThat(Stream.of("today", "total", "visitorsToday", "botsToday")
                        .map(name -> visits.count(url).path(name).asInt()))
                .containsExactly(5, 10, 4, 1);
    }

    @Test
    void daysFollowTheTimeZone() {
        visits.send(Stream.of("2024-05-31T14:59:59Z", "2024-05-31T15:00:00Z", "2024-05-31T15:30:00Z")
                .map(time -> visit("days.example/", "time", time, "visitor", "ann"))
                .toList());
        for (String subject : List.of("url=days.example/", "site=www.days.example")) {
            String range = subject + "&from=2024-05-30&to=2024-06-01";
            assertThat(visits.history(range, "visits")).containsExactly(0L, 1L, 2L);
            assertThat(visits.history(range, "visitors")).containsExactly(0L, 1L, 1L);
            assertThat(visits.history(range + "&by=month", "visits")).containsExactly(1L, 2L);
            assertThat(visits.get("/history?by=hour&" + range)
                            .path("points")
                            .get(48)
                            .toString())
                    .isEqualTo("{\"start\":\"2024-06-01T00:00:00+09:00\",\"visits\":2,\"visitors\":1,\"bots\":0}");
        }
    }

    @Test
    void aSitesVisitorsAreCountedOnceOverPagesAndPartitions() {
        visits.send(IntStream.range(0, 40_000)
                .mapToObj(i -> visit("crowd.example/" + i % 7, "visitor", i % 20_000, "time", "2024-01-01T00:00:00Z"))
                .toList());
        assertThat(visits.history("site=crowd.example&from=2024-01-01&to=2024-01-01", "visitors")
                        .getFirst())
                .isCloseTo(20_000, withinPercentage(2));
        assertThat(visits.history("url=crowd.example/3&from=2024-01-01&to=2024-01-01", "visitors")
                        .getFirst())
                .isCloseTo(40_000 / 7, withinPercentage(2));
    }

    @Test
    void ranksPagesAndReferrersOverAnyRange() {
        Random random = new Random(1);
        Map<String, Integer> pages = new HashMap<>();
        Map<String, Integer> referrers = new HashMap<>();
        List<Map<String, Object>> batch = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            String url = "https://rank.example/" + (random.nextBoolean() ? "글/" : "other/")
                    + random.nextInt(1 + random.nextInt(900));
            String from = List.of("rank.example", "a.example", "b.example").get(random.nextInt(3));
            LocalDate day = LocalDate.of(2024, 1, 1).plusDays(random.nextInt(120));
            batch.add(
                    visit(url, "time", day + "T12:00:00+09:00", "referrer", "https://www." + from + "/secret?q=" + i));
            if (day.isAfter(LocalDate.of(2024, 1, 19)) && day.isBefore(LocalDate.of(2024, 4, 11))) {
                pages.merge(url, 1, Integer::sum);
                referrers.merge(from, 1, Integer::sum);
            }
        }
        visits.send(batch);
        List<String> expected = pages.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(page -> page.getKey() + " " + page.getValue())
                .toList();
        String range = "site=rank.example&from=2024-01-20&to=2024-04-10";
        assertThat(visits.top(range + "&limit=5000")).isEqualTo(expected);
        assertThat(visits.top(range + "&limit=1")).containsExactly(expected.getFirst());
        assertThat(visits.top(range + "&limit=5000&prefix=" + escape("/%EA%B8%80/")))
                .isEqualTo(expected.stream().filter(page -> page.contains("글")).toList());
        assertThat(visits.get("/referrers?" + range)
                        .path("referrers")
                        .valueStream()
                        .map(one -> one.path("host").asString() + " " + one.path("visits")))
                .containsExactlyInAnyOrder(
                        "a.example " + referrers.get("a.example"), "b.example " + referrers.get("b.example"));
    }

    @Test
    void readsManyPagesAtOnce() {
        visits.send("many.example/a", "many.example/b", "many.example/b");
        JsonNode posted = tallyline
                .api()
                .post(
                        "/v1/counts/many",
                        Map.of("urls", List.of("many.example/b", "many.example/none", "many.example/a")))
                .orFail();
        assertThat(posted.path("counts")
                        .valueStream()
                        .map(count -> count.path("total").asInt()))
                .containsExactly(2, 0, 1);
        assertThat(visits.get("/many?url=many.example/b&url=many.example/none&url=many.example/a"))
                .isEqualTo(posted);
    }

    @Test
    void exportsCsvThatASpreadsheetWillNotRun() {
        visits.send(List.of(visit("csv.example/글,a;=1+1", "referrer", "https://=cmd.example/")));
        assertThat(tallyline
                        .api()
                        .get("/v1/counts/top?site=csv.example&format=csv")
                        .body())
                .isEqualTo("\uFEFFurl,visits,key\r\n\"https://csv.example/글,a;'=1+1\",1,"
                        + visits.key("csv.example/글,a;=1+1") + "\r\n");
        assertThat(tallyline
                        .api()
                        .get("/v1/counts/referrers?site=csv.example&format=csv")
                        .body())
                .endsWith("\r\n'=cmd.example,1\r\n");
    }

    @ParameterizedTest
    @CsvSource({
        "?url=a.example/?x=1&y=2, %26",
        "/history?url=a.example&from=5/1/2024, from: must be a date",
        "/history?url=a.example&by=houres, did you mean",
        "/top?site=a.example&from=2024-02-01&to=2024-01-01, from: must not be after",
        "/top?limit=0, limit:",
        "'', url: is required"
    })
    void namesTheCauseOfABadQuery(String query, String cause) {
        assertThat(tallyline.api().get("/v1/counts" + query).problem()).contains("400", cause);
    }

    @Test
    void anAdminDeletesAPageOrASite() {
        visits.send(Stream.of("a", "a", "b", "c")
                .map(page -> visit("gone.example/" + page, "visitor", "ann", "referrer", "https://a.example/"))
                .toList());
        String key = visits.key("gone.example/a");
        assertThat(tallyline.api().delete("/v1/counts?url=gone.example/a").status())
                .isEqualTo(202);
        visits.settle();
        assertThat(visits.key("gone.example/a")).isNull();
        assertThat(visits.top("site=gone.example&from=2020-01-01"))
                .containsExactly("https://gone.example/b 1", "https://gone.example/c 1");
        assertThat(visits.siteTotal("gone.example")).isEqualTo(2);
        assertThat(tallyline.api().delete("/v1/counts?url=gone.example/a").status())
                .isEqualTo(404);

        visits.send(List.of(visit("gone.example/a", "visitor", "ann")));
        assertThat(visits.key("gone.example/a")).isEqualTo(key);
        assertThat(Stream.of("total", "visitorsToday")
                        .map(name -> visits.count("gone.example/a").path(name).asInt()))
                .containsExactly(1, 1);

        assertThat(tallyline.api().delete("/v1/counts?site=gone.example").status())
                .isEqualTo(202);
        visits.send("gone.example/b");
        assertThat(Stream.of("a", "b", "c").map(page -> visits.total("gone.example/" + page)))
                .containsExactly(0L, 1L, 0L);
        assertThat(visits.siteTotal("gone.example")).isEqualTo(1);
        assertThat(visits.get("/referrers?site=gone.example").path("referrers")).isEmpty();
    }

    @Test
    void hoursExpireAndDaysStay() {
        visits.send(List.of(visit("old.example/", "time", "2020-01-01T03:00:00Z")));
        String day = "url=old.example&from=2020-01-01&to=2020-01-01";
        tallyline
                .bean(Tables.class)
                .sheets()
                .expireHours(Identity.ofSite("old.example"), Integer.MAX_VALUE, System.currentTimeMillis() - 600_000);
        assertThat(visits.history(day + "&by=hour", "visits")).contains(1L);
        tallyline
                .bean(Tables.class)
                .sheets()
                .expireHours(Identity.ofSite("old.example"), Integer.MAX_VALUE, System.currentTimeMillis() + 1);
        assertThat(visits.history(day + "&by=hour", "visits")).containsOnly(0L);
        assertThat(visits.get("/history?by=hour&" + day).path("expired").toString())
                .isEqualTo("[\"2020-01-01\"]");
        assertThat(visits.history(day, "visits")).containsExactly(1L);
    }
}
