package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.faults.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Steady load on all four streams, and the checker that holds Tallyline to it. */
final class Traffic implements AutoCloseable {
    private static final Map<String, Service> LEDGERS = Map.of(
            "visits", Service.COUNTER, "jobs", Service.PIPELINE, "alerts", Service.NOTIFIER, "push", Service.NOTIFIER);

    private final Client client = new Client();
    private final JobLoad jobs = new JobLoad(client);
    private final AlertLoad alerts = new AlertLoad(client);
    private final PushLoad push = new PushLoad(client);
    private final List<Load> loads = List.of(new VisitLoad(client), jobs, alerts, push);
    private final List<CompletableFuture<Void>> routines = new ArrayList<>();
    private volatile boolean running;

    /** What Tallyline needs in its file to reach the receivers. */
    String settings() {
        return "jobs: {allowed-hosts: [127.0.0.1]}\n" + alerts.settings() + push.settings();
    }

    /** @param ports of the copies that serve each service at the moment */
    void start(Function<Service, List<Integer>> ports, SplittableRandom random) {
        client.aimAt(ports);
        running = true;
        loads.stream().flatMap(load -> load.routines().stream()).forEach(routine -> {
            SplittableRandom own = random.split();
            routines.add(Together.start(() -> repeat(routine, own)));
        });
    }

    private void repeat(Load.Routine routine, SplittableRandom random) {
        while (running) {
            long next = System.nanoTime() + routine.period().toNanos();
            routine.action().accept(random);
            LockSupport.parkNanos(next - System.nanoTime());
        }
    }

    /** Returns once all that was begun has been confirmed. */
    void stop() {
        running = false;
        routines.forEach(CompletableFuture::join);
        routines.clear();
    }

    /** The time until fresh events have taken effect in every partition of every stream. */
    Duration probe() {
        routines.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
        long started = System.nanoTime();
        Together.run(loads, Load::probe);
        return Duration.ofNanos(System.nanoTime() - started);
    }

    long events() {
        return loads.stream().mapToLong(Load::events).sum();
    }

    /** What clients have seen go wrong so far. Nothing that follows can put it right. */
    List<Finding> witnessed() {
        return Stream.concat(client.wrongAnswers().stream(), jobs.witnessed()).toList();
    }

    List<Finding> check() {
        return Stream.of(
                        witnessed().stream(),
                        LEDGERS.keySet().stream().flatMap(this::checkLedger),
                        loads.stream().flatMap(Load::check))
                .flatMap(Function.identity())
                .toList();
    }

    /** Stops the load, and fails unless the checker finds nothing once the work under way has had time to end. */
    void finish(Duration patience) {
        stop();
        Patience.await("the checker")
                .atMost(patience)
                .pollInterval(Duration.ofSeconds(2))
                .untilAsserted(() -> {
                    List<Finding> findings = check().stream().limit(5).toList();
                    findings.forEach(finding -> System.out.println("Not right yet: " + finding));
                    assertThat(findings).isEmpty();
                });
    }

    String summary() {
        long calls = jobs.calls() + alerts.calls() + push.calls();
        long distinct = jobs.distinctCalls() + alerts.distinctCalls() + push.distinctCalls();
        return "%,d events: %,d visits, %,d jobs and reports, %,d alerts, %,d users of campaigns. %,d requests were tried again. Of %,d outward calls, %,d were repeats under the same id."
                .formatted(
                        events(),
                        loads.getFirst().events(),
                        jobs.events(),
                        alerts.events(),
                        push.events(),
                        client.resends(),
                        calls,
                        calls - distinct);
    }

    private Stream<Finding> checkLedger(String stream) {
        JsonNode ledger = client.get(LEDGERS.get(stream), "/v1/ledger/" + stream);
        long outcomes = ledger.path("outcomes")
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .sum();
        boolean sound = outcomes == ledger.path("accepted").asLong()
                && ledger.path("pending").asLong() == 0
                && !ledger.has("incidents")
                && !ledger.path("outcomes").has("dead");
        return Finding.when(!sound, Kind.UNBALANCED, 1, () -> stream + ": " + ledger);
    }

    @Override
    public void close() {
        running = false;
        jobs.close();
        alerts.close();
        push.close();
    }
}
