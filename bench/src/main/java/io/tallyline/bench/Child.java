package io.tallyline.bench;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A program that a row started. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final Path log;

    Child(List<String> command, Map<String, String> environment, Path log) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        this.process = builder.start();
        this.log = log;
    }

    /** The command that runs one of this module's main classes with the JVM options that Tallyline has. */
    public static List<String> java(Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "-XX:+UseCompactObjectHeaders",
                "-XX:+UseTransparentHugePages",
                "-XX:MaxInlineLevel=6",
                "-XX:FreqInlineSize=70",
                "-XX:InlineSmallCode=1000",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    void awaitPort(int port) {
        Rig.await("port " + port, () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("A program ended early:\n" + output());
            }
            return listens(port);
        });
    }

    public static ApiClient api(int port) {
        return new ApiClient(URI.create("http://" + Ports.LOOPBACK + ":" + port), null);
    }

    static boolean listens(int port) {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    String finish(Duration patience) throws InterruptedException {
        if (!process.waitFor(patience) || process.exitValue() != 0) {
            throw new IllegalStateException("A command failed:\n" + output());
        }
        return output();
    }

    private String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        if (process.onExit()
                .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
        }
    }
}
