package io.tallyline.pipeline.status;

import io.tallyline.events.InvalidField;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.pipeline.job.store.JobList;
import io.tallyline.service.Spelling;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.Settings;
import io.tallyline.service.http.Page;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.JobIds;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ListRoute {
    private static final int MOST = 1000;
    private static final List<JobStatus> STATUSES = Arrays.stream(JobStatus.values())
            .filter(status -> status != JobStatus.EXPECTED)
            .toList();

    private final JobList list;
    private final JobIds ids;

    record Listing(List<JobList.Entry> jobs, @Nullable String next) {}

    ListRoute(JobList list, Settings settings) {
        this.list = list;
        this.ids = new JobIds(settings.secret());
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/jobs")
    Listing list(
            @RequestParam(defaultValue = "") String name,
            @RequestParam(defaultValue = "") String status,
            @RequestParam(defaultValue = "") String ref,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(defaultValue = "50") int limit) {
        Page.checkLimit(limit, MOST);
        JobList.Filter filter = new JobList.Filter(
                name.isEmpty() ? null : name,
                status.isEmpty() ? null : status(status),
                ref.isEmpty() ? null : ids.ofRef(ref));
        List<JobList.Entry> jobs = list.page(filter, cursor.isEmpty() ? null : place(cursor), limit + 1);
        if (jobs.size() <= limit) {
            return new Listing(jobs, null);
        }
        JobList.Entry last = jobs.get(limit - 1);
        return new Listing(jobs.subList(0, limit), last.createdAt().toEpochMilli() + "-" + last.id());
    }

    private static JobStatus status(String word) {
        return STATUSES.stream()
                .filter(status -> status.word().equalsIgnoreCase(word))
                .findAny()
                .orElseThrow(() -> new InvalidField(
                        "status",
                        "unknown value; "
                                + Spelling.suggest(
                                        word,
                                        STATUSES.stream().map(JobStatus::word).toList())));
    }

    private static JobKey place(String cursor) {
        if (!cursor.matches("\\d{1,18}-[0-9a-f]{32}")) {
            throw new InvalidField("cursor", "must be the field next of an earlier page");
        }
        String[] parts = cursor.split("-");
        return new JobKey(Long.parseLong(parts[0]), JobId.parse(parts[1]));
    }
}
