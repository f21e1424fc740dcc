package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.faults.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One campaign after another through a gateway, each with an audience that is added in overlapping parts. */
final class PushLoad implements Load, AutoCloseable {
    private static final int USERS = 1_200;

    private final Client client;
    private final WebhookReceiver gateway = new WebhookReceiver();
    private final AtomicInteger campaigns = new AtomicInteger();
    private int probes;

    PushLoad(Client client) {
        this.client = client;
    }

    String settings() {
        return "push: {providers: {gateway: {kind: webhook, url: \"%s\"}}}\n".formatted(gateway.url());
    }

    @Override
    public List<Routine> routines() {
        return List.of(new Routine(Duration.ofSeconds(4), _ -> sendOne()));
    }

    /** The rate cuts it into six chunks, and spreads them over more than a second. */
    private void sendOne() {
        String id = "sale-" + campaigns.get();
        create(id);
        add(id, 0, USERS * 2 / 3);
        add(id, USERS / 3, USERS);
        client.post(Service.NOTIFIER, path(id) + "/send", "");
        campaigns.incrementAndGet();
    }

    private void create(String id) {
        client.call(
                        Service.NOTIFIER,
                        "PUT",
                        path(id),
                        "{\"title\":\"Sale\",\"body\":\"Today only\",\"ratePerSecond\":1000}")
                .orFail();
    }

    private void add(String id, int from, int to) {
        client.post(
                Service.NOTIFIER,
                path(id) + "/audience",
                "{\"userIds\":" + IntStream.range(from, to).boxed().toList() + "}");
    }

    @Override
    public void probe() {
        int user = probes++;
        Together.run(
                IntStream.range(0, PROBES / 2)
                        .mapToObj(number -> "probe-" + number)
                        .toList(),
                id -> {
                    if (user == 0) {
                        create(id);
                    }
                    add(id, user, user + 1);
                    Patience.await("the probe's audience")
                            .until(() -> client.get(Service.NOTIFIER, path(id))
                                                    .path("audience")
                                                    .asInt()
                                            == user + 1
                                    && client.get(Service.NOTIFIER, path(id) + "/audience/" + user)
                                            .path("member")
                                            .asBoolean());
                });
    }

    /** Users, each of whom is to be sent one message. */
    @Override
    public long events() {
        return campaigns.longValue() * USERS;
    }

    long calls() {
        return gateway.calls().size();
    }

    long distinctCalls() {
        return gateway.calls().stream()
                .map(call -> call.header("webhook-id"))
                .distinct()
                .count();
    }

    @Override
    public Stream<Finding> check() {
        Map<String, List<Integer>> sent = new HashMap<>();
        // A call that is repeated whole, id and all, is the one kind of repeat that is allowed.
        gateway.calls().stream()
                .map(WebhookReceiver.Call::json)
                .distinct()
                .forEach(call -> call.path("userIds")
                        .forEach(user -> sent.computeIfAbsent(
                                        call.path("campaign").asString(), _ -> new ArrayList<>())
                                .add(user.asInt())));
        return IntStream.range(0, campaigns.get())
                .mapToObj(number -> "sale-" + number)
                .flatMap(id -> check(id, sent.getOrDefault(id, List.of())));
    }

    private Stream<Finding> check(String id, List<Integer> sent) {
        JsonNode state = client.get(Service.NOTIFIER, path(id));
        int reached = Set.copyOf(sent).size();
        return Stream.of(
                        Finding.compare("users of " + id + " at the gateway", reached, USERS),
                        Finding.compare("messages of " + id, sent.size(), reached),
                        Finding.compare("sent in " + state, state.path("sent").asLong(), USERS),
                        Finding.when(!state.path("status").asString().equals("done"), Kind.STUCK, 1, state::toString))
                .flatMap(Function.identity());
    }

    private static String path(String id) {
        return "/v1/campaigns/" + id;
    }

    @Override
    public void close() {
        gateway.close();
    }
}
