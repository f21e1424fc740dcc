package io.tallyline.bench.visits;

import io.tallyline.bench.Readings;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A site that grows to a million pages and then to ten million, with its reports read at each size. */
public final class UrlScaleRow implements Row {
    private static final int PER_REQUEST = 1_000;
    private static final int PAGES_WITH_A_PAST = 100;

    @Override
    public String name() {
        return "scale-urls";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Traffic traffic = new Traffic();
        AtomicLong pages = new AtomicLong();
        String site = "site=" + Traffic.SITE;
        String year = "&from=" + LocalDate.now(ZoneOffset.UTC).minusYears(1) + "&to=" + LocalDate.now(ZoneOffset.UTC);
        try (Server server = new Server(rig, "")) {
            long past = visitDailyForAYear(server);
            return Readings.atSizes(
                    List.of(10_000, rig.scaled(1_000_000), rig.scaled(10_000_000)), "URLs", (size, readings) -> {
                        readings.add(
                                "First visits, up to that many pages",
                                "visits",
                                server.timeEvents(
                                        "visits",
                                        () -> PER_REQUEST
                                                * server.load(4).run(body -> {
                                                    if (pages.get() >= size) {
                                                        return null;
                                                    }
                                                    body.array(
                                                            PER_REQUEST,
                                                            _ -> traffic.visitTo(body, pages.getAndIncrement()));
                                                    return "POST /v1/visits";
                                                })));
                        Rig.check(
                                "the site's total",
                                server.api()
                                        .get("/v1/counts?" + site)
                                        .orFail()
                                        .path("total")
                                        .asLong(),
                                past + pages.get());
                        readings.add(
                                "A page's count, not read before",
                                Result.MILLIS,
                                server.millisToGet(() -> "/v1/counts?url=" + anyPage(size)));
                        readings.add(
                                "A page's history for a year",
                                Result.MILLIS,
                                server.millisToGet(
                                        () -> "/v1/counts/history?url=" + anyPage(PAGES_WITH_A_PAST) + year));
                        readings.add(
                                "A site's history for a year",
                                Result.MILLIS,
                                server.millisToGet(() -> "/v1/counts/history?" + site + year));
                        readings.add(
                                "Top pages, with one day of every page to read",
                                Result.MILLIS,
                                server.millisToGet(() -> "/v1/counts/top?" + site + year));
                        readings.add(
                                "The top 10,000 as CSV",
                                Result.MILLIS,
                                server.millisToGet(() -> "/v1/counts/top?format=csv&limit=10000&" + site));
                    });
        }
    }

    /** Gives the histories something to read. Returns the number of visits. */
    private static long visitDailyForAYear(Server server) {
        int days = 364;
        for (int day = 1; day <= days; day++) {
            String time = Instant.now().minus(Duration.ofDays(day)).toString();
            server.api()
                    .post(
                            "/v1/visits",
                            IntStream.range(0, PAGES_WITH_A_PAST)
                                    .mapToObj(page -> Map.of("url", Traffic.url(page), "time", time))
                                    .toList())
                    .orFail();
        }
        return (long) days * PAGES_WITH_A_PAST;
    }

    private static String anyPage(int pages) {
        return ApiClient.escape(Traffic.url(ThreadLocalRandom.current().nextInt(pages)));
    }
}
