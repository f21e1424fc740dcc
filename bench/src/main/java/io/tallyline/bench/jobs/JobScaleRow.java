package io.tallyline.bench.jobs;

import io.tallyline.bench.Readings;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many stored jobs; then, among them, large jobs, long chains and many waiting polls. */
public final class JobScaleRow implements Row {
    private static final int WAITING_JOBS = 1_000;

    /** The numbers of the stored jobs start at 0, and those of all others here. */
    private long next = 1L << 40;

    @Override
    public String name() {
        return "scale-jobs";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        try (Server server = new Server(rig, "")) {
            return Stream.of(stored(rig, server), large(server), chains(server), polls(server))
                    .flatMap(List::stream)
                    .toList();
        }
    }

    private static List<Result> stored(Rig rig, Server server) throws Exception {
        AtomicLong stored = new AtomicLong();
        return Readings.atSizes(List.of(rig.scaled(100_000), rig.scaled(1_000_000)), "jobs", (size, readings) -> {
            long first = stored.getAndSet(size);
            double events = server.timeEvents(
                    "jobs",
                    () -> Jobs.PER_REQUEST
                            * server.load(32).run(new ReportedJobs(first, (int) (size - first) / Jobs.PER_REQUEST)));
            readings.add(
                    "Reported steps, up to that many stored jobs", "steps", events * Jobs.STEPS / (Jobs.STEPS + 1));
            Jobs.checkAllSucceeded(server, size);
            List<String> paths = ThreadLocalRandom.current()
                    .ints(2_000, 0, size)
                    .mapToObj(number -> "GET /v1/jobs/"
                            + server.api()
                                    .get("/v1/jobs?ref=order-" + number)
                                    .orFail()
                                    .at("/jobs/0/id")
                                    .asString())
                    .toList();
            readings.add(
                    "Status polls",
                    "polls",
                    rig.measureBriefly("polls", () -> {
                                long started = System.nanoTime();
                                return Rig.rate(
                                        server.load(256)
                                                .run(
                                                        rig.briefRun(),
                                                        _ -> paths.get(ThreadLocalRandom.current()
                                                                .nextInt(paths.size()))),
                                        started);
                            })
                            .median());
            readings.add("Listing 50 jobs by name", Result.MILLIS, server.millisToGet(() -> "/v1/jobs?name=bench"));
        });
    }

    private List<Result> large(Server server) throws Exception {
        return Readings.atSizes(List.of(1_000, 10_000), "steps", (size, readings) -> {
            readings.add(
                    "One job of parallel steps, reported at once",
                    "steps",
                    reportAll(server.api(), size, _ -> Jobs.EXTERNAL_STEP));
            readings.add(
                    "One chain of steps, reported at once",
                    "steps",
                    reportAll(server.api(), size, step -> Jobs.EXTERNAL_STEP + after(step)));
        });
    }

    /** The third of three runs. */
    private double reportAll(ApiClient api, int steps, IntFunction<String> fields) {
        double rate = 0;
        for (int run = 0; run < 3; run++) {
            long job = next++;
            long started = System.nanoTime();
            String path = api.post("/v1/jobs", Jobs.job(job, Jobs.steps(steps, fields)))
                    .orFail()
                    .path("statusUrl")
                    .asString();
            api.post(
                            "/v1/step-reports",
                            IntStream.range(0, steps)
                                    .mapToObj(step -> Jobs.report(job, step))
                                    .collect(Collectors.joining("\n")))
                    .orFail();
            Jobs.awaitSuccess(api, path);
            rate = Rig.rate(steps, started);
        }
        return rate;
    }

    private List<Result> chains(Server server) throws Exception {
        try (Workers _ = new Workers(server.api(), 1)) {
            return Readings.atSizes(List.of(50, 500), "steps", (size, readings) -> {
                long job = next++;
                long started = System.nanoTime();
                server.api()
                        .post("/v1/jobs", Jobs.job(job, Jobs.steps(size, step -> Jobs.WORKER_STEP + after(step))))
                        .orFail();
                Rig.await(
                        "the chain",
                        () -> server.api()
                                .get("/v1/jobs?ref=order-" + job)
                                .orFail()
                                .at("/jobs/0/status")
                                .asString("")
                                .equals("succeeded"));
                readings.add("Each step of a chain of worker steps", Result.MILLIS, Rig.millisSince(started) / size);
            });
        }
    }

    private List<Result> polls(Server server) throws Exception {
        ApiClient api = server.api();
        return Readings.atSizes(List.of(1_000, 10_000), "polls", (size, readings) -> {
            List<Long> jobs = Stream.generate(() -> next++).limit(WAITING_JOBS).toList();
            List<CompletableFuture<Reply>> polls = new ArrayList<>();
            for (var job : api.post(
                            "/v1/jobs",
                            jobs.stream()
                                    .map(number -> Jobs.job(number, Jobs.EXTERNAL))
                                    .collect(Collectors.joining(",", "[", "]")))
                    .orFail()
                    .path("jobs")) {
                String path = job.path("statusUrl").asString();
                Reply status = api.get(path);
                for (int i = 0; i < size / WAITING_JOBS; i++) {
                    polls.add(CompletableFuture.supplyAsync(
                            () -> Jobs.nextStatus(api, path, status), Thread::startVirtualThread));
                }
            }
            Rig.await(
                    "the polls to wait",
                    () -> api.get("/metrics").body().contains("tallyline_jobs_watchers " + size + ".0"));
            long started = System.nanoTime();
            api.post(
                            "/v1/step-reports",
                            jobs.stream().map(job -> Jobs.report(job, 0)).collect(Collectors.joining("\n")))
                    .orFail();
            polls.forEach(poll -> Rig.check(
                    "the steps that a poll shows",
                    poll.join().orFail().path("completedSteps").asInt(),
                    1));
            readings.add("Waking the polls that wait on 1,000 jobs", "polls", Rig.rate(size, started));
        });
    }

    private static String after(int step) {
        return step == 0 ? "" : ",\"after\":[\"step-" + (step - 1) + "\"]";
    }
}
