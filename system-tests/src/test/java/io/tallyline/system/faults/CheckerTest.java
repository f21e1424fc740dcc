package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.faults.Cluster.Copy;
import io.tallyline.system.faults.Finding.Kind;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The checker can fail: it notices when a guard is taken away. */
@Tag("long")
class CheckerTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void withoutTheFenceOrTheStepGuardItFindsStepsThatCountedTwice() throws Exception {
        try (Traffic traffic = new Traffic();
                Cluster cluster = new Cluster(traffic.settings(), Cluster.TOGETHER)) {
            Copy copy = cluster.copiesOf(Service.PIPELINE).getFirst();

            copy.restart(Sabotage.brokenFence());
            traffic.start(cluster::portsOf, random);
            traffic.probe();
            traffic.finish(Duration.ofMinutes(1));
            traffic.start(cluster::portsOf, random);
            new Striker(cluster, traffic, random.split()).freeze(copy, "jobs", "applied");
            traffic.stop();
            long byTheFence = awaitDoubled(traffic, 0);

            copy.restart(Sabotage.brokenStepGuard());
            traffic.start(cluster::portsOf, random);
            long before = traffic.events();
            Patience.await("some load").until(() -> traffic.events() > before + 50_000);
            traffic.stop();
            long byBoth = awaitDoubled(traffic, byTheFence);

            System.out.printf(
                    "Doubled without the fence: %d. Without the step guard: %d more.%n",
                    byTheFence, byBoth - byTheFence);
        }
    }

    /** Waits for the ledger of jobs first, so that all of one sabotage's damage is counted before the next begins. */
    private static long awaitDoubled(Traffic traffic, long moreThan) {
        return doubled(Patience.await("the checker's findings")
                .pollInterval(Duration.ofSeconds(1))
                .until(
                        traffic::check,
                        findings -> doubled(findings) > moreThan
                                && findings.stream()
                                        .noneMatch(finding -> finding.kind() == Kind.UNBALANCED
                                                && finding.detail().startsWith("jobs"))));
    }

    private static long doubled(List<Finding> findings) {
        return findings.stream()
                .filter(finding ->
                        finding.kind() == Kind.DOUBLED && finding.detail().contains("completedSteps"))
                .mapToLong(Finding::count)
                .sum();
    }
}
