package io.tallyline.bench.visits;

import io.tallyline.bench.Child;
import io.tallyline.bench.Figure;
import io.tallyline.bench.HttpLoad;
import io.tallyline.bench.Peer;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.events.EventJson;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

public record VisitRow(int perRequest) implements Row {
    @Override
    public String name() {
        return perRequest == 1 ? "visits" : "visit-batches";
    }

    private int connections() {
        return perRequest == 1 ? 256 : 64;
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Traffic traffic = new Traffic();
        LocalRedis redis = rig.redis();
        Rig.Match match;
        Result cost;
        List<Figure> variants;
        try (Server server = new Server(rig, "")) {
            Function<Boolean, Rig.Trial> trial = withIds -> () -> server.timeEvents(
                    "visits", () -> send(rig, server.load(connections()), "POST /v1/visits", traffic, withIds));
            match = rig.match(
                    perRequest == 1 ? Rig.AT_LENGTH : 1, trial.apply(false), () -> plain(rig, redis, traffic));
            cost = server.cost(perRequest == 1 ? "a single visit" : "a visit in a batch");
            variants = rig.unlessAlone(() -> List.of(rig.measureWarm("with ids", trial.apply(true))));
            checkCounts(server);
        }
        Figure ours = match.ours();
        List<Figure> peers = new ArrayList<>(match.peers());
        if (perRequest == 1) {
            peers.addAll(rig.unlessAlone(() -> List.of(webdis(rig, redis, traffic))));
        }
        return List.of(
                perRequest == 1
                        ? new Result("Visits, one per request", "visits", 2.5, 4, ours, peers, variants)
                        : new Result("Visits, " + perRequest + " per request", "visits", 0.7, 2, ours, peers, variants),
                cost);
    }

    private long send(Rig rig, HttpLoad load, String target, Traffic traffic, boolean withIds) throws IOException {
        return perRequest
                * load.run(rig.runLength(), body -> {
                    if (perRequest == 1) {
                        traffic.visit(body, withIds);
                    } else {
                        body.array(perRequest, _ -> traffic.visit(body, withIds));
                    }
                    return target;
                });
    }

    /** The site's own total must be what the ledger calls counted, and that nearly all. */
    static void checkCounts(Server server) {
        JsonNode ledger = server.settle("visits");
        long counted = ledger.at("/outcomes/counted").asLong();
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        JsonNode history = server.api()
                .get("/v1/counts/history?by=day&site=" + Traffic.SITE + "&from=" + today.minusDays(1) + "&to=" + today)
                .orFail();
        Rig.check(
                "the site's visits",
                history.path("points")
                        .valueStream()
                        .mapToLong(point -> point.path("visits").asLong())
                        .sum(),
                counted);
        if (counted * 10 < ledger.path("accepted").asLong() * 9) {
            throw new IllegalStateException("Too few visits were counted: " + ledger);
        }
    }

    private Peer plain(Rig rig, LocalRedis redis, Traffic traffic) throws IOException {
        int port = Ports.free();
        Child child = PlainCounter.start(rig, redis, port);
        HttpLoad load = new HttpLoad(port, connections(), "");
        AtomicLong all = new AtomicLong();
        return new Peer(
                PlainCounter.NAME,
                () -> {
                    long sent = send(rig, load, perRequest == 1 ? "POST /visit" : "POST /visits", traffic, false);
                    all.addAndGet(sent);
                    return sent;
                },
                () -> {
                    Rig.check(
                            "the plain design's total",
                            Child.api(port).get("/total").orFail().asLong(),
                            all.get());
                    child.close();
                });
    }

    private Figure webdis(Rig rig, LocalRedis redis, Traffic traffic) throws Exception {
        int port = Ports.free();
        Path folder = rig.folder("webdis");
        Path settings = Files.writeString(
                folder.resolve("webdis.json"),
                EventJson.MAPPER.writeValueAsString(Map.of(
                        "redis_host",
                        Ports.LOOPBACK,
                        "redis_port",
                        redis.port(),
                        "redis_auth",
                        redis.password(),
                        "http_host",
                        Ports.LOOPBACK,
                        "http_port",
                        port,
                        "threads",
                        Runtime.getRuntime().availableProcessors(),
                        "verbosity",
                        0,
                        "logfile",
                        folder.resolve("log").toString())));
        try (Child _ = rig.start("webdis", port, List.of("webdis", settings.toString()), Map.of())) {
            ApiClient client = Child.api(port);
            Rig.await("Webdis", () -> client.get("/PING").body().contains("PONG"));
            AtomicLong all = new AtomicLong();
            Figure figure = rig.measureWarm("Webdis", () -> {
                long started = System.nanoTime();
                long sent = new HttpLoad(port, connections(), "")
                        .run(rig.runLength(), _ -> "GET /INCR/page-" + traffic.page());
                all.addAndGet(sent);
                return Rig.rate(sent, started);
            });
            Rig.check(
                    "Webdis's total",
                    IntStream.range(0, Traffic.PAGES)
                            .mapToLong(page -> client.get("/GET/page-" + page)
                                    .json()
                                    .path("GET")
                                    .asLong(0))
                            .sum(),
                    all.get());
            return figure;
        }
    }
}
