package io.tallyline.processing;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.processing.Accounts.Payment;
import io.tallyline.processing.ledger.Ledger;
import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.Application;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.context.ConfigurableApplicationContext;

/** One system on the shared servers. Its base copy only appends and reads, and copies that process come and go. */
public final class Site implements AutoCloseable {
    private final String namespace = "t" + UUID.randomUUID().toString().substring(0, 8);
    private final DatabaseLogin login = SharedServers.get().newDatabase();
    private final List<ConfigurableApplicationContext> copies = new CopyOnWriteArrayList<>();
    private final ConfigurableApplicationContext base = start(Processing.class);

    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions();
    }

    public ConfigurableApplicationContext start(Class<?>... services) {
        SettingsFile file = SettingsFile.of(
                "{namespace: " + namespace + ", partitions: 3, keep-applied: 0s, secret: s, admin-key: k}", Map.of());
        Map<String, Object> properties = new HashMap<>(login.settings());
        properties.put("server.port", 0);
        properties.put("spring.kafka.bootstrap-servers", SharedServers.get().kafkaAddress());
        ConfigurableApplicationContext copy = Application.start(file, properties, services);
        copies.add(copy);
        return copy;
    }

    public <T> T bean(Class<T> type) {
        return base.getBean(type);
    }

    public Stores.Store store() {
        return bean(Stores.class).of(Stream.JOBS);
    }

    public static Batch batch(Payment... payments) {
        Batch batch = new Batch(Stream.JOBS);
        for (Payment payment : payments) {
            batch.add(payment.account(), Accounts.CODEC, payment);
        }
        return batch;
    }

    public static Payment payment(String account, long amount) {
        return new Payment(account, amount, null, 0);
    }

    public void pay(Payment... payments) {
        append(batch(payments));
    }

    /** Resends until it is acknowledged, as a client does. */
    public void append(Batch batch) {
        await().pollDelay(Duration.ZERO)
                .untilAsserted(() -> bean(EventLog.class).appendNow(batch));
    }

    public long number(String query) {
        return store().database().sql().sql(query).query(Long.class).optional().orElse(0L);
    }

    public long total(String account) {
        return number("SELECT total FROM account WHERE name = '" + account + "'");
    }

    public Ledger.Balance settled() {
        Ledger.Balance balance = await().until(() -> store().ledger().balance(), seen -> seen.pending() == 0);
        assertThat(balance.outcomes().values().stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(balance.accepted());
        return balance;
    }

    /** Nobody consumes the alerts stream here, so all that was raised is pending. */
    public long alertsRaised() {
        return bean(Stores.class).of(Stream.ALERTS).ledger().balance().pending();
    }

    public static HttpResponse<String> call(ConfigurableApplicationContext copy, String method, String path)
            throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            URI url = URI.create("http://127.0.0.1:" + copy.getEnvironment().getProperty("local.server.port") + path);
            return client.send(
                    HttpRequest.newBuilder(url)
                            .header("Authorization", "Bearer k")
                            .method(method, HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }

    @Override
    public void close() {
        copies.reversed().forEach(ConfigurableApplicationContext::close);
    }
}
