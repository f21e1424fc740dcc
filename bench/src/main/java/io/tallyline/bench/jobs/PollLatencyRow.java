package io.tallyline.bench.jobs;

import io.tallyline.bench.Latency;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Each probe reports a step of a job on which a status poll is waiting. */
public final class PollLatencyRow implements Row {
    private static final long FIRST_PROBE = 1L << 40;

    /** Time for the poll to reach the server and begin to wait. */
    private static final Duration HEAD_START = Duration.ofMillis(30);

    /** A new job's first status comes just after a checkpoint, so each report would otherwise wait a whole interval. */
    private static final Duration SPREAD = Duration.ofSeconds(1);

    @Override
    public String name() {
        return "poll-latency";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        try (Server server = new Server(rig, "")) {
            ApiClient api = server.api();
            return Latency.atHalfPeak(
                    rig,
                    server,
                    "jobs",
                    32,
                    Jobs.PER_REQUEST,
                    new ReportedJobs(0, Integer.MAX_VALUE),
                    (number, latency) -> {
                        String path = api.post("/v1/jobs", Jobs.job(FIRST_PROBE + number, Jobs.EXTERNAL))
                                .orFail()
                                .path("statusUrl")
                                .asString();
                        Reply status = api.get(path);
                        var poll = CompletableFuture.supplyAsync(
                                () -> Jobs.nextStatus(api, path, status), Thread::startVirtualThread);
                        LockSupport.parkNanos(HEAD_START.toNanos()
                                + ThreadLocalRandom.current().nextLong(SPREAD.toNanos()));
                        long started = System.nanoTime();
                        api.post("/v1/step-reports", Jobs.report(FIRST_PROBE + number, 0))
                                .orFail();
                        latency.reached("A step report, to its acknowledgement", started);
                        Rig.check(
                                "the steps that the poll shows",
                                poll.join().orFail().path("completedSteps").asInt(),
                                1);
                        latency.reached("A step report, to a woken status poll", started);
                    });
        }
    }
}
