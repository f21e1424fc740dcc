package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.faults.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Failures of types that are summarised, a few recoveries, and payments, each of which must get a notice of its own. */
final class AlertLoad implements Load, AutoCloseable {
    private static final int TYPES = 12;
    private static final int PER_REQUEST = 100;
    private static final String PAYMENT = "payment";

    private final Client client;
    private final WebhookReceiver receiver = new WebhookReceiver();
    private final Map<String, Long> told = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private long probes;

    AlertLoad(Client client) {
        this.client = client;
    }

    String settings() {
        return """
                channels: {ops: {kind: webhook, url: "%s"}}
                alerts:
                  window: 10s
                  rules: [{type: %s, suppress: false}, {type: "probe-*", window: 1d}]
                """.formatted(receiver.url(), PAYMENT);
    }

    @Override
    public List<Routine> routines() {
        return List.of(new Routine(Duration.ofSeconds(1), this::sendSome));
    }

    private void sendSome(SplittableRandom random) {
        List<String> alerts = new ArrayList<>(List.of(failure(PAYMENT)));
        random.ints(PER_REQUEST, 0, TYPES).forEach(type -> alerts.add(failure("sync-" + type)));
        if (random.nextInt(4) == 0) {
            alerts.add("{\"type\":\"sync-%d\",\"status\":\"ok\",\"id\":%d}"
                    .formatted(random.nextInt(TYPES), ids.incrementAndGet()));
        }
        client.send("/v1/alerts", alerts);
        if (random.nextInt(10) == 0) {
            client.send("/v1/alerts", alerts);
        }
    }

    private String failure(String type) {
        return "{\"type\":\"%s\",\"message\":\"failure %d\",\"id\":%d}"
                .formatted(type, told.merge(type, 1L, Long::sum), ids.incrementAndGet());
    }

    @Override
    public void probe() {
        client.send(
                "/v1/alerts",
                IntStream.range(0, PROBES)
                        .mapToObj(number -> failure("probe-" + number))
                        .toList());
        probes++;
        Patience.await("the probes' failures")
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> alerts("probe-*")
                                .filter(alert -> alert.path("failures").asLong() == probes)
                                .count()
                        == PROBES);
    }

    @Override
    public long events() {
        return ids.get();
    }

    long calls() {
        return receiver.calls().size();
    }

    long distinctCalls() {
        return notices().size();
    }

    @Override
    public Stream<Finding> check() {
        Map<String, JsonNode> alerts = new HashMap<>();
        alerts("*").forEach(alert -> alerts.put(alert.path("type").asString(), alert));
        Map<String, Set<JsonNode>> notices = notices();
        Map<String, Long> reported = new HashMap<>();
        Set<String> payments = new HashSet<>();
        for (Set<JsonNode> versions : notices.values()) {
            JsonNode notice = versions.iterator().next();
            String type = notice.path("type").asString();
            boolean isFailure = notice.path("kind").asString().equals("failure");
            reported.merge(type, notice.path("suppressed").asLong() + (isFailure ? 1 : 0), Long::sum);
            if (type.equals(PAYMENT)) {
                payments.add(notice.path("message").asString());
            }
        }
        return Stream.of(
                        notices.values().stream()
                                .flatMap(versions -> Finding.when(
                                        versions.size() > 1, Kind.DOUBLED, 1, () -> "one id for " + versions)),
                        Finding.compare("payments that were told", payments.size(), told.getOrDefault(PAYMENT, 0L)),
                        told.keySet().stream()
                                .flatMap(type -> check(type, alerts.get(type), reported.getOrDefault(type, 0L))))
                .flatMap(Function.identity());
    }

    private Stream<Finding> check(String type, @Nullable JsonNode alert, long reported) {
        if (alert == null) {
            return Finding.compare("the failures of " + type, 0, told.get(type));
        }
        return Stream.concat(
                Finding.compare(
                        "the failures of " + type, alert.path("failures").asLong(), told.get(type)),
                Finding.compare(
                        "the failures of " + type + " in notices or held",
                        reported + alert.path("suppressed").asLong(),
                        told.get(type)));
    }

    /** What came under each id. */
    private Map<String, Set<JsonNode>> notices() {
        return receiver.calls().stream()
                .map(WebhookReceiver.Call::json)
                .collect(Collectors.groupingBy(notice -> notice.path("id").asString(), Collectors.toSet()));
    }

    private Stream<JsonNode> alerts(String pattern) {
        return client.get(Service.NOTIFIER, "/v1/alerts?type=" + pattern)
                .path("alerts")
                .valueStream();
    }

    @Override
    public void close() {
        receiver.close();
    }
}
