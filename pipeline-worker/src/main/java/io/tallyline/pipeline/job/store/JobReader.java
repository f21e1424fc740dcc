package io.tallyline.pipeline.job.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tallyline.events.EventJson;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.pipeline.job.rules.Paged;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.Refusal;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.Plan;
import io.tallyline.service.job.PlanCodec;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads stored jobs, through any copy. All calls block. */
@Component
public final class JobReader {
    private static final int SMALL_JSON = 1024;
    private static final int TREE_BYTES_PER_CHARACTER = 10;

    private final Stores.Store store;
    private final Database database;
    private final Parts parts;
    // What is large never changes, and is needed again for every step of its job: reading it once keeps a step's cost
    // flat.
    private final Cache<JobKey, Plan> plans = Caffeine.newBuilder()
            .maximumWeight(32 << 20)
            .weigher((JobKey _, Plan plan) -> plan.weight())
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    private final Cache<ValueKey, Parsed> values = Caffeine.newBuilder()
            .maximumWeight(32 << 20)
            .weigher((ValueKey _, Parsed value) -> value.length() * TREE_BYTES_PER_CHARACTER)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    /** However many pollers come at once, most of the pool stays free for the owners. */
    private final Semaphore turns = new Semaphore(4, true);

    record ValueKey(JobKey job, String what, int step) {}

    private record Parsed(JsonNode json, int length) {}

    JobReader(Stores stores) {
        store = stores.of(Stream.JOBS);
        database = store.database();
        parts = new Parts(database);
    }

    /** Refuses with 404 only once the owner has applied everything that was accepted before this call. */
    public JobRow require(String id) {
        JobId job = JobId.tryParse(id);
        return Optional.ofNullable(job)
                .flatMap(known -> find(known).or(() -> findLatest(known)))
                .orElseThrow(JobReader::missing);
    }

    /** Like {@link #require}, and shows everything that was accepted before this call. */
    public JobRow requireLatest(String id) {
        return Optional.ofNullable(JobId.tryParse(id)).flatMap(this::findLatest).orElseThrow(JobReader::missing);
    }

    public Optional<JobRow> find(JobId id) {
        return Optional.ofNullable(findAll(List.of(id)).get(id));
    }

    /** Leaves out the jobs of which only early reports have come. */
    public Map<JobId, JobRow> findAll(Collection<JobId> ids) {
        Map<JobId, JobRow> found = inTurn(() -> rows(ids));
        found.values().removeIf(row -> row.standing().status() == JobStatus.EXPECTED);
        return found;
    }

    public Map<JobId, JobRow> rows(Collection<JobId> ids) {
        Map<JobId, JobRow> rows = HashMap.newHashMap(ids.size());
        database.queryIn(select(JobRow.COLUMNS), ids.stream().map(JobId::bytes).toList(), result -> {
            JobRow row = JobRow.read(result);
            rows.put(row.key().id(), row);
        });
        return rows;
    }

    public Map<JobId, Long> versions(Collection<JobId> ids) {
        Map<JobId, Long> versions = HashMap.newHashMap(ids.size());
        database.queryIn(
                select("id, version"),
                ids.stream().map(JobId::bytes).toList(),
                row -> versions.put(JobId.of(row.getBytes(1)), row.getLong(2)));
        return versions;
    }

    /** Those jobs of the tickets that still exist. */
    public Map<JobKey, StoredJob> jobsOf(Collection<Ticket> tickets) {
        Map<JobKey, StoredJob> jobs = new HashMap<>();
        rows(tickets.stream().map(ticket -> ticket.job().id()).distinct().toList())
                .values()
                .forEach(row -> jobs.put(row.key(), open(row)));
        return jobs;
    }

    /** A job whose further pages are read as they are needed, and so may be newer than its row. */
    public StoredJob open(JobRow row) {
        return new StoredJob(row, this, parts);
    }

    /** Reads the whole job as it was at one instant, which is that of the row or a later one. */
    public <T> T readWhole(JobRow row, Function<StoredJob, T> reading) {
        if (row.total() <= Paged.PAGE) {
            return inTurn(() -> reading.apply(open(row)));
        }
        JobId id = row.key().id();
        return inTurn(() -> database.transaction(() -> {
            database.jdbc().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            StoredJob job = open(Optional.ofNullable(rows(List.of(id)).get(id)).orElseThrow(JobReader::missing));
            job.readAllSteps();
            return reading.apply(job);
        }));
    }

    Plan plan(JobRow row) {
        if (row.plan() != null) {
            return PlanCodec.fromBytes(row.plan());
        }
        Plan plan = plans.getIfPresent(row.key());
        if (plan == null) {
            plan = PlanCodec.fromBytes(parts.readOne(row.key(), Parts.Kind.PLAN, 0));
            plans.put(row.key(), plan);
        }
        return plan;
    }

    JsonNode parse(ValueKey key, Supplier<String> source) {
        Parsed known = values.getIfPresent(key);
        if (known != null) {
            return known.json();
        }
        String text = source.get();
        JsonNode json = EventJson.MAPPER.readTree(text);
        if (text.length() > SMALL_JSON) {
            values.put(key, new Parsed(json, text.length()));
        }
        return json;
    }

    private Optional<JobRow> findLatest(JobId id) {
        store.catchUp().awaitApplied(id.slot());
        return find(id);
    }

    private <T> T inTurn(Supplier<T> reading) {
        try {
            if (!turns.tryAcquire(10, TimeUnit.SECONDS)) {
                throw Refusal.unavailable("Too many jobs are being read. Try again shortly.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.unavailable("The reading was interrupted.", e);
        }
        try {
            return reading.get();
        } finally {
            turns.release();
        }
    }

    private static String select(String columns) {
        return "SELECT " + columns + " FROM jobs_job FORCE INDEX (by_id) WHERE id IN (?...)";
    }

    private static Refusal missing() {
        return Refusal.notFound("There is no job with this id. A finished job is removed after the retention time.");
    }
}
