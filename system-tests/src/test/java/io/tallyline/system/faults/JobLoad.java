package io.tallyline.system.faults;

import io.tallyline.launcher.server.Service;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import io.tallyline.system.faults.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Jobs of two external steps and a worker step, whose reports are often sent twice. Some end in an http step and a
 * webhook. Some never get their last report, so that a step which counts twice would finish them.
 */
final class JobLoad implements Load, AutoCloseable {
    private static final int PER_REQUEST = 30;

    private final Client client;
    private final WebhookReceiver receiver = new WebhookReceiver();
    private final Map<String, Told> jobs = new ConcurrentHashMap<>();
    private final Queue<Finding> seen = new ConcurrentLinkedQueue<>();
    private final AtomicLong events = new AtomicLong();
    private int submitted;
    private int probes;

    private enum Shape {
        PLAIN(3, 3),
        WITH_CALLS(4, 4),
        UNFINISHED(2, 3);

        final int completed;
        final int total;

        Shape(int completed, int total) {
            this.completed = completed;
            this.total = total;
        }
    }

    /** @param begun the steps whose reports have been handed to the client, confirmed or not, and the calls that came */
    private record Told(Shape shape, Set<String> begun, Set<String> callIds) {}

    JobLoad(Client client) {
        this.client = client;
        receiver.answerWith(this::answer);
    }

    @Override
    public List<Routine> routines() {
        return List.of(
                new Routine(Duration.ofSeconds(1), this::submitSome), new Routine(Duration.ofSeconds(1), _ -> work()));
    }

    private void submitSome(SplittableRandom random) {
        List<String> refs = IntStream.range(0, PER_REQUEST)
                .mapToObj(_ -> "order-" + submitted++)
                .toList();
        refs.forEach(ref -> jobs.put(
                ref,
                new Told(
                        switch (random.nextInt(12)) {
                            case 0 -> Shape.WITH_CALLS;
                            case 1 -> Shape.UNFINISHED;
                            default -> Shape.PLAIN;
                        },
                        ConcurrentHashMap.newKeySet(),
                        ConcurrentHashMap.newKeySet())));
        boolean reportsFirst = random.nextInt(10) == 0;
        if (reportsFirst) {
            report(refs, "a", random);
        }
        send("/v1/jobs", refs.stream().map(this::job).toList(), random);
        if (!reportsFirst) {
            report(refs, "a", random);
        }
        report(
                refs.stream()
                        .filter(ref -> jobs.get(ref).shape() != Shape.UNFINISHED)
                        .toList(),
                "b",
                random);
    }

    private String job(String ref) {
        boolean calls = jobs.get(ref).shape() == Shape.WITH_CALLS;
        return """
                {"name":"order","ref":"%s","input":{"ref":"%1$s"},%s"steps":[\
                {"name":"a","type":"external","timeout":"1d"},{"name":"b","type":"external","timeout":"1d"},\
                {"name":"w","type":"worker","queue":"orders","retries":20,"timeout":"1d"}%s]}""".formatted(
                        ref,
                        calls ? "\"webhook\":\"" + receiver.url() + "/ended\"," : "",
                        calls
                                ? ",{\"name\":\"h\",\"type\":\"http\",\"url\":\"" + receiver.url()
                                        + "/step\",\"after\":[\"a\",\"b\",\"w\"],\"retries\":20,\"timeout\":\"2m\"}"
                                : "");
    }

    private void report(List<String> refs, String step, SplittableRandom random) {
        refs.forEach(ref -> jobs.get(ref).begun().add(step));
        send("/v1/step-reports", refs.stream().map(ref -> success(ref, step, 1)).toList(), random);
    }

    private static String success(String ref, String step, int attempt) {
        return "{\"jobRef\":\"%s\",\"step\":\"%s\",\"attempt\":%d,\"status\":\"succeeded\"}"
                .formatted(ref, step, attempt);
    }

    private void send(String path, List<String> batch, SplittableRandom random) {
        for (int times = random.nextInt(3) == 0 ? 2 : 1; times > 0; times--) {
            client.send(path, batch);
        }
        events.addAndGet(batch.size());
    }

