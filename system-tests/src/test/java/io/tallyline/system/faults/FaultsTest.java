package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.system.Patience;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** By default a few faults, against two processes that each run all four services. {@code system-tests/faults} sets the properties that ask for a long run. */
class FaultsTest {
    private static final List<Fault> SHORT_FORM = List.of(
            Fault.CUT_AFTER_MYSQL_COMMITS,
            Fault.MYSQL_KILLED,
            Fault.COUNTER_KILLED,
            Fault.REDIS_BACK_WITH_OLD_DATA,
            Fault.CUT_AFTER_KAFKA_APPENDS,
            Fault.BROKER_KILLED);

    private final SplittableRandom random = new SplittableRandom(Long.getLong("seed", 1));

    @Test
    void nothingIsLostOrDoubled() throws Exception {
        List<Fault> faults = chosenFaults();
        Map<Fault, List<Duration>> recoveries = new EnumMap<>(Fault.class);
        try (Traffic traffic = new Traffic();
                Cluster cluster =
                        new Cluster(traffic.settings(), faults.equals(SHORT_FORM) ? Cluster.TOGETHER : Cluster.APART)) {
            Striker striker = new Striker(cluster, traffic, random.split());
            traffic.start(cluster::portsOf, random);
            traffic.probe();
            Duration calm = traffic.probe();
            for (Fault fault : faults) {
                Duration recovery = striker.strike(fault);
                recoveries.computeIfAbsent(fault, _ -> new ArrayList<>()).add(recovery);
                cluster.awaitWhole();
                traffic.probe();
                System.out.printf(
                        "%tT %s: %s, at %,d events%n",
                        System.currentTimeMillis(), fault.label(), seconds(recovery), traffic.events());
                assertThat(traffic.witnessed()).isEmpty();
            }
            Patience.await("enough events")
                    .atMost(Duration.ofHours(2))
                    .until(() -> traffic.events() >= Long.getLong("events", 0));

            // A broker whose clock was ahead leaves the log's timers waiting for as long.
            traffic.finish(Duration.ofMinutes(5));

            System.out.printf(
                    "%n%d faults, nothing lost and nothing doubled.%n%s%nWith no fault, a probe takes %s.%n%n",
                    faults.size(), traffic.summary(), seconds(calm));
            print(recoveries);
        }
    }

    /** A number of faults to deal, or their names in order. */
    private List<Fault> chosenFaults() {
        String choice = System.getProperty("faults", "");
        if (choice.matches("\\d+")) {
            return Fault.deal(Integer.parseInt(choice), "quick".equals(System.getProperty("deck")), random);
        }
        return choice.isEmpty()
                ? SHORT_FORM
                : Stream.of(choice.split(",")).map(Fault::valueOf).toList();
    }

    private static void print(Map<Fault, List<Duration>> recoveries) {
        System.out.println("| Fault | Times | Median | Longest |\n|---|---|---|---|");
        recoveries.forEach((fault, times) -> {
            List<Duration> sorted = times.stream().sorted().toList();
            System.out.printf(
                    "| %s | %d | %s | %s |%n",
                    fault.label(), sorted.size(), seconds(sorted.get(sorted.size() / 2)), seconds(sorted.getLast()));
        });
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", (double) time.toMillis() / 1000);
    }
}
