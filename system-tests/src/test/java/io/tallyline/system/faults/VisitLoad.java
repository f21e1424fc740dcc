package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Visits with ids, about 15,000 a second. */
final class VisitLoad implements Load {
    private static final int PAGES = 1_000;
    private static final int PER_REQUEST = 5_000;

    private final Client client;
    private final AtomicLong ids = new AtomicLong();
    private final AtomicLongArray told = new AtomicLongArray(PAGES);
    private long probes;

    VisitLoad(Client client) {
        this.client = client;
    }

    @Override
    public List<Routine> routines() {
        Routine sender = new Routine(Duration.ofSeconds(1), this::sendSome);
        return List.of(sender, sender, sender);
    }

    private void sendSome(SplittableRandom random) {
        int[] pages = random.ints(PER_REQUEST, 0, PAGES).toArray();
        List<String> visits =
                Arrays.stream(pages).mapToObj(page -> visit(url("shop", page))).toList();
        client.send("/v1/visits", visits);
        if (random.nextInt(20) == 0) {
            client.send("/v1/visits", visits);
        }
        Arrays.stream(pages).forEach(told::incrementAndGet);
    }

    /** The old figures are read first, since a new visit would put a stale copy in Redis right. */
    @Override
    public void probe() {
        awaitProbes();
        client.send(
                "/v1/visits", urls("probe", PROBES).stream().map(this::visit).toList());
        probes++;
        awaitProbes();
    }

    private void awaitProbes() {
        Patience.await("the probes' counts")
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> totals("probe", PROBES), totals -> totals.stream().allMatch(total -> total == probes));
    }

    @Override
    public long events() {
        return ids.get();
    }

    @Override
    public Stream<Finding> check() {
        List<Long> totals = totals("shop", PAGES);
        long ofShop = events() - probes * PROBES;
        JsonNode ledger = client.get(Service.COUNTER, "/v1/ledger/visits");
        JsonNode site = client.get(Service.COUNTER, "/v1/counts?site=shop.example.com");
        JsonNode referrers = client.get(Service.COUNTER, "/v1/counts/referrers?site=shop.example.com");
        return Stream.of(
                        IntStream.range(0, PAGES)
                                .boxed()
                                .flatMap(page -> Finding.compare(url("shop", page), totals.get(page), told.get(page))),
                        Finding.compare("the site's total", site.path("total").asLong(), ofShop),
                        Finding.compare(
                                "the referrer's visits",
                                referrers.at("/referrers/0/visits").asLong(0),
                                ofShop),
                        Finding.compare(
                                "counted in the ledger",
                                ledger.at("/outcomes/counted").asLong(0),
                                events()))
                .flatMap(Function.identity());
    }

    private List<Long> totals(String site, int pages) {
        return client.post(
                        Service.COUNTER,
                        "/v1/counts/many",
                        JsonMapper.shared().writeValueAsString(Map.of("urls", urls(site, pages))))
                .path("counts")
                .valueStream()
                .map(counts -> counts.path("total").asLong())
                .toList();
    }

    private String visit(String url) {
        return "{\"url\":\"" + url + "\",\"id\":" + ids.incrementAndGet() + ",\"referrer\":\"https://example.org/\"}";
    }

    private static List<String> urls(String site, int pages) {
        return IntStream.range(0, pages).mapToObj(page -> url(site, page)).toList();
    }

    private static String url(String site, int page) {
        return "https://" + site + ".example.com/" + page;
    }
}
