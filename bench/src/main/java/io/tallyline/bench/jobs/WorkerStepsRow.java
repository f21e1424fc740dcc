package io.tallyline.bench.jobs;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.servers.LocalMysql;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

public final class WorkerStepsRow implements Row {
    private static final int WORKERS = 8;

    @Override
    public String name() {
        return "worker-steps";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        int requests = rig.amountAt(20_000) / Jobs.STEPS / Jobs.PER_REQUEST;
        AtomicLong submitted = new AtomicLong();
        Figure ours;
        Result cost;
        try (Server server = new Server(rig, "");
                Workers workers = new Workers(server.api(), WORKERS)) {
            ours = rig.measure(
                    "Tallyline",
                    () -> server.time(() -> {
                        long until = submitted.get() + (long) requests * Jobs.PER_REQUEST;
                        server.load(4).run(body -> {
                            if (submitted.get() == until) {
                                return null;
                            }
                            body.array(
                                    Jobs.PER_REQUEST,
                                    _ -> body.add(Jobs.job(submitted.getAndIncrement(), Jobs.WORKER)));
                            return "POST /v1/jobs";
                        });
                        Rig.await("the workers", () -> workers.reported() >= until * Jobs.STEPS);
                        server.settle("jobs");
                        return (long) requests * Jobs.PER_REQUEST * Jobs.STEPS;
                    }));
            cost = server.cost("a worker step");
            Rig.check("the number of steps that were worked", workers.reported(), submitted.get() * Jobs.STEPS);
            Jobs.checkAllSucceeded(server, submitted.get());
        }
        return List.of(
                new Result(
                        "Worker steps, jobs of 9",
                        "steps",
                        2,
                        4,
                        ours,
                        rig.unlessAlone(() -> {
                            LocalMysql mysql = rig.mysql();
                            Figure dbScheduler = DbSchedulerPeer.measure(rig, mysql.database("scheduler"));
                            Figure jobRunr = JobRunrPeer.measure(rig, mysql.database("jobrunr"));
                            try (TemporalPeer temporal = new TemporalPeer(rig)) {
                                int jobs = rig.amountAt(300) / Jobs.STEPS;
                                return List.of(dbScheduler, jobRunr, rig.measureWarm(TemporalPeer.NAME, () -> {
                                    long started = System.nanoTime();
                                    temporal.run(jobs);
                                    return Rig.rate((long) jobs * Jobs.STEPS, started);
                                }));
                            }
                        }),
                        List.of()),
                cost);
    }
}
