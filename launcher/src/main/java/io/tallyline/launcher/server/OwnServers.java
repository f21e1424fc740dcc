package io.tallyline.launcher.server;

import io.tallyline.servers.ChildServer;
import io.tallyline.servers.LocalKafka;
import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.LocalServer;
import io.tallyline.servers.Ports;
import io.tallyline.servers.ServerLogs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Those of Kafka, MySQL and Redis for which the operator gave no address. */
final class OwnServers {
    private final List<LocalServer> servers = new ArrayList<>();
    private boolean stopped;

    OwnServers(GivenProperties given, Path folder, int kafkaPort) {
        if (!given.hasKafka()) {
            ListenOptions.requireFree(Ports.LOOPBACK, kafkaPort, "--kafka-port");
            servers.add(new LocalKafka(folder, kafkaPort));
        }
        if (!given.hasAny("spring.datasource.url")) {
            servers.add(new LocalMysql(folder));
        }
        if (!given.hasAny(
                "spring.data.redis.host",
                "spring.data.redis.port",
                "spring.data.redis.url",
                "spring.data.redis.sentinel.nodes",
                "spring.data.redis.cluster.nodes")) {
            servers.add(new LocalRedis(folder));
        }
    }

    /** Such as "Kafka, Redis"; empty if there are none. */
    String names() {
        return servers.stream().map(LocalServer::name).collect(Collectors.joining(", "));
    }

    /** Starts them, and gives the Spring settings that lead to them. */
    synchronized Map<String, Object> start() {
        if (stopped) {
            throw new IllegalStateException("stopped before the start");
        }
        ServerLogs.quieten();
        LocalServer.startAll(servers);
        var properties = new HashMap<String, Object>();
        servers.forEach(server -> properties.putAll(address(server)));
        return properties;
    }

    /** The children get a terminal's Ctrl-C too, and must not be restarted while the services finish. */
    void expectStop() {
        for (LocalServer server : servers) {
            if (server instanceof ChildServer child) {
                child.stopRestarting();
            }
        }
    }

    synchronized void stop() {
        stopped = true;
        LocalServer.stopAll(servers);
    }

    private static Map<String, ?> address(LocalServer server) {
        return switch (server) {
            case LocalKafka kafka -> Map.of("spring.kafka.bootstrap-servers", kafka.address());
            case LocalMysql mysql -> mysql.database(LocalMysql.DATABASE).settings();
            case LocalRedis redis ->
                Map.of(
                        "spring.data.redis.host", Ports.LOOPBACK,
                        "spring.data.redis.port", redis.port(),
                        "spring.data.redis.password", redis.password());
        };
    }
}
