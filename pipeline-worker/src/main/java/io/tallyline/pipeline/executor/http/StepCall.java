package io.tallyline.pipeline.executor.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.pipeline.executor.Assignment;
import io.tallyline.service.config.JobSettings;
import io.tallyline.service.config.JobSettings.Credentials;
import io.tallyline.service.config.Secret;
import io.tallyline.service.job.HttpStepRules;
import io.tallyline.service.job.JobUrls;
import io.tallyline.service.outbound.Outbound;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One attempt's request, and the redirects that follow. Each hop is checked, and gets its own host's credentials only. */
final class StepCall {
    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    private final JobSettings settings;
    private final long deadlineNanos;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Secrets secrets = new Secrets();
    private URI url;
    private String method;
    private byte @Nullable [] body;

    /** @throws InvalidField if the resolved settings make no request that may be sent */
    StepCall(Assignment assignment, JobSettings settings) {
        JsonNode step = assignment.settings();
        this.settings = settings;
        this.deadlineNanos = System.nanoTime() + assignment.timeLeft().toNanos();
        this.url = allowed("url", step.path("url").asString(), settings);
        this.method = step.path("method").asString("POST");
        for (Map.Entry<String, JsonNode> header : step.path("headers").properties()) {
            JsonNode value = header.getValue();
            headers.put(header.getKey(), value.isString() ? value.stringValue() : value.toString());
        }
        headers.forEach(HttpStepRules::checkHeader);
        headers.put("Idempotency-Key", assignment.idempotencyKey());
        headers.put("Tallyline-Callback", assignment.callbackUrl());
        headers.put("Tallyline-Job", assignment.attempt().job().toString());
        headers.put("Tallyline-Attempt", String.valueOf(assignment.attempt().number()));
        if (step.has("body") || Set.of("POST", "PUT", "PATCH").contains(method)) {
            JsonNode json = assignment.body();
            headers.putIfAbsent("Content-Type", "application/json");
            boolean isPlainText =
                    json.isString() && !headers.getOrDefault("Content-Type", "").contains("json");
            body = isPlainText ? json.stringValue().getBytes(UTF_8) : EventJson.MAPPER.writeValueAsBytes(json);
        }
    }

    Outbound.Reply send(Outbound outbound) throws IOException {
        for (int redirects = 0; ; redirects++) {
            Outbound.Reply reply = outbound.send(request());
            String location = reply.headers().firstValue("Location").orElse(null);
            if (location == null || !REDIRECTS.contains(reply.status())) {
                return reply;
            }
            if (redirects == MOST_REDIRECTS) {
                throw new InvalidField("redirect", "there were more than " + MOST_REDIRECTS);
            }
            follow(location, reply.status());
        }
    }

    /** Needs no MySQL, which may have gone away since the call began. */
    Duration timeLeft() {
        return Duration.ofNanos(deadlineNanos - System.nanoTime());
    }

    /** The credentials that have been sent so far. */
    Secrets secrets() {
        return secrets;
    }

    /** Only a 303 turns the request into a GET. Doing so on a 301 or 302 would report a success for work never done. */
    private void follow(String location, int status) {
        try {
            url = allowed("redirect", url.resolve(location).toString(), settings);
        } catch (InvalidField fault) {
            throw fault;
        } catch (IllegalArgumentException e) {
            throw new InvalidField("redirect", "its Location is no URL");
        }
        if (status == 303) {
            method = "GET";
            body = null;
            headers.remove("Content-Type");
        }
    }

    private HttpRequest request() {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(Duration.ofMillis(Math.max(0, timeLeft().toMillis()) + 1))
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body));
        headers.forEach(request::setHeader);
        settings.credentials().stream()
                .filter(credentials -> credentials.host().matches(url))
                .findFirst()
                .ifPresent(credentials -> authorise(request, credentials));
        return request.build();
    }

    private void authorise(HttpRequest.Builder request, Credentials credentials) {
        if (!JobUrls.isHttps(url) && credentials.host().scheme() == null && !LOOPBACK.contains(url.getHost())) {
            throw new InvalidField(
                    "url",
                    "the host's credentials are sent over https only, unless jobs.credentials names it as http://"
                            + url.getHost());
        }
        for (Map.Entry<String, Secret> header : credentials.headers().entrySet()) {
            String value = header.getValue().reveal();
            request.setHeader(header.getKey(), value);
            secrets.learn(value);
        }
    }

    private static URI allowed(String field, String url, JobSettings settings) {
        try {
            return JobUrls.allowed(url, settings.allowedHosts());
        } catch (InvalidField fault) {
            throw fault.within(field);
        }
    }
}