    private void work() {
        List<String> reports = new ArrayList<>();
        for (JsonNode step : client.post(Service.PIPELINE, "/v1/queues/orders/claim", "{\"max\":500,\"lease\":\"10s\"}")
                .path("steps")) {
            String ref = step.at("/input/ref").asString();
            int attempt = step.path("attempt").asInt();
            Set<String> begun = jobs.get(ref).begun();
            if (!begun.add("w" + attempt)) {
                seen.add(new Finding(Kind.DOUBLED, 1, ref + " was handed out twice as attempt " + attempt));
            }
            begun.add("w");
            reports.add(success(ref, "w", attempt));
        }
        if (!reports.isEmpty()) {
            client.send("/v1/step-reports", reports);
            events.addAndGet(reports.size());
        }
    }

    private Answer answer(Call call) {
        boolean isStep = call.path().equals("/step");
        String ref = call.json().at(isStep ? "/input/ref" : "/data/ref").asString();
        Told job = jobs.get(ref);
        if (!job.begun().containsAll(isStep ? List.of("a", "b", "w") : List.of("h"))) {
            seen.add(new Finding(Kind.EARLY, 1, ref + " called " + call.path() + " after only " + job.begun()));
        }
        job.begun().add("h");
        job.callIds().add(call.path() + " " + call.header(isStep ? "Idempotency-Key" : "webhook-id"));
        return Answer.json(200, "{}");
    }

    @Override
    public void probe() {
        String name = "probe-" + ++probes;
        List<String> refs = IntStream.range(0, PROBES)
                .mapToObj(number -> name + "-" + number)
                .toList();
        client.send(
                "/v1/jobs",
                refs.stream()
                        .map(ref ->
                                "{\"name\":\"%s\",\"ref\":\"%s\",\"steps\":[{\"name\":\"a\",\"type\":\"external\"}]}"
                                        .formatted(name, ref))
                        .toList());
        client.send(
                "/v1/step-reports",
                refs.stream().map(ref -> success(ref, "a", 1)).toList());
        events.addAndGet(2 * PROBES);
        Patience.await("the probes' jobs")
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> client.get(Service.PIPELINE, "/v1/jobs?status=succeeded&name=" + name)
                                .path("jobs")
                                .size()
                        == PROBES);
    }

    @Override
    public long events() {
        return events.get();
    }

    Stream<Finding> witnessed() {
        return seen.stream();
    }

    long calls() {
        return receiver.calls().size();
    }

    long distinctCalls() {
        return jobs.values().stream().mapToLong(job -> job.callIds().size()).sum();
    }

    /** Works on too, since a lost lease brings its step back later. */
    @Override
    public Stream<Finding> check() {
        work();
        Map<String, JsonNode> listed = new HashMap<>();
        long count = 0;
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = client.get(Service.PIPELINE, "/v1/jobs?name=order&limit=1000&cursor=" + cursor);
            page.path("jobs").forEach(job -> listed.put(job.path("ref").asString(), job));
            count += page.path("jobs").size();
            cursor = page.hasNonNull("next") ? page.path("next").asString() : null;
        }
        return Stream.of(
                        Finding.compare("jobs", count, jobs.size()),
                        listed.entrySet().stream().flatMap(job -> check(job.getKey(), job.getValue())))
                .flatMap(Function.identity());
    }

    private Stream<Finding> check(String ref, JsonNode job) {
        Told told = jobs.get(ref);
        Shape shape = told.shape();
        int completed = job.path("completedSteps").asInt();
        boolean succeeded = job.path("status").asString().equals("succeeded");
        boolean due = shape.completed == shape.total;
        return Stream.of(
                        Finding.when(
                                completed > shape.completed, Kind.DOUBLED, completed - shape.completed, job::toString),
                        Finding.when(succeeded && !due, Kind.EARLY, 1, job::toString),
                        Finding.when(completed < shape.completed || (due && !succeeded), Kind.STUCK, 1, job::toString),
                        Finding.compare(
                                "the calls of " + ref, told.callIds().size(), shape == Shape.WITH_CALLS ? 2 : 0))
                .flatMap(Function.identity());
    }

    @Override
    public void close() {
        receiver.close();
    }
}
