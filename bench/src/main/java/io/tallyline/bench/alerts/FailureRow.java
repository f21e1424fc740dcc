package io.tallyline.bench.alerts;

import io.tallyline.bench.Child;
import io.tallyline.bench.Figure;
import io.tallyline.bench.HttpLoad;
import io.tallyline.bench.Peer;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.bench.Text;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** Failures of 1,000 types. Both sides send their notices nowhere: Tallyline to its log, Alertmanager to no receiver. */
public record FailureRow(int perRequest) implements Row {
    static final int TYPES = 1_000;
    private static final String MESSAGE = "exit code 1: could not reach the supplier's feed";

    @Override
    public String name() {
        return perRequest == 1 ? "failures" : "failure-batches";
    }

    private int connections() {
        return perRequest == 1 ? 256 : 64;
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Rig.Match match;
        Result cost;
        List<Figure> variants;
        try (Server server = new Server(rig, "")) {
            AtomicLong ids = new AtomicLong();
            Function<Boolean, Rig.Trial> trial = withIds -> () -> server.timeEvents(
                    "alerts",
                    () -> send(
                            rig,
                            server.load(connections()),
                            "POST /v1/alerts",
                            (body, type) -> body.add(
                                    failure(type, withIds ? ",\"id\":\"run-" + ids.incrementAndGet() + "\"" : ""))));
            match = rig.match(perRequest == 1 ? Rig.AT_LENGTH : 1, trial.apply(false), () -> alertmanager(rig));
            cost = server.cost(perRequest == 1 ? "a single failure" : "a failure in a batch");
            variants = rig.unlessAlone(() -> List.of(rig.measureWarm("with ids", trial.apply(true))));
            long accepted = server.settle("alerts").path("accepted").asLong();
            Rig.check(
                    "the sum of the failures",
                    server.api()
                            .get("/v1/alerts?limit=" + TYPES)
                            .orFail()
                            .path("alerts")
                            .valueStream()
                            .mapToLong(alert -> alert.path("failures").asLong())
                            .sum(),
                    accepted);
        }
        Figure ours = match.ours();
        List<Figure> peers = match.peers();
        return List.of(
                perRequest == 1
                        ? new Result("Failures, one per request", "failures", 1, 2, ours, peers, variants)
                        : new Result(
                                "Failures, " + perRequest + " per request", "failures", 1.5, 3, ours, peers, variants),
                cost);
    }

    static String failure(int type, String moreFields) {
        return "{\"type\":\"batch-" + type + "\",\"message\":\"" + MESSAGE + "\"" + moreFields + "}";
    }

    private long send(Rig rig, HttpLoad load, String target, ObjIntConsumer<Text> failure) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        return perRequest
                * load.run(rig.runLength(), body -> {
                    body.array(perRequest, _ -> failure.accept(body, random.nextInt(TYPES)));
                    return target;
                });
    }

    private Peer alertmanager(Rig rig) throws IOException {
        int port = Ports.free();
        Path folder = rig.folder("alertmanager");
        Path settings = Files.writeString(
                folder.resolve("alertmanager.yml"),
                "{route: {receiver: nobody, group_by: [alertname]}, receivers: [{name: nobody}]}");
        List<String> command = List.of(
                "prometheus-alertmanager",
                "--config.file=" + settings,
                "--storage.path=" + folder,
                "--web.listen-address=" + Ports.LOOPBACK + ":" + port,
                "--cluster.listen-address=",
                "--log.level=error");
        Child child = rig.start("alertmanager", port, command, Map.of());
        return new Peer(
                "Alertmanager",
                () -> send(
                        rig,
                        new HttpLoad(port, connections(), ""),
                        "POST /api/v2/alerts",
                        (body, type) -> body.add("{\"labels\":{\"alertname\":\"batch-" + type
                                + "\"},\"annotations\":{\"summary\":\"" + MESSAGE + "\"}}")),
                () -> {
                    Rig.check(
                            "Alertmanager's alerts",
                            Child.api(port).get("/api/v2/alerts").orFail().size(),
                            TYPES);
                    child.close();
                });
    }
}
