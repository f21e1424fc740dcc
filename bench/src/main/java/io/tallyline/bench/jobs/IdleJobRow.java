package io.tallyline.bench.jobs;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** One job of worker steps at a time, from its submission until a poller sees that it succeeded. */
public final class IdleJobRow implements Row {
    private static final int JOBS_PER_RUN = 31;

    @Override
    public String name() {
        return "idle-job";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        AtomicLong submitted = new AtomicLong();
        Figure ours;
        try (Server server = new Server(rig, "");
                Workers _ = new Workers(server.api(), 1)) {
            Runnable job = () -> follow(server.api(), submitted.getAndIncrement());
            // Single jobs are too few to get the code compiled, so the warm-up has more of them.
            IntStream.range(0, rig.amountAt(100)).forEach(_ -> job.run());
            ours = rig.measure("Tallyline", () -> medianMillis(job));
        }
        return List.of(new Result(
                "One job on an idle system",
                "ms",
                0,
                5,
                ours,
                rig.unlessAlone(() -> {
                    try (TemporalPeer temporal = new TemporalPeer(rig)) {
                        return List.of(
                                rig.measureBriefly(TemporalPeer.NAME, () -> medianMillis(() -> temporal.run(1))));
                    }
                }),
                List.of()));
    }

    private static double medianMillis(Runnable job) {
        return new Figure(
                        "",
                        IntStream.range(0, JOBS_PER_RUN)
                                .mapToObj(_ -> {
                                    long started = System.nanoTime();
                                    job.run();
                                    return (System.nanoTime() - started) / 1e6;
                                })
                                .toList())
                .median();
    }

    private static void follow(ApiClient api, long number) {
        String path = api.post("/v1/jobs", Jobs.job(number, Jobs.WORKER))
                .orFail()
                .path("statusUrl")
                .asString();
        Jobs.awaitSuccess(api, path);
    }
}
