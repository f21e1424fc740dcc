package io.tallyline.bench.jobs;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

public final class ReportedStepsRow implements Row {
    private static final int CONNECTIONS = 32;

    @Override
    public String name() {
        return "reported-steps";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        int groups = rig.amountAt(40_000) / Jobs.STEPS / Jobs.PER_REQUEST;
        AtomicLong submitted = new AtomicLong();
        Figure ours;
        Result cost;
        try (Server server = new Server(rig, "")) {
            ours = rig.measure("Tallyline", () -> {
                long first = submitted.getAndAdd((long) groups * Jobs.PER_REQUEST);
                double events = server.timeEvents(
                        "jobs",
                        () -> Jobs.PER_REQUEST * server.load(CONNECTIONS).run(new ReportedJobs(first, groups)));
                return events * Jobs.STEPS / (Jobs.STEPS + 1);
            });
            cost = server.cost("a job or a report");
            Jobs.checkAllSucceeded(server, submitted.get());
        }
        return List.of(
                new Result(
                        "Reported steps, jobs of 9",
                        "steps",
                        4,
                        8,
                        ours,
                        rig.unlessAlone(() -> List.of(plain(rig))),
                        List.of()),
                cost);
    }

    /** A transaction per step, which inserts the step and increments its job: no foreign key, and no HTTP. */
    private static Figure plain(Rig rig) throws Exception {
        try (PeerDatabase database = new PeerDatabase(
                        rig.mysql().database("plain"),
                        CONNECTIONS,
                        "CREATE TABLE job (id BIGINT PRIMARY KEY, sequence INT NOT NULL, status VARCHAR(10) NOT NULL)",
                        "CREATE TABLE step (job BIGINT, number INT, PRIMARY KEY (job, number))");
                ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS)) {
            AtomicLong jobs = new AtomicLong();
            Figure figure = rig.measure("plain design", () -> {
                long before = jobs.get();
                long started = System.nanoTime();
                Callable<Boolean> worker = () -> {
                    while (System.nanoTime() - started < rig.runLength().toNanos()) {
                        plainJob(database, jobs.incrementAndGet());
                    }
                    return true;
                };
                for (Future<Boolean> ended : threads.invokeAll(Collections.nCopies(CONNECTIONS, worker))) {
                    ended.get();
                }
                return Rig.rate((jobs.get() - before) * Jobs.STEPS, started);
            });
            Rig.check(
                    "the plain design's finished jobs",
                    database.number("SELECT COUNT(*) FROM job WHERE status = 'succeeded' AND sequence = 9"),
                    jobs.get());
            return figure;
        }
    }

    private static void plainJob(PeerDatabase database, long id) throws SQLException {
        try (Connection connection = database.pool.getConnection();
                PreparedStatement submit = connection.prepareStatement("INSERT INTO job VALUES (?, 0, 'running')");
                PreparedStatement step = connection.prepareStatement("INSERT INTO step VALUES (?, ?)");
                PreparedStatement advance = connection.prepareStatement(
                        "UPDATE job SET status = IF(sequence = 8, 'succeeded', status), sequence = sequence + 1 WHERE id = ?")) {
            for (PreparedStatement statement : List.of(submit, step, advance)) {
                statement.setLong(1, id);
            }
            submit.executeUpdate();
            connection.setAutoCommit(false);
            for (int number = 0; number < Jobs.STEPS; number++) {
                step.setInt(2, number);
                step.executeUpdate();
                advance.executeUpdate();
                connection.commit();
            }
        }
    }
}
