package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.Tallyline;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.LocalServer;
import io.tallyline.servers.MysqlTemplate;
import io.tallyline.servers.Ports;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.servers.ServerLogs;
import io.tallyline.system.Patience;
import io.tallyline.system.Scratch;
import io.tallyline.system.TestTallyline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Three brokers, MySQL, Redis and two copies of each service, all real processes on loopback. */
final class Cluster implements AutoCloseable {
    static final List<Service> SERVICES = List.of(Service.INGEST, Service.COUNTER, Service.PIPELINE, Service.NOTIFIER);

    static final List<List<Service>> APART = SERVICES.stream().map(List::of).toList();

    /** Two processes in place of eight, which start in less than half the time. */
    static final List<List<Service>> TOGETHER = List.of(SERVICES);

    private final Path folder = Scratch.folder().toAbsolutePath();
    private final List<Copy> copies = new CopyOnWriteArrayList<>();
    private final Path settings;
    private final DatabaseLogin database;

    final Brokers brokers;
    final LocalMysql mysql = new LocalMysql(folder);
    final LocalRedis redis = new LocalRedis(folder);

    /** @param toMysql its own relay, so that a fault can single out its statements */
    record Copy(List<Service> services, int port, Node node, Relay toMysql) {
        void awaitReady() {
            Patience.await(services + " on port " + port)
                    .pollInterval(Duration.ofMillis(500))
                    .failFast(node::checkAlive)
                    .ignoreExceptions()
                    .untilAsserted(() -> {
                        Reply health = Client.at(port).get("/health");
                        assertThat(health.status()).as(health.body()).isEqualTo(200);
                    });
        }

        /** Stops it cleanly, and waits until it is back with these further variables. */
        void restart(Map<String, String> further) {
            node.stop();
            node.start(further);
            awaitReady();
        }
    }

    /** The copies start together, so they race to create the topics and the tables. */
    Cluster(String yaml, List<List<Service>> layout) throws Exception {
        ServerLogs.quieten();
        System.out.println("The processes write to " + folder);
        settings = Files.writeString(folder.resolve("tallyline.yaml"), yaml + "partitions: 4\n");
        brokers = new Brokers(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(this::killStores));
        MysqlTemplate.copyInto(folder);
        LocalServer.startAll(List.of(mysql, redis));
        database = mysql.database("faults");
        brokers.awaitWhole();
        for (List<Service> services : layout) {
            add(services);
            add(services);
        }
        awaitWhole();
    }

    /** Starts one more copy, and does not wait for it. */
    Copy add(List<Service> services) {
        int port = Ports.free();
        Relay relay = new Relay(mysql.port());
        List<String> names = services.stream()
                .map(service -> service.name().toLowerCase(Locale.ROOT))
                .toList();
        List<String> arguments = new ArrayList<>(List.of("serve", "--port=" + port, "--config=" + settings));
        arguments.addAll(names);
        Map<String, String> environment = Map.of(
                "TALLYLINE_ADMIN_KEY", TestTallyline.ADMIN_KEY,
                "TALLYLINE_SECRET", TestTallyline.SECRET,
                "SPRING_KAFKA_BOOTSTRAP_SERVERS", brokers.address(),
                "SPRING_DATASOURCE_URL", database.url().replace(":" + mysql.port(), ":" + relay.port()),
                "SPRING_DATASOURCE_USERNAME", database.username(),
                "SPRING_DATASOURCE_PASSWORD", database.password(),
                "SPRING_DATA_REDIS_HOST", Ports.LOOPBACK,
                "SPRING_DATA_REDIS_PORT", String.valueOf(redis.port()),
                "SPRING_DATA_REDIS_PASSWORD", redis.password());
        Node node = new Node(
                folder.resolve(String.join("-", names) + "-" + port),
                Tallyline.class,
                environment,
                arguments.toArray(String[]::new));
        copies.add(new Copy(services, port, node, relay));
        return copies.getLast();
    }

    void remove(Copy copy) throws IOException {
        copy.node().stop();
        copies.remove(copy);
        copy.toMysql().close();
    }

    List<Copy> copies() {
        return copies;
    }

    List<Copy> copiesOf(Service service) {
        return copies.stream().filter(copy -> copy.services().contains(service)).toList();
    }

    List<Integer> portsOf(Service service) {
        return copiesOf(service).stream().map(Copy::port).toList();
    }

    void awaitWhole() {
        brokers.awaitWhole();
        copies.forEach(Copy::awaitReady);
    }

    Path redisSnapshot() {
        return folder.resolve("dump.rdb");
    }

    private void killStores() {
        mysql.kill();
        redis.kill();
    }

    @Override
    public void close() throws IOException {
        for (Copy copy : copies) {
            copy.node().close();
            copy.toMysql().close();
        }
        brokers.close();
        killStores();
        PrivateFiles.delete(LocalMysql.dataIn(folder));
        for (int id = 0; id < Brokers.COUNT; id++) {
            PrivateFiles.delete(folder.resolve("broker-" + id).resolve("data"));
        }
    }
}
