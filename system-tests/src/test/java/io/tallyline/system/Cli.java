package io.tallyline.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.launcher.Tallyline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.OS;

/** The {@code tallyline} command in a process of its own. */
public final class Cli implements AutoCloseable {
    public record Result(int status, String out, String err) {}

    private final Path folder;
    private final Process process;

    private Cli(Path folder, List<String> program, Map<String, String> environment, String... arguments) {
        this.folder = folder;
        var command = new ArrayList<String>();
        if (OS.LINUX.isCurrentOs()) {
            // Tests that were started in the background ignore SIGINT, and their children would inherit that.
            command.addAll(List.of("env", "--default-signal"));
        }
        command.addAll(program);
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().keySet().removeIf(Cli::wouldReachAnotherTallyline);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("XDG_STATE_HOME", folder.toString());
        builder.environment().putAll(environment);
        try {
            process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the command to its end, with no input. */
    public static Result run(Map<String, String> environment, String... arguments) {
        try (Cli cli = start(environment, arguments)) {
            return cli.input("").awaitExit();
        }
    }

    public static Result run(String... arguments) {
        return run(Map.of(), arguments);
    }

    public static Cli start(Map<String, String> environment, String... arguments) {
        return start(Scratch.folder(), java(Tallyline.class), environment, arguments);
    }

    /** Starts any program with the tests' class path. It runs in the folder, which also gets its output. */
    public static Cli start(Path folder, List<String> program, Map<String, String> environment, String... arguments) {
        return new Cli(folder, program, environment, arguments);
    }

    /** Writes the whole of the standard input. */
    public Cli input(String text) {
        try (var input = process.getOutputStream()) {
            input.write(text.getBytes(UTF_8));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Result awaitExit() {
        Patience.await("the command's end").until(() -> !isAlive());
        return new Result(process.exitValue(), out(), err());
    }

    /** The standard output so far. */
    public String out() {
        return read("out");
    }

    public String err() {
        return read("err");
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Sends a signal by name, such as TERM, STOP or CONT. */
    public void signal(String name) {
        signal(name, handle());
    }

    /** As a terminal does, to the children too. */
    public void pressCtrlC() {
        List<ProcessHandle> children = process.children().toList();
        signal("INT");
        children.forEach(child -> signal("INT", child));
    }

    private static void signal(String name, ProcessHandle process) {
        try {
            new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code kill -9} of the JVM alone. Its children live on. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Kills the JVM and its children. */
    @Override
    public void close() {
        List<ProcessHandle> children = isAlive() ? process.descendants().toList() : List.of();
        kill();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** The command for a JVM that starts quickly. */
    public static List<String> java(Class<?> main) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                main.getName());
    }

    private static boolean wouldReachAnotherTallyline(String variable) {
        return variable.startsWith("SPRING_") || variable.matches("TALLYLINE_(URL|KEY|ADMIN_KEY|SECRET|DATA|CONFIG)");
    }

    private String read(String name) {
        try {
            return new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
