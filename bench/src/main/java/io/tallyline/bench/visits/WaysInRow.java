package io.tallyline.bench.visits;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.events.client.ClientBuilder;
import io.tallyline.events.client.TallylineClient;
import io.tallyline.launcher.client.ApiClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** The other ways in for a visit, and one hot URL. All pixels come from one address, so limits are off. */
public final class WaysInRow implements Row {
    private static final String SETTINGS =
            "{sites: [{host: " + Traffic.SITE + ", public: true}], visits: {limit: none, request-limit: none}}";

    private final Traffic traffic = new Traffic();

    @Override
    public String name() {
        return "ways-in";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        try (Server server = new Server(rig, SETTINGS)) {

            return List.of(
                    Result.alone(
                            "Visits to one hot URL, 100 per request",
                            "visits",
                            rig.measure("", () -> server.timeEvents("visits", () -> toOnePage(rig, server)))),
                    Result.alone(
                            "Visits from a page",
                            "visits",
                            visits(rig, server, "pixel", () -> gets(rig, server, "/v1/visits/pixel.gif")),
                            visits(
                                    rig,
                                    server,
                                    "counting badge, without its redirect",
                                    () -> gets(rig, server, "/v1/visits/badge.svg"))),
                    Result.alone("Reading badges", "reads", rig.measureBriefly("", () -> {
                        long started = System.nanoTime();
                        return Rig.rate(gets(rig, server, "/v1/counts/badge.svg"), started);
                    })),
                    Result.alone(
                            "Visits through the Java client, from one thread",
                            "visits",
                            client(rig, server, "over HTTP", server.client()),
                            client(
                                    rig,
                                    server,
                                    "through the Kafka intake",
                                    server.client().kafka(server.kafkaAddress()))));
        }
    }

    static Figure visits(Rig rig, Server server, String side, Callable<Long> work) throws Exception {
        Figure figure = rig.measureBriefly(side, () -> server.timeEvents("visits", work));
        VisitRow.checkCounts(server);
        return figure;
    }

    private long toOnePage(Rig rig, Server server) throws IOException {
        return 100
                * server.load(64).run(rig.briefRun(), body -> {
                    body.array(100, _ -> traffic.visitTo(body, 0));
                    return "POST /v1/visits";
                });
    }

    private long gets(Rig rig, Server server, String path) throws IOException {
        List<String> targets = IntStream.range(0, Traffic.PAGES)
                .mapToObj(page -> "GET " + path + "?url=" + ApiClient.escape(Traffic.url(page)))
                .toList();
        return server.load(256).run(rig.briefRun(), _ -> targets.get(traffic.page()));
    }

    private Figure client(Rig rig, Server server, String side, ClientBuilder builder) throws Exception {
        int count = rig.amountAt(60_000);
        try (TallylineClient client = builder.waitForRoom(Duration.ofMinutes(1)).build()) {
            return visits(rig, server, side, () -> {
                for (int i = 0; i < count; i++) {
                    var _ = client.send(traffic.visit());
                }
                client.flush(Duration.ofMinutes(1));
                return (long) count;
            });
        }
    }
}
