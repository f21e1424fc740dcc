package io.tallyline.bench;

import io.tallyline.events.client.ClientBuilder;
import io.tallyline.events.client.TallylineClient;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.Unreachable;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A fresh {@code tallyline up}, with its default settings and a 1 GiB heap. */
public final class Server implements AutoCloseable {
    private static final String COMMAND =
            Path.of(System.getProperty("tallyline.root"), "tallyline").toString();

    private final Rig rig;
    private final int port = Ports.free();
    private final int kafkaPort = Ports.free();
    private final String key = UUID.randomUUID().toString();
    private final ApiClient api = new ApiClient(URI.create("http://" + Ports.LOOPBACK + ":" + port), key);
    private final Path data;
    private final Path settings;
    private final List<Double> jvmMicros = new ArrayList<>();
    private final List<Double> storeMicros = new ArrayList<>();
    private Child child;

    /** @param yaml what the row cannot do without, such as a provider's address */
    public Server(Rig rig, String yaml) throws IOException {
        this.rig = rig;
        this.data = rig.folder("tallyline-" + port);
        this.settings = Files.writeString(data.resolveSibling(port + ".yaml"), yaml);
        this.child = launch();
    }

    /** Starts it again after {@link #close}. */
    void start() throws IOException {
        child = launch();
    }

    private Child launch() throws IOException {
        Child started = rig.start(
                "tallyline-" + port,
                port,
                List.of(
                        COMMAND,
                        "up",
                        "--port=" + port,
                        "--kafka-port=" + kafkaPort,
                        "--data=" + data,
                        "--config=" + settings),
                Map.of("TALLYLINE_ADMIN_KEY", key));
        Rig.await("Tallyline", this::isHealthy);
        return started;
    }

    /** The port is open for a moment before the server is, while {@code up} checks that it is free. */
    private boolean isHealthy() {
        try {
            return api.get("/health").succeeded();
        } catch (Unreachable e) {
            return false;
        }
    }

    public ApiClient api() {
        return api;
    }

    public String key() {
        return key;
    }

    public String kafkaAddress() {
        return Ports.LOOPBACK + ":" + kafkaPort;
    }

    public ClientBuilder client() {
        return TallylineClient.builder().http(api.url().toString(), key);
    }

    ProcessHandle process() {
        return child.handle();
    }

    public HttpLoad load(int connections) {
        return new HttpLoad(port, connections, "Authorization: Bearer " + key + "\r\n");
    }

    /** Runs a {@code tallyline} command against it. */
    public String run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(COMMAND));
        command.addAll(List.of(arguments));
        return rig.run(command, Map.of("TALLYLINE_URL", api.url().toString(), "TALLYLINE_KEY", key));
    }

    /** Waits until nothing is pending, checks that the ledger balances with nothing set aside, and returns it. */
    public JsonNode settle(String stream) {
        return settle(stream, 0);
    }

    /** @param accepted how many events it waits for, since an intake takes them some time after their sender is done */
    private JsonNode settle(String stream, long accepted) {
        JsonNode[] last = new JsonNode[1];
        Rig.await("the ledger of " + stream, () -> {
            Reply reply = api.get("/v1/ledger/" + stream);
            if (reply.status() == 503) {
                return false;
            }
            last[0] = reply.orFail();
            return last[0].path("pending").asLong() == 0
                    && last[0].path("accepted").asLong() >= accepted;
        });
        JsonNode ledger = last[0];
        Rig.check(
                "the sum of " + ledger,
                ledger.path("outcomes")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .sum(),
                ledger.path("accepted").asLong());
        Rig.check("the number set aside", ledger.at("/outcomes/dead").asLong(0), 0);
        return ledger;
    }

    /** Times work that returns how many events it sent, until all of them have taken effect. */
    public double timeEvents(String stream, Callable<Long> work) throws Exception {
        long before = settle(stream).path("accepted").asLong();
        return time(() -> {
            long sent = work.call();
            Rig.check(
                    "the number accepted",
                    settle(stream, before + sent).path("accepted").asLong() - before,
                    sent);
            return sent;
        });
    }

    /** The rate of work that returns how much it did. What it cost is kept for {@link #cost}. */
    public double time(Callable<Long> work) throws Exception {
        double jvm = micros(Stream.of(process()));
        double stores = micros(process().children());
        long started = System.nanoTime();
        long done = work.call();
        double rate = Rig.rate(done, started);
        jvmMicros.add((micros(Stream.of(process())) - jvm) / (double) done);
        storeMicros.add((micros(process().children()) - stores) / (double) done);
        return rate;
    }

    /** The processor time for each item of the runs that were counted last. */
    public Result cost(String item) {
        int from = Math.max(0, jvmMicros.size() - rig.runs());
        return Result.alone(
                "Processor time for " + item,
                Result.MICROS,
                new Figure("services and broker", List.copyOf(jvmMicros.subList(from, jvmMicros.size()))),
                new Figure("MySQL and Redis", List.copyOf(storeMicros.subList(from, storeMicros.size()))));
    }

    /** The median of the calls that fit in a second, one at a time, and of at least three. */
    public double millisToGet(Supplier<String> path) {
        List<Double> calls = new ArrayList<>();
        for (long first = System.nanoTime(); calls.size() < 3 || Rig.millisSince(first) < 1_000; ) {
            long started = System.nanoTime();
            Reply reply = api.get(path.get());
            calls.add(Rig.millisSince(started));
            Rig.check("the status of " + path.get(), reply.status(), 200);
        }
        return new Figure("", calls).median();
    }

    private static double micros(Stream<ProcessHandle> processes) {
        return processes
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToDouble(time -> (double) time.toMillis() * 1000)
                .sum();
    }

    @Override
    public void close() {
        child.close();
    }
}
