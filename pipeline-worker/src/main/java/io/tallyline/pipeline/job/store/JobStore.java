package io.tallyline.pipeline.job.store;

import io.tallyline.events.StepType;
import io.tallyline.pipeline.job.rules.Effect;
import io.tallyline.pipeline.job.rules.JobState;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.processing.Stores;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.timers.StateStore;
import io.tallyline.processing.work.Work;
import io.tallyline.service.job.JobId;
import io.tallyline.service.log.Stream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The owner's side of the job tables: it stores states, and carries out effects in the same transaction. */
@Component
public final class JobStore implements StateStore<JobState, Effect> {
    private final Stores.Store store;
    private final JobReader reader;
    private final ReadyTable ready;
    private final List<Consumer<Commit>> listeners = new CopyOnWriteArrayList<>();

    /** What this process has just committed. Other copies are not told, so a listener must also look for itself. */
    public record Commit(List<JobId> jobs, Set<String> filledQueues) {}

    JobStore(Stores stores, JobReader reader, ReadyTable ready) {
        this.store = stores.of(Stream.JOBS);
        this.reader = reader;
        this.ready = ready;
    }

    /** The listener runs on an owner's thread, and must not block. */
    public void onCommit(Consumer<Commit> listener) {
        listeners.add(listener);
    }

    @Override
    public Map<String, JobState> load(Collection<String> keys) {
        Map<String, JobState> states = new HashMap<>();
        reader.rows(keys.stream().map(JobId::parse).toList())
                .forEach((id, row) -> states.put(id.toString(), reader.open(row).toState()));
        return states;
    }

    @Override
    public void store(Partition partition, List<Change<JobState>> changes, List<Effect> effects) {
        JobWriter writer = new JobWriter(store.database());
        changes.forEach(change -> writer.add(change.before(), change.after()));
        Map<String, List<Ticket>> queued = new TreeMap<>();
        List<Work> work = new ArrayList<>();
        List<JobState> ended = new ArrayList<>();
        for (Effect effect : effects) {
            switch (effect) {
                case Effect.Opened opened
                when opened.step().type() == StepType.WORKER ->
                    queued.computeIfAbsent(opened.step().lane(), _ -> new ArrayList<>())
                            .add(opened.ticket());
                case Effect.Opened opened -> work.add(JobWork.start(opened.ticket(), opened.step()));
                case Effect.Abandoned abandoned -> work.add(JobWork.stop(abandoned.ticket(), abandoned.step()));
                case Effect.OutputKept output -> writer.add(output);
                case Effect.Superseded past -> writer.add(past);
                case Effect.Ended end -> {
                    ended.add(end.job());
                    JobWork.webhook(end.job()).ifPresent(work::add);
                }
            }
        }
        writer.write();
        ready.add(queued);
        store.work().add(work);
        JobAlerts.raise(store, ended);
    }

    @Override
    public void committed(List<Change<JobState>> changes, List<Effect> effects) {
        Set<String> queues = effects.stream()
                .<String>mapMulti((effect, lanes) -> {
                    if (effect instanceof Effect.Opened opened && opened.step().type() == StepType.WORKER) {
                        lanes.accept(opened.step().lane());
                    }
                })
                .collect(Collectors.toSet());
        Commit commit = new Commit(
                changes.stream().map(change -> JobId.parse(change.key())).toList(), queues);
        listeners.forEach(listener -> listener.accept(commit));
    }

    /** A query for each status, since the index is in order of time only within one. */
    @Override
    public List<Timer> timers(Partition partition, long from, long until, int limit) {
        List<Timer> timers = new ArrayList<>();
        for (JobStatus status : JobStatus.values()) {
            timers.addAll(store.database()
                    .jdbc()
                    .query(
                            "SELECT wake_at, id FROM jobs_job FORCE INDEX (by_status) WHERE status = ? AND wake_at >= ? AND wake_at < ? AND "
                                    + partition.ownsSql("slot") + " ORDER BY wake_at LIMIT ?",
                            (row, _) -> new Timer(
                                    row.getLong(1), JobId.of(row.getBytes(2)).toString()),
                            JobRow.code(status),
                            from,
                            until,
                            limit));
        }
        return timers.stream()
                .sorted(Comparator.comparingLong(Timer::due))
                .limit(limit)
                .toList();
    }

    @Override
    public boolean isWatched() {
        return true;
    }

    @Override
    public int weight(JobState state) {
        return state.weight();
    }
}
