package io.tallyline.servers;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * One real Kafka, MySQL and Redis on loopback for all the tests in a JVM, removed when it exits. Users keep apart by
 * database, topic name and key prefix. Whoever stops a server starts it again.
 */
public abstract class SharedServers {
    private static @Nullable SharedServers instance;

    /** Starts the servers on first use: as containers if that module is on the class path, or else as processes. */
    public static synchronized SharedServers get() {
        if (instance == null) {
            ServerLogs.quieten();
            instance = ServiceLoader.load(SharedServers.class).findFirst().orElseGet(SharedProcesses::start);
        }
        return instance;
    }

    public abstract String kafkaAddress();

    /** An empty database that nobody else uses. */
    public abstract DatabaseLogin newDatabase();

    public abstract int redisPort();

    public abstract String redisPassword();

    /** The server itself, to stop and start. With containers, this and the next two skip the test that asks. */
    public abstract LocalKafka kafka();

    public abstract LocalMysql mysql();

    public abstract LocalRedis redis();
}
