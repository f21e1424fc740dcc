package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.RedisSession;
import io.tallyline.system.faults.Cluster.Copy;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Does a fault to the cluster, repairs it as a supervisor would, and times the recovery. */
record Striker(Cluster cluster, Traffic traffic, SplittableRandom random) {
    private static final int CUTS = 10;

    /** Longer than Kafka's session and than any lease. */
    private static final Duration LONG_FREEZE = Duration.ofSeconds(12);

    /** Returns the time from the fault until all four streams worked again; the longest, for a fault in several moves. */
    Duration strike(Fault fault) throws IOException {
        return switch (fault) {
            case INGEST_KILLED -> kill(List.of(copyOf(Service.INGEST).node()));
            case COUNTER_KILLED -> kill(List.of(copyOf(Service.COUNTER).node()));
            case PIPELINE_KILLED -> kill(List.of(copyOf(Service.PIPELINE).node()));
            case NOTIFIER_KILLED -> kill(List.of(copyOf(Service.NOTIFIER).node()));
            case INGEST_FROZEN -> freeze(copyOf(Service.INGEST).node());
            case COUNTER_FROZEN -> freeze(copyOf(Service.COUNTER), "visits", "counted");
            case PIPELINE_FROZEN -> freeze(copyOf(Service.PIPELINE), "jobs", "applied");
            case NOTIFIER_FROZEN -> freeze(copyOf(Service.NOTIFIER), "alerts", "suppressed");
            case BROKER_KILLED -> kill(List.of(any(cluster.brokers.nodes())));
            case ALL_BROKERS_KILLED -> kill(cluster.brokers.nodes());
            case MYSQL_KILLED -> {
                cluster.mysql.kill();
                yield during(cluster.mysql::start);
            }
            case REDIS_KILLED -> {
                cluster.redis.kill();
                Duration without = traffic.probe();
                cluster.redis.start();
                yield longer(without, traffic.probe());
            }
            case REDIS_EMPTIED -> {
                redis("FLUSHALL");
                yield traffic.probe();
            }
            case REDIS_BACK_WITH_OLD_DATA -> bringRedisBackWithOldData();
            case CUT_AFTER_MYSQL_COMMITS ->
                cut(
                        cluster.copies().stream().map(Copy::toMysql).toList(),
                        request -> request.toLowerCase(Locale.ROOT).endsWith("commit"));
            // A request to produce has the key 0, which follows its length.
            case CUT_AFTER_KAFKA_APPENDS ->
                cut(
                        cluster.brokers.relays(),
                        request -> request.startsWith("\0\0", 4) && request.startsWith("producer-", 14));
            case COPY_JOINS_AND_LEAVES -> {
                Copy third = cluster.add(any(Cluster.APART.subList(1, Cluster.APART.size())));
                Duration joining = during(third::awaitReady);
                cluster.remove(third);
                yield longer(joining, traffic.probe());
            }
            case ROLLING_RESTART ->
                during(() -> Together.run(
                        Cluster.SERVICES,
                        service -> cluster.copiesOf(service).forEach(copy -> copy.restart(Map.of()))));
            case CLOCK_OF_A_COPY_OFF -> {
                // It stays so until a later fault restarts that copy.
                Copy copy = any(cluster.copies());
                Map<String, String> clock = clockOffBy(4);
                yield during(() -> copy.restart(clock));
            }
            case CLOCK_OF_A_BROKER_OFF -> {
                Node broker = any(cluster.brokers.nodes());
                yield longer(restart(broker, clockOffBy(2)), restart(broker, Map.of()));
            }
        };
    }

    private Duration kill(List<Node> nodes) {
        nodes.forEach(Node::kill);
        nodes.forEach(node -> node.start(Map.of()));
        return traffic.probe();
    }

    private Duration restart(Node broker, Map<String, String> environment) {
        return during(() -> {
            broker.stop();
            broker.start(environment);
            cluster.brokers.awaitWhole();
        });
    }

    private Duration freeze(Node node) {
        node.freeze();
        Duration recovery = whileFrozen();
        node.thaw();
        return recovery;
    }

    /** At the worst moment, when it is about to store events that its successor will have stored before it wakes. */
    Duration freeze(Copy copy, String stream, String outcome) {
        try (var _ = new StaleOwner(copy, stream, outcome)) {
            return whileFrozen();
        }
    }

    private Duration whileFrozen() {
        long started = System.nanoTime();
        Duration recovery = traffic.probe();
        Patience.await("the end of the freeze").until(() -> System.nanoTime() - started > LONG_FREEZE.toNanos());
        return recovery;
    }

    private Duration bringRedisBackWithOldData() throws IOException {
        traffic.probe();
        redis("SAVE");
        traffic.probe();
        cluster.redis.kill();
        cluster.redis.start();
        Files.delete(cluster.redisSnapshot());
        return traffic.probe();
    }

    private Duration cut(List<Relay> relays, Predicate<String> isCommit) {
        AtomicInteger left = new AtomicInteger(CUTS);
        relays.forEach(relay -> relay.watch(request -> isCommit.test(request) && left.getAndDecrement() > 0));
        Patience.await(CUTS + " cuts").until(() -> left.get() <= 0);
        relays.forEach(relay -> relay.watch(null));
        return traffic.probe();
    }

    /** The longest of the probes that run while the work goes on, and of one after it. */
    private Duration during(Runnable work) {
        CompletableFuture<Void> working = Together.start(work);
        List<Duration> probes = new ArrayList<>();
        Patience.await("the fault's end")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> {
                    boolean ended = working.isDone();
                    probes.add(traffic.probe());
                    return ended;
                });
        working.join();
        return Collections.max(probes);
    }

    private void redis(String command) throws IOException {
        try (var session = new RedisSession(cluster.redis.port(), cluster.redis.password())) {
            session.call(command);
        }
    }

    private Map<String, String> clockOffBy(int minutes) {
        return Node.clockOffBy(Duration.ofMinutes(random.nextBoolean() ? minutes : -minutes));
    }

    private Copy copyOf(Service service) {
        return any(cluster.copiesOf(service));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
