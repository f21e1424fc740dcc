package io.tallyline.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.servers.Ports;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.system.Patience;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;

/** Three Kafka brokers, each a process and a controller too, with Kafka's own timeouts. Clients come through relays. */
final class Brokers implements AutoCloseable {
    static final int COUNT = 3;

    private final List<Node> nodes = new ArrayList<>();
    private final List<Relay> relays = new ArrayList<>();
    private final Admin admin;

    Brokers(Path folder) throws Exception {
        List<Integer> controllers =
                IntStream.range(0, COUNT).mapToObj(_ -> Ports.free()).toList();
        String voters = IntStream.range(0, COUNT)
                .mapToObj(id -> id + "@" + Ports.LOOPBACK + ":" + controllers.get(id))
                .collect(Collectors.joining(","));
        String cluster = Uuid.randomUuid().toString();
        Path logging = Files.writeString(folder.resolve("logback.xml"), """
                <configuration>
                  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                    <encoder><pattern>%d %p %m%n%ex{1}</pattern></encoder>
                  </appender>
                  <root level="error"><appender-ref ref="out"/></root>
                </configuration>""");
        for (int id = 0; id < COUNT; id++) {
            Path home = PrivateFiles.folder(folder.resolve("broker-" + id));
            Path data = home.resolve("data");
            int port = Ports.free();
            relays.add(new Relay(port));
            Path settings = Files.writeString(home.resolve("broker.properties"), """
                    process.roles=broker,controller
                    node.id=%2$d
                    log.dirs=%3$s
                    controller.quorum.voters=%4$s
                    controller.listener.names=CONTROLLER
                    inter.broker.listener.name=PEERS
                    listener.security.protocol.map=CLIENTS:PLAINTEXT,PEERS:PLAINTEXT,CONTROLLER:PLAINTEXT
                    listeners=CLIENTS://%1$s:%5$d,PEERS://%1$s:%7$d,CONTROLLER://%1$s:%8$d
                    advertised.listeners=CLIENTS://%1$s:%6$d,PEERS://%1$s:%7$d
                    auto.create.topics.enable=false
                    offsets.topic.num.partitions=3
                    log.cleaner.dedupe.buffer.size=4194304
                    num.network.threads=1
                    num.io.threads=2
                    """.formatted(
                            Ports.LOOPBACK,
                            id,
                            data,
                            voters,
                            port,
                            relays.getLast().port(),
                            Ports.free(),
                            controllers.get(id)));
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(id)
                    .setClusterId(cluster)
                    .setControllerListenerName("CONTROLLER")
                    .addDirectory(data.toString())
                    .setMetadataLogDirectory(data.toString())
                    .run();
            nodes.add(new Node(
                    home,
                    kafka.Kafka.class,
                    Map.of("JAVA_TOOL_OPTIONS", "-Dlogback.configurationFile=" + logging),
                    settings.toString()));
        }
        admin = Admin.create(
                Map.of("bootstrap.servers", address(), "default.api.timeout.ms", 3_000, "request.timeout.ms", 3_000));
    }

    String address() {
        return relays.stream().map(relay -> Ports.LOOPBACK + ":" + relay.port()).collect(Collectors.joining(","));
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Relay> relays() {
        return relays;
    }

    TopicDescription describe(String topic) throws Exception {
        return admin.describeTopics(List.of(topic)).topicNameValues().get(topic).get();
    }

    /** Waits until every partition has three replicas in sync, and gives each broker its share to lead again. */
    void awaitWhole() {
        Patience.await("three brokers in sync")
                .pollInterval(Duration.ofMillis(500))
                .failFast(() -> nodes.forEach(Node::checkAlive))
                .ignoreExceptions()
                .until(() -> admin.describeCluster().nodes().get().size() == COUNT
                        && isInSync()
                        && admin.electLeaders(ElectionType.PREFERRED, null).partitions().get().values().stream()
                                .allMatch(Optional::isEmpty));
    }

    private boolean isInSync() throws Exception {
        Set<String> topics = admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get();
        return admin.describeTopics(topics).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .allMatch(partition -> partition.isr().size() == COUNT);
    }

    @Override
    public void close() throws IOException {
        admin.close(Duration.ZERO);
        nodes.forEach(Node::close);
        for (Relay relay : relays) {
            relay.close();
        }
    }
}
