package io.tallyline.bench.jobs;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Rig;
import io.tallyline.servers.DatabaseLogin;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jobrunr.configuration.JobRunr;
import org.jobrunr.jobs.states.StateName;
import org.jobrunr.scheduling.JobScheduler;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.common.SqlStorageProviderFactory;

/** JobRunr in this process. A step is one of its jobs. */
public final class JobRunrPeer {
    private static final int THREADS = 32;
    private static final AtomicLong DONE = new AtomicLong();

    private JobRunrPeer() {}

    /** Public, because JobRunr stores the call and makes it by reflection. */
    public static void step(int unusedNumber) {
        DONE.incrementAndGet();
    }

    static Figure measure(Rig rig, DatabaseLogin login) throws Exception {
        try (PeerDatabase database = new PeerDatabase(login, THREADS + 8)) {
            StorageProvider storage = SqlStorageProviderFactory.using(database.pool);
            JobScheduler scheduler = JobRunr.configure()
                    .useStorageProvider(storage)
                    .useBackgroundJobServer(
                            BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                                    .andWorkerCount(THREADS)
                                    .andPollInterval(Duration.ofSeconds(5)))
                    .initialize()
                    .getJobScheduler();
            try {
                int steps = rig.amountAt(1_800);
                return rig.measure("JobRunr", () -> {
                    long before = DONE.get();
                    long enqueuing = System.nanoTime();
                    scheduler.enqueue(IntStream.range(0, steps).boxed(), number -> step(number));
                    // It looks for work every five seconds at the most, and that wait is left out of its time.
                    long enqueued = System.nanoTime();
                    Rig.await("JobRunr's first step", () -> DONE.get() > before);
                    long started = enqueuing + (System.nanoTime() - enqueued);
                    Rig.await(
                            "JobRunr",
                            () -> DONE.get() >= before + steps
                                    && storage.countJobs(StateName.SUCCEEDED) == before + steps);
                    return Rig.rate(steps, started);
                });
            } finally {
                JobRunr.destroy();
            }
        }
    }
}
