package io.tallyline.pipeline.status;

import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobRow;
import io.tallyline.service.job.JobId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Finds jobs for many polls in one query: those that came while the last one ran. Each poll's query starts after the
 * poll came, so it sees all that a query of its own would.
 */
final class SharedLookUps {
    private static final int MOST_AT_ONCE = 500;

    private record Wanted(JobId id, CompletableFuture<Optional<JobRow>> row) {}

    private final JobReader reader;
    private final Executor threads;
    private final Queue<Wanted> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unserved = new AtomicInteger();

    SharedLookUps(JobReader reader, Executor threads) {
        this.reader = reader;
        this.threads = threads;
    }

    /** Never blocks. */
    CompletableFuture<Optional<JobRow>> find(JobId id) {
        Wanted wanted = new Wanted(id, new CompletableFuture<>());
        waiting.add(wanted);
        if (unserved.getAndIncrement() == 0) {
            threads.execute(this::serveAll);
        }
        return wanted.row();
    }

    private void serveAll() {
        for (int left = unserved.get(); left > 0; ) {
            int count = Math.min(left, MOST_AT_ONCE);
            serve(Stream.generate(waiting::remove).limit(count).toList());
            left = unserved.addAndGet(-count);
        }
    }

    private void serve(List<Wanted> group) {
        try {
            Map<JobId, JobRow> rows =
                    reader.findAll(group.stream().map(Wanted::id).distinct().toList());
            group.forEach(wanted -> wanted.row().complete(Optional.ofNullable(rows.get(wanted.id()))));
        } catch (RuntimeException e) {
            group.forEach(wanted -> wanted.row().completeExceptionally(e));
        }
    }
}
