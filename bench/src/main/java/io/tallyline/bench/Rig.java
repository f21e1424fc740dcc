package io.tallyline.bench;

import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.LocalRabbit;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What one row has to work with. Whatever it starts ends with the row, if not before. */
public final class Rig implements AutoCloseable {
    /** The warmth for single events: the code that runs once for many requests takes over a minute to be compiled. */
    public static final double AT_LENGTH = 4;

    private static final Duration PATIENCE = Duration.ofMinutes(20);

    private final Duration runLength;
    private final int warmUps;
    private final int runs;
    private final boolean alone;
    private final Path folder = Files.createTempDirectory("tallyline-bench").toRealPath();
    private final List<Runnable> stops = new CopyOnWriteArrayList<>();
    private final Thread onExit = new Thread(this::stopAll);

    public interface Trial {
        /** Does the work to its end, checks the totals, and returns the figure. */
        double run() throws Exception;
    }

    public interface Side {
        List<Figure> measure() throws Exception;
    }

    /** @param peers empty with {@code --alone} */
    public record Match(Figure ours, List<Figure> peers) {}

    Rig(Duration runLength, int warmUps, int runs, boolean alone) throws IOException {
        this.runLength = runLength;
        this.warmUps = warmUps;
        this.runs = runs;
        this.alone = alone;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public Duration runLength() {
        return runLength;
    }

    /** For the many figures that have no peer. */
    public Duration briefRun() {
        return runLength.dividedBy(2);
    }

    int runs() {
        return runs;
    }

    /** The size itself at the default length of a run, and less or more with {@code --seconds}. */
    public int scaled(int size) {
        return Math.toIntExact(size * runLength.toSeconds() / Bench.SECONDS / 1_000 * 1_000);
    }

    /** For work that is sized by count: as much as would take one run at this rate per second. */
    public int amountAt(int rate) {
        return Math.toIntExact(rate * runLength.toSeconds());
    }

    public Path folder(String name) {
        return PrivateFiles.folder(folder.resolve(name));
    }

    /** For a side on a JVM, which needs its warm-ups. */
    public Figure measure(String side, Trial trial) throws Exception {
        return measure(side, warmUps, trial);
    }

    /**
     * Tallyline and its peer run by turns, so that a slow spell of the machine falls on both.
     *
     * @param warmth multiplies the usual number of warm-ups
     */
    public Match match(double warmth, Trial ours, Callable<Peer> start) throws Exception {
        int uncounted = (int) (warmth * warmUps);
        if (alone) {
            return new Match(measure("Tallyline", uncounted, ours), List.of());
        }
        Peer peer = start.call();
        List<Figure> figures = inTurn(List.of("Tallyline", peer.name()), uncounted, List.of(ours, peer::rate));
        peer.end().run();
        return new Match(figures.getFirst(), List.of(figures.getLast()));
    }

    /** With half the warm-ups, for long runs and for the many figures that have no peer. */
    public Figure measureBriefly(String side, Trial trial) throws Exception {
        return measure(side, warmUps / 2, trial);
    }

    /** For a native program, or a JVM that is warm already. */
    public Figure measureWarm(String side, Trial trial) throws Exception {
        return measure(side, Math.min(1, warmUps), trial);
    }

    /** For a native command, each run of which is a new process. */
    public Figure measureCold(String side, Trial trial) throws Exception {
        return measure(side, 0, trial);
    }

    private Figure measure(String side, int uncounted, Trial trial) throws Exception {
        return inTurn(List.of(side), uncounted, List.of(trial)).getFirst();
    }

    private List<Figure> inTurn(List<String> sides, int uncounted, List<Trial> trials) throws Exception {
        List<Figure> figures =
                sides.stream().map(side -> new Figure(side, new ArrayList<>())).toList();
        System.err.print("  " + String.join(" / ", sides) + ":");
        for (int run = -uncounted; run < runs; run++) {
            StringJoiner line = run < 0 ? new StringJoiner("/", " (", ")") : new StringJoiner("/", " ", "");
            for (int side = 0; side < sides.size(); side++) {
                double figure = trials.get(side).run();
                line.add(String.format(Locale.ROOT, "%,.0f", figure));
                if (run >= 0) {
                    figures.get(side).runs().add(figure);
                }
            }
            System.err.print(line);
        }
        System.err.println();
        return figures;
    }

    /** Peers and variants, which {@code --alone} leaves out. */
    public List<Figure> unlessAlone(Side side) throws Exception {
        return alone ? List.of() : side.measure();
    }

    public Child start(String name, int port, List<String> command, Map<String, String> environment)
            throws IOException {
        Child child = new Child(command, environment, folder.resolve(name + ".log"));
        stops.add(child::close);
        child.awaitPort(port);
        return child;
    }

    /** Runs a command to its end, and returns what it printed. */
    public String run(List<String> command, Map<String, String> environment) throws IOException, InterruptedException {
        Child child = new Child(command, environment, folder.resolve("command.log"));
        stops.add(child::close);
        return child.finish(PATIENCE);
    }

    /** Set up just as the one that Tallyline starts for itself. */
    public LocalMysql mysql() {
        LocalMysql mysql = new LocalMysql(folder("mysql"));
        stops.add(mysql::stop);
        mysql.start();
        return mysql;
    }

    public LocalRedis redis() {
        LocalRedis redis = new LocalRedis(folder("redis"));
        stops.add(redis::stop);
        redis.start();
        return redis;
    }

    public LocalRabbit rabbit() throws IOException {
        LocalRabbit rabbit = new LocalRabbit(folder("rabbit"));
        stops.add(rabbit::close);
        rabbit.start();
        await("RabbitMQ", () -> Child.listens(rabbit.port));
        return rabbit;
    }

    public static double millisSince(long started) {
        return (double) (System.nanoTime() - started) / 1e6;
    }

    /** How many of these were done per second since a reading of {@link System#nanoTime}. */
    public static double rate(long done, long started) {
        return (double) done * 1e9 / (double) (System.nanoTime() - started);
    }

    public static void check(String what, long found, long expected) {
        if (found != expected) {
            throw new IllegalStateException(what + " is " + found + ", but must be " + expected);
        }
    }

    public static void await(String what, BooleanSupplier condition) {
        long started = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
                throw new IllegalStateException("Gave up waiting for " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private void stopAll() {
        stops.reversed().forEach(Runnable::run);
        PrivateFiles.delete(folder);
    }

    @Override
    public void close() {
        stopAll();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
