package io.tallyline.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The shared servers as the programs of this machine, in a temporary folder. */
final class SharedProcesses extends SharedServers {
    private final LocalKafka kafka;
    private final LocalMysql mysql;
    private final LocalRedis redis;
    private final AtomicInteger databases = new AtomicInteger();

    private SharedProcesses(Path folder) {
        kafka = new LocalKafka(folder, Ports.free());
        mysql = new LocalMysql(folder);
        redis = new LocalRedis(folder);
        List<LocalServer> all = List.of(kafka, mysql, redis);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            mysql.kill();
            LocalServer.stopAll(all);
            PrivateFiles.delete(folder);
        }));
        MysqlTemplate.copyInto(folder);
        LocalServer.startAll(all);
    }

    static SharedProcesses start() {
        try {
            return new SharedProcesses(
                    Files.createTempDirectory("tallyline-servers").toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String kafkaAddress() {
        return kafka.address();
    }

    @Override
    public DatabaseLogin newDatabase() {
        return mysql.database("test" + databases.incrementAndGet());
    }

    @Override
    public int redisPort() {
        return redis.port();
    }

    @Override
    public String redisPassword() {
        return redis.password();
    }

    @Override
    public LocalKafka kafka() {
        return kafka;
    }

    @Override
    public LocalMysql mysql() {
        return mysql;
    }

    @Override
    public LocalRedis redis() {
        return redis;
    }
}
