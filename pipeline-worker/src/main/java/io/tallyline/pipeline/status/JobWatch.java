package io.tallyline.pipeline.status;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobRow;
import io.tallyline.pipeline.job.store.JobStore;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.service.Loop;
import io.tallyline.service.job.JobId;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Wakes those who wait for a job to change. A commit in this copy wakes them at once. For the other copies' commits, one
 * thread reads the versions of all watched jobs in bulk, whenever the owners' positions have moved.
 */
@Component
final class JobWatch {
    private static final Duration PAUSE = Duration.ofMillis(100);
    /** A scan of very many jobs is put off so that it takes no more than a tenth of the time. */
    private static final int REST_PER_SCAN = 9;

    private final JobReader reader;
    private final Positions positions;
    private final Map<JobId, Set<Watcher>> watched = new ConcurrentHashMap<>();
    private final Set<JobId> suspects = ConcurrentHashMap.newKeySet();
    private final Loop loop = new Loop("job-watch", PAUSE, this::look);
    private List<List<Long>> scannedAt = List.of();
    private long nextScan = System.nanoTime();

    private record Watcher(long version, CompletableFuture<JobRow> change) {}

    JobWatch(JobReader reader, JobStore store, Stores stores, MeterRegistry meters) {
        this.reader = reader;
        this.positions = new Positions(stores.of(Stream.JOBS).database());
        Gauge.builder(
                        "tallyline.jobs.watchers",
                        () -> watched.values().stream().mapToInt(Set::size).sum())
                .description("Status polls and event streams that wait for a change")
                .register(meters);
        store.onCommit(commit -> {
            if (!watched.isEmpty()
                    && suspects.addAll(
                            commit.jobs().stream().filter(watched::containsKey).toList())) {
                loop.wake();
            }
        });
    }

    /** The job once it differs from this row; empty if the time passes first, or this copy stops. */
    Mono<JobRow> next(JobRow seen, Duration atMost) {
        JobId id = seen.key().id();
        long version = seen.standing().version();
        return Mono.defer(() -> {
            Watcher watcher = new Watcher(version, new CompletableFuture<>());
            watched.compute(id, (_, others) -> {
                Set<Watcher> all = others == null ? ConcurrentHashMap.newKeySet() : others;
                all.add(watcher);
                return all;
            });
            // The job may have changed between the reading of the row and now.
            suspects.add(id);
            loop.wake();
            if (!isRunning()) {
                watcher.change().cancel(false);
            }
            return Mono.fromFuture(watcher.change())
                    .onErrorComplete(CancellationException.class)
                    .take(atMost)
                    .doFinally(_ -> watched.computeIfPresent(
                            id, (_, all) -> all.remove(watcher) && all.isEmpty() ? null : all));
        });
    }

    private void look() {
        Set<JobId> ids = new HashSet<>(suspects);
        ids.forEach(suspects::remove);
        try {
            tell(ids);
            if (!watched.isEmpty() && System.nanoTime() - nextScan >= 0) {
                scan();
            }
        } catch (RuntimeException outage) {
            suspects.addAll(ids);
            throw outage;
        }
    }

    private void scan() {
        long started = System.nanoTime();
        List<List<Long>> now = positions.all().stream()
                .map(at -> List.of(at.offset(), (long) at.entry(), at.clock().now()))
                .toList();
        if (!now.equals(scannedAt)) {
            tell(Set.copyOf(watched.keySet()));
            scannedAt = now;
        }
        nextScan = System.nanoTime() + Math.max(PAUSE.toNanos() / 2, REST_PER_SCAN * (System.nanoTime() - started));
    }

    private void tell(Set<JobId> ids) {
        List<JobId> changed = reader.versions(ids).entrySet().stream()
                .filter(job -> watchers(job.getKey()).stream().anyMatch(watcher -> watcher.version() < job.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        reader.rows(changed)
                .forEach((id, row) -> watchers(id).stream()
                        .filter(watcher -> watcher.version() < row.standing().version())
                        .forEach(watcher -> watcher.change().complete(row)));
    }

    private Set<Watcher> watchers(JobId id) {
        return watched.getOrDefault(id, Set.of());
    }

    @Bean
    Loop jobWatchLoop() {
        return loop;
    }

    boolean isRunning() {
        return loop.isRunning();
    }

    /** Runs before the web server stops, which would otherwise wait for the long polls. */
    @EventListener(ContextClosedEvent.class)
    void release() {
        loop.close();
        watched.values().forEach(all -> all.forEach(watcher -> watcher.change().cancel(false)));
    }
}
