package io.tallyline.containers;

import static org.junit.jupiter.api.Assumptions.abort;

import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.LocalKafka;
import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.Ports;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.servers.ServerError;
import io.tallyline.servers.SharedServers;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.mysql.MySQLContainer;

/** The shared servers from the images that Compose runs. Testcontainers removes them when the JVM has gone. */
public final class SharedContainers extends SharedServers {
    private static final int KAFKA_PORT = 9092;
    private static final int REDIS_PORT = 6379;
    private static final String ROOT = "root";
    private static final String CANNOT_STOP = "This test stops a server, and a container would not keep its port.";

    private final String password = PrivateFiles.newSecret();
    private final AtomicInteger databases = new AtomicInteger();
    private final KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.0")
            .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
            .withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "1000");
    private final MySQLContainer mysql = new MySQLContainer("mysql:8.4")
            .withUsername(ROOT)
            .withPassword(password)
            .withCommand("--skip-log-bin", "--max-connections=500", "--max-allowed-packet=128M");
    private final GenericContainer<?> redis = new GenericContainer<>("redis:8");

    public SharedContainers() {
        redis.withExposedPorts(REDIS_PORT)
                .withCommand("redis-server", "--requirepass", password, "--save", "")
                .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1));
        publishOnLoopback(kafka, KAFKA_PORT);
        publishOnLoopback(mysql, MySQLContainer.MYSQL_PORT);
        publishOnLoopback(redis, REDIS_PORT);
        Startables.deepStart(kafka, mysql, redis).join();
    }

    /** Docker would otherwise open the port to the network, and the broker asks for no password. */
    private static void publishOnLoopback(GenericContainer<?> container, int port) {
        container.setPortBindings(List.of(Ports.LOOPBACK + ":" + Ports.free() + ":" + port));
    }

    @Override
    public String kafkaAddress() {
        return kafka.getBootstrapServers();
    }

    @Override
    public DatabaseLogin newDatabase() {
        String name = "test" + databases.incrementAndGet();
        try (var connection = login("").connect();
                var statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
            return login(name);
        } catch (SQLException e) {
            throw new ServerError("MySQL did not create the database " + name + ": " + e.getMessage(), e);
        }
    }

    private DatabaseLogin login(String database) {
        String url = "jdbc:mysql://%s:%s/%s".formatted(Ports.LOOPBACK, mysql.getFirstMappedPort(), database);
        return new DatabaseLogin(url, ROOT, password);
    }

    @Override
    public int redisPort() {
        return redis.getMappedPort(REDIS_PORT);
    }

    @Override
    public String redisPassword() {
        return password;
    }

    @Override
    public LocalKafka kafka() {
        return abort(CANNOT_STOP);
    }

    @Override
    public LocalMysql mysql() {
        return abort(CANNOT_STOP);
    }

    @Override
    public LocalRedis redis() {
        return abort(CANNOT_STOP);
    }
}
