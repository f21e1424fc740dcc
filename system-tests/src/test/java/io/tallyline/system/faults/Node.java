package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.PrivateFiles;
import io.tallyline.servers.Programs;
import io.tallyline.system.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.OS;

/** A JVM of the cluster. Each of its lives has a numbered folder with its output. */
final class Node implements AutoCloseable {
    private static final int ENDED_BY_SIGTERM = 143;

    private final Path folder;
    private final Class<?> main;
    private final Map<String, String> environment;
    private final String[] arguments;
    private int lives;
    private volatile Cli process;

    Node(Path folder, Class<?> main, Map<String, String> environment, String... arguments) {
        this.folder = folder;
        this.main = main;
        this.environment = environment;
        this.arguments = arguments;
        start(Map.of());
    }

    /** The variables under which a JVM's wall clock is off by so much. */
    static Map<String, String> clockOffBy(Duration offset) {
        String faketime = Programs.onPath("faketime")
                .orElseThrow(() -> new AssertionError("faketime is not installed"))
                .toString();
        return Map.of(
                "LD_PRELOAD",
                Programs.run(List.of(faketime, "-m", "-f", "+0", "printenv", "LD_PRELOAD"))
                        .strip(),
                "FAKETIME",
                "%+d".formatted(offset.toSeconds()),
                "FAKETIME_DONT_FAKE_MONOTONIC",
                "1",
                "FAKETIME_FORCE_MONOTONIC_FIX",
                "0");
    }

    /** Does not wait for it. The further variables hold for this life only. */
    void start(Map<String, String> further) {
        var all = new HashMap<>(environment);
        all.putAll(further);
        // Linux shares the cores out by session, so a process that is starting is not starved by the threads of the
        // others.
        List<String> command = new ArrayList<>(OS.LINUX.isCurrentOs() ? List.of("setsid") : List.of());
        command.addAll(Cli.java(main));
        process = Cli.start(PrivateFiles.folder(folder.resolve(String.valueOf(++lives))), command, all, arguments);
    }

    void stop() {
        process.signal("TERM");
        assertThat(process.awaitExit().status())
                .as("the exit status of %s", folder)
                .isEqualTo(ENDED_BY_SIGTERM);
    }

    void kill() {
        checkAlive();
        process.kill();
    }

    void freeze() {
        process.signal("STOP");
    }

    void thaw() {
        process.signal("CONT");
    }

    /** Only a fault may end a process. */
    void checkAlive() {
        if (!process.isAlive()) {
            throw new AssertionError(folder + " ended by itself:\n" + process.out() + process.err());
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
