package io.tallyline.servers;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A real RabbitMQ, for tests and benchmarks. Its listener, its port mapper and Erlang's distribution all stay on loopback. */
public final class LocalRabbit implements AutoCloseable {
    public static final String USER = "tallyline";
    public static final String PASSWORD = "rabbit-test-password";
    public static final String VIRTUAL_HOST = "shop";

    public final int port = Ports.free();
    private final int mapperPort = Ports.free();
    private final Path folder;
    private final Process mapper;
    private @Nullable Process server;

    /** The folder of the programs, if RabbitMQ is on the path with its Erlang beside it. */
    public static Optional<Path> programs() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(Path::of)
                .filter(bin ->
                        Files.isExecutable(bin.resolve("rabbitmq-server")) && Files.isExecutable(bin.resolve("epmd")))
                .findFirst();
    }

    public LocalRabbit(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("plugins"), "[].");
        Files.writeString(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = 127.0.0.1:%d
                distribution.listener.interface = 127.0.0.1
                default_user = %s
                default_pass = %s
                default_vhost = %s
                """.formatted(port, USER, PASSWORD, VIRTUAL_HOST));
        // Started here, or Erlang would start one that outlives the tests.
        mapper = run("epmd");
    }

    public void start() throws IOException {
        server = run("rabbitmq-server");
    }

    /** For an AMQP 0-9-1 client. */
    public String uri() {
        return "amqp://" + USER + ":" + PASSWORD + "@" + Ports.LOOPBACK + ":" + port + "/" + VIRTUAL_HOST;
    }

    public boolean isRunning() {
        return server != null && server.isAlive();
    }

    public void kill() {
        if (server != null) {
            var children = server.descendants().toList();
            server.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() {
        kill();
        mapper.destroyForcibly();
    }

    private Process run(String program) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        programs().orElseThrow().resolve(program).toString())
                .redirectErrorStream(true)
                .redirectOutput(
                        Redirect.appendTo(folder.resolve(program + ".out").toFile()));
        Map<String, String> environment = builder.environment();
        environment.put("HOME", folder.toString());
        environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        environment.put("ERL_EPMD_PORT", String.valueOf(mapperPort));
        environment.put("ERL_AFLAGS", "-start_epmd false +S 2:2 -kernel inet_dist_use_interface {127,0,0,1}");
        environment.put("RABBITMQ_NODENAME", "test@localhost");
        environment.put("RABBITMQ_DIST_PORT", String.valueOf(Ports.free()));
        environment.put("RABBITMQ_CONFIG_FILE", folder.resolve("rabbitmq.conf").toString());
        environment.put(
                "RABBITMQ_ENABLED_PLUGINS_FILE", folder.resolve("plugins").toString());
        environment.put("RABBITMQ_MNESIA_BASE", folder.resolve("data").toString());
        environment.put("RABBITMQ_LOG_BASE", folder.resolve("log").toString());
        return builder.start();
    }
}
