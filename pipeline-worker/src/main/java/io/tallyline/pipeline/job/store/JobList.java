package io.tallyline.pipeline.job.store;

import static io.tallyline.processing.sql.Rows.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.job.JobId;
import io.tallyline.service.log.Stream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists jobs, newest first. */
@Component
public final class JobList {
    private final Database database;

    public record Filter(
            @Nullable String name,
            @Nullable JobStatus status,
            @Nullable JobId id) {}

    public record Entry(
            String id,
            String name,
            @Nullable String ref,
            JobStatus status,
            int completedSteps,
            int totalSteps,
            Instant createdAt,
            Instant updatedAt,
            @Nullable Instant endedAt) {}

    JobList(Stores stores) {
        database = stores.of(Stream.JOBS).database();
    }

    public List<Entry> page(Filter filter, @Nullable JobKey after, int limit) {
        StringBuilder where = new StringBuilder("TRUE");
        List<Object> values = new ArrayList<>();
        if (filter.status() != null) {
            where.append(" AND status = ").append(JobRow.code(filter.status()));
        } else {
            where.append(" AND status <> ").append(JobRow.code(JobStatus.EXPECTED));
        }
        if (filter.name() != null) {
            where.append(" AND name = ?");
            values.add(filter.name());
        }
        if (filter.id() != null) {
            where.append(" AND id = ?");
            values.add(filter.id().bytes());
        }
        if (after != null) {
            where.append(" AND created_at <= ? AND (created_at < ? OR id < ?)");
            values.addAll(
                    List.of(after.createdAt(), after.createdAt(), after.id().bytes()));
        }
        if (index(filter).equals("by_name")) {
            // MySQL does not see that this index ends in the id, and would sort every job of the name.
            database.jdbc()
                    .queryForList(
                            "SELECT created_at FROM jobs_job FORCE INDEX (by_name) WHERE " + where
                                    + " ORDER BY created_at DESC LIMIT 1 OFFSET " + (limit - 1),
                            Long.class,
                            values.toArray())
                    .forEach(oldest -> where.append(" AND created_at >= ").append(oldest));
        }
        String newestFirst = " ORDER BY created_at DESC, id DESC";
        // The inner query can sort on an index alone, so that only one page of rows is read.
        return database.jdbc()
                .query(
                        "SELECT created_at, id, status, name, ref, completed, total, updated_at, ended_at FROM (SELECT created_at, id"
                                + " FROM jobs_job FORCE INDEX (" + index(filter) + ") WHERE " + where + newestFirst
                                + " LIMIT " + limit
                                + ") page JOIN jobs_job USING (created_at, id)" + newestFirst,
                        (row, _) -> new Entry(
                                JobRow.key(row).id().toString(),
                                text(row, 4),
                                row.getBytes(5) instanceof byte[] ref ? new String(ref, UTF_8) : null,
                                JobRow.status(row),
                                row.getInt(6),
                                row.getInt(7),
                                Instant.ofEpochMilli(row.getLong(1)),
                                Instant.ofEpochMilli(row.getLong(8)),
                                row.getLong(9) == 0 ? null : Instant.ofEpochMilli(row.getLong(9))),
                        values.toArray());
    }

    /** Most jobs have succeeded, so any other status narrows the search more than a name does. */
    private static String index(Filter filter) {
        if (filter.id() != null) {
            return "by_id";
        }
        if (filter.status() != null && filter.status() != JobStatus.SUCCEEDED) {
            return "by_status";
        }
        return filter.name() != null ? "by_name" : "PRIMARY";
    }
}
