package io.tallyline.pipeline.status;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tallyline.events.EventJson;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobRow;
import io.tallyline.service.Refusal;
import io.tallyline.service.job.JobId;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Reads and renders jobs off the event loops. All who want one version of a job at once share one rendering. */
@Component
final class Snapshots {
    private static final Executor THREADS =
            task -> Thread.ofVirtual().name("job-status").start(task);
    private static final Scheduler BLOCKING = Schedulers.fromExecutor(THREADS);

    private static final Duration LONGEST_LOOK_UP = Duration.ofSeconds(10);

    private final JobReader reader;
    private final SharedLookUps lookUps;
    private final AsyncCache<Key, Snapshot> rendered = Caffeine.newBuilder()
            .maximumWeight(32 << 20)
            .weigher((Key _, Snapshot snapshot) -> 1024 + snapshot.json().length)
            .expireAfterWrite(Duration.ofSeconds(2))
            .buildAsync();

    private record Key(JobKey job, long version, boolean detailed) {}

    record Snapshot(JobRow row, byte[] json) {}

    Snapshots(JobReader reader) {
        this.reader = reader;
        this.lookUps = new SharedLookUps(reader, THREADS);
    }

    Mono<JobRow> row(String id) {
        return Mono.justOrEmpty(JobId.tryParse(id))
                .flatMap(job -> Mono.fromFuture(lookUps.find(job)))
                .timeout(
                        LONGEST_LOOK_UP,
                        Mono.error(() -> Refusal.unavailable("Too many jobs are being read. Try again shortly.")))
                .mapNotNull(found -> found.orElse(null))
                .switchIfEmpty(Mono.fromCallable(() -> reader.requireLatest(id)).subscribeOn(BLOCKING));
    }

    Mono<Snapshot> render(JobRow row, boolean detailed) {
        Key key = new Key(row.key(), row.standing().version(), detailed);
        return Mono.fromFuture(
                () -> rendered.get(key, (_, _) -> CompletableFuture.supplyAsync(() -> read(row, detailed), THREADS)),
                true);
    }

    private Snapshot read(JobRow row, boolean detailed) {
        return reader.readWhole(
                row, job -> new Snapshot(job.row(), EventJson.MAPPER.writeValueAsBytes(JobView.of(job, detailed))));
    }
}
