package io.tallyline.pipeline.job.store;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.events.Alert;
import io.tallyline.pipeline.job.rules.JobState;
import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The alert {@code job:<name>}. Every failure is sent, and a success only if its name is failing. */
final class JobAlerts {
    private JobAlerts() {}

    static void raise(Stores.Store store, List<JobState> ended) {
        Database database = store.database();
        SortedSet<String> involved = new TreeSet<>();
        database.queryIn(
                "SELECT name FROM jobs_failing WHERE name IN (?...)",
                ended.stream().map(job -> job.plan().name()).distinct().toList(),
                row -> involved.add(text(row, 1)));
        Set<String> failing = new HashSet<>(involved);
        ended.stream()
                .filter(job -> job.status() == JobStatus.FAILED)
                .forEach(job -> involved.add(job.plan().name()));
        if (involved.isEmpty()) {
            return;
        }
        // Jobs of one name end in every partition. Locking the name puts their alerts in the order of its row's
        // changes.
        database.batch(
                "INSERT INTO jobs_failing (name) VALUES (?) ON DUPLICATE KEY UPDATE name = name", involved, name ->
                        new Object[] {name});
        List<Alert> alerts = new ArrayList<>();
        for (JobState job : ended) {
            String name = job.plan().name();
            if (job.status() == JobStatus.FAILED) {
                failing.add(name);
                alerts.add(Alert.failed("job:" + name, message(job)));
            } else if (job.status() == JobStatus.SUCCEEDED && failing.remove(name)) {
                alerts.add(Alert.ok("job:" + name));
            }
        }
        involved.removeAll(failing);
        database.updateIn("DELETE FROM jobs_failing WHERE name IN (?...)", involved);
        store.alerts().raise(alerts);
    }

    private static String message(JobState job) {
        int step = job.standing().failedStep();
        String ref = job.plan().ref() == null ? "" : " (" + job.plan().ref() + ")";
        return "Step " + job.nameOf(step) + " of job " + job.key().id() + ref + " failed: "
                + job.step(step).attempt().error();
    }
}
