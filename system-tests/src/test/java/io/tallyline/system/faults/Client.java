package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.Unreachable;
import io.tallyline.launcher.server.Service;
import io.tallyline.servers.Ports;
import io.tallyline.system.Patience;
import io.tallyline.system.TestTallyline;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A caller that does as the manual says: after a 503 or no reply it sends the same again, to any copy. */
final class Client {
    /** Tallyline promises ingest's answer within 4 s. The other services may wait 10 s for a backlog. */
    private static final Duration INGEST_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration TIMEOUT = Duration.ofSeconds(12);

    /** As a gateway does, it passes over a copy that did not answer. */
    private static final long PASSED_OVER_NANOS = Duration.ofSeconds(10).toNanos();

    private volatile Function<Service, List<Integer>> ports;
    private final Map<Integer, Long> silentAt = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicLong resends = new AtomicLong();
    private final Queue<Finding> wrongAnswers = new ConcurrentLinkedQueue<>();

    void aimAt(Function<Service, List<Integer>> ports) {
        this.ports = ports;
    }

    static ApiClient at(int port) {
        return new ApiClient(URI.create("http://" + Ports.LOOPBACK + ":" + port), TestTallyline.ADMIN_KEY);
    }

    JsonNode get(Service service, String path) {
        return call(service, "GET", path, "").orFail();
    }

    JsonNode post(Service service, String path, String json) {
        return call(service, "POST", path, json).orFail();
    }

    /** Sends events to ingest, all of which must be accepted. */
    void send(String path, List<String> events) {
        JsonNode receipt = post(Service.INGEST, path, String.join("\n", events));
        assertThat(receipt.path("accepted").asInt()).as("%s", receipt).isEqualTo(events.size());
    }

    /** The first answer that is not a server's error. */
    Reply call(Service service, String method, String path, String json) {
        return Patience.await(method + " " + path)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofMinutes(4))
                .dontCatchUncaughtExceptions()
                .until(() -> attempt(service, method, path, json), Optional::isPresent)
                .orElseThrow();
    }

    long resends() {
        return resends.get();
    }

    List<Finding> wrongAnswers() {
        return List.copyOf(wrongAnswers);
    }

    private Optional<Reply> attempt(Service service, String method, String path, String json) {
        int port = choose(ports.apply(service));
        ApiClient api = at(port);
        try {
            Reply reply = api.send(api.request(path)
                    .timeout(service == Service.INGEST ? INGEST_TIMEOUT : TIMEOUT)
                    .header("Content-Type", "application/json")
                    .method(method, BodyPublishers.ofString(json)));
            if (reply.status() < 500) {
                return Optional.of(reply);
            }
            if (reply.status() != 503 || reply.header("Retry-After").isEmpty()) {
                wrongAnswers.add(
                        new Finding(Finding.Kind.WRONG_ANSWER, 1, method + " " + path + ": " + reply.problem()));
            }
        } catch (Unreachable e) {
            silentAt.put(port, System.nanoTime());
        }
        resends.incrementAndGet();
        return Optional.empty();
    }

    private int choose(List<Integer> all) {
        List<Integer> answering = all.stream()
                .filter(port -> !(silentAt.get(port) instanceof Long at && System.nanoTime() - at < PASSED_OVER_NANOS))
                .toList();
        List<Integer> choice = answering.isEmpty() ? all : answering;
        return choice.get(turn.getAndIncrement() % choice.size());
    }
}
