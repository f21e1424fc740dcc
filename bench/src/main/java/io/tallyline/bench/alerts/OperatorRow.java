package io.tallyline.bench.alerts;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pings, the cost of {@code wrap}, and what the console loads, with 1,000 types failing. */
public final class OperatorRow implements Row {
    @Override
    public String name() {
        return "pings-and-pages";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        try (Server server = new Server(rig, "")) {
            Figure pings = rig.measureBriefly(
                    "",
                    () -> server.timeEvents(
                            "alerts",
                            () -> server.load(256)
                                    .run(
                                            rig.briefRun(),
                                            _ -> "GET /ping/" + server.key() + "/cron-"
                                                    + random.nextInt(FailureRow.TYPES))));
            Figure wrap = rig.measureBriefly("", () -> {
                long started = System.nanoTime();
                server.run("wrap", "nightly", "--", "true");
                return Rig.millisSince(started);
            });
            server.api()
                    .post(
                            "/v1/alerts",
                            IntStream.range(0, FailureRow.TYPES)
                                    .mapToObj(type -> FailureRow.failure(type, ""))
                                    .collect(Collectors.joining("\n")))
                    .orFail();
            server.settle("alerts");
            List<Figure> pages = new ArrayList<>();
            for (String path :
                    List.of("/", "/console/main.js", "/v1/ledger/alerts", "/v1/alerts?state=failing", "/v1/notices")) {
                pages.add(Figure.of("`" + path + "`", server.millisToGet(() -> path)));
            }
            return List.of(
                    Result.alone("Pings", "pings", pings),
                    Result.alone("`tallyline wrap` around `true`", Result.MILLIS, wrap),
                    Result.alone("The console's requests", Result.MILLIS, pages));
        }
    }
}
