package io.tallyline.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Times single events beside a steady load of half the rate that the server has just been seen to take. */
public final class Latency {

    private static final int RUNS_OF_LOAD = 7;

    /** Probes do not wait for each other, or they would fall into step with the checkpoints. */
    private static final Duration BETWEEN_PROBES = Duration.ofMillis(97);

    private final Map<String, Queue<Double>> millis = Collections.synchronizedMap(new LinkedHashMap<>());
    private final AtomicLong probes = new AtomicLong();

    public interface Probe {
        /** Sends the event with this number, and calls {@link Latency#reached} at each stage of its way. */
        void run(long number, Latency latency);
    }

    private Latency() {}

    /** @param eventsPerRequest of the load, whose requests must all be accepted */
    public static List<Result> atHalfPeak(
            Rig rig,
            Server server,
            String stream,
            int connections,
            int eventsPerRequest,
            HttpLoad.Requests requests,
            Probe probe)
            throws Exception {
        HttpLoad load = server.load(connections);
        Latency warming = new Latency();
        double peak = rig.measureBriefly("peak", () -> {
                    IntStream.range(0, 3).forEach(_ -> probe.run(-warming.probes.incrementAndGet(), warming));
                    return server.timeEvents(stream, () -> eventsPerRequest * load.run(rig.runLength(), requests));
                })
                .median();
        Latency latency = new Latency();
        Queue<CompletableFuture<Void>> started = new ConcurrentLinkedQueue<>();
        double reached;
        try (ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor()) {
            var _ = clock.scheduleAtFixedRate(
                    () -> started.add(CompletableFuture.runAsync(
                            () -> probe.run(latency.probes.incrementAndGet(), latency), Thread::startVirtualThread)),
                    0,
                    BETWEEN_PROBES.toNanos(),
                    TimeUnit.NANOSECONDS);
            long began = System.nanoTime();
            long sent =
                    load.run(rig.runLength().multipliedBy(RUNS_OF_LOAD), paced(requests, peak / 2 / eventsPerRequest));
            reached = Rig.rate(sent * eventsPerRequest, began);
        }
        started.forEach(CompletableFuture::join);
        server.settle(stream);
        return latency.millis.entrySet().stream()
                .map(stage -> {
                    Figure all = new Figure("", List.copyOf(stage.getValue()));
                    return Result.alone(
                            String.format(
                                    Locale.ROOT,
                                    "%s (%,d samples beside %,.0f events/s, of a peak of %,.0f)",
                                    stage.getKey(),
                                    all.runs().size(),
                                    reached,
                                    peak),
                            Result.MILLIS,
                            Figure.of("p50", all.median()),
                            Figure.of("p99", all.percentile(99)));
                })
                .toList();
    }

    /** @param started a reading of {@link System#nanoTime} from before the event was sent */
    public void reached(String stage, long started) {
        millis.computeIfAbsent(stage, _ -> new ConcurrentLinkedQueue<>()).add(Rig.millisSince(started));
    }

    private static HttpLoad.Requests paced(HttpLoad.Requests requests, double perSecond) {
        long started = System.nanoTime();
        AtomicLong sent = new AtomicLong();
        return body -> {
            LockSupport.parkNanos(
                    started + (long) (1e9 * (double) sent.getAndIncrement() / perSecond) - System.nanoTime());
            return requests.next(body);
        };
    }
}
