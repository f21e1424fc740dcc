package io.tallyline.processing.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/** Spring's usual {@code spring.data.redis} settings, for a single server, Sentinel or Cluster. */
record RedisSettings(
        @Nullable URI url,
        @DefaultValue("localhost") String host,
        @DefaultValue("6379") int port,
        @DefaultValue("0") int database,
        @Nullable String username,
        @Nullable String password,
        @DefaultValue("1s") Duration timeout,
        @DefaultValue Ssl ssl,
        @Nullable Sentinel sentinel,
        @Nullable Cluster cluster) {

    record Ssl(@DefaultValue("false") boolean enabled) {}

    record Sentinel(
            String master, List<String> nodes, @Nullable String password) {}

    record Cluster(List<String> nodes) {}

    static RedisSettings of(Environment environment) {
        return Binder.get(environment).bindOrCreate("spring.data.redis", RedisSettings.class);
    }

    Config toConfig() {
        Config config =
                new Config().setCodec(new TextCodec(UTF_8)).setThreads(2).setNettyThreads(2);
        String[] login = url == null || url.getUserInfo() == null
                ? new String[0]
                : url.getUserInfo().split(":", 2);
        config.setUsername(login.length == 2 && !login[0].isEmpty() ? login[0] : username);
        config.setPassword(login.length > 0 ? login[login.length - 1] : password);
        servers(config)
                .setTimeout((int) timeout.toMillis())
                .setConnectTimeout((int) timeout.toMillis())
                .setRetryAttempts(1)
                .setRetryDelay(new ConstantDelay(Duration.ofMillis(500)))
                .setReconnectionDelay(new ConstantDelay(Duration.ofMillis(250)));
        return config;
    }

    /** Reads go to masters, since a replica may lag behind what the owner has written. */
    private BaseConfig<?> servers(Config config) {
        if (cluster != null) {
            return config.useClusterServers()
                    .addNodeAddress(addresses(cluster.nodes()))
                    .setReadMode(ReadMode.MASTER)
                    .setMasterConnectionMinimumIdleSize(2);
        }
        if (sentinel != null) {
            return config.useSentinelServers()
                    .setMasterName(sentinel.master())
                    .addSentinelAddress(addresses(sentinel.nodes()))
                    .setSentinelPassword(sentinel.password())
                    .setCheckSentinelsList(false)
                    .setDatabase(database)
                    .setReadMode(ReadMode.MASTER)
                    .setMasterConnectionMinimumIdleSize(2);
        }
        boolean databaseInUrl = url != null && url.getPath().length() > 1;
        return config.useSingleServer()
                .setAddress(
                        url == null
                                ? address(host + ":" + port)
                                : url.getScheme() + "://" + url.getHost() + ":"
                                        + (url.getPort() < 0 ? port : url.getPort()))
                .setDatabase(
                        url != null && databaseInUrl
                                ? Integer.parseInt(url.getPath().substring(1))
                                : database)
                .setConnectionMinimumIdleSize(2)
                .setConnectionPoolSize(32);
    }

    private String[] addresses(List<String> nodes) {
        return nodes.stream().map(this::address).toArray(String[]::new);
    }

    private String address(String hostAndPort) {
        return (ssl.enabled() ? "rediss://" : "redis://") + hostAndPort;
    }

    @Override
    public String toString() {
        return "RedisSettings";
    }
}
