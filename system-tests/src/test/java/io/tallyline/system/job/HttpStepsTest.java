package io.tallyline.system.job;

import static io.tallyline.system.job.Jobs.success;
import static io.tallyline.system.job.Jobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HttpStepsTest {
    @AutoClose
    static final WebhookReceiver shop = new WebhookReceiver();

    @AutoClose
    static final WebhookReceiver partner = new WebhookReceiver();

    @AutoClose
    static final WebhookReceiver stranger = new WebhookReceiver();

    @AutoClose
    static final WebhookReceiver ops = new WebhookReceiver();

    @AutoClose
    static final InProcessTallyline tallyline = InProcessTallyline.start(
            """
            jobs:
              allowed-hosts: ["%1$s", "%2$s"]
              credentials:
                - {host: "%1$s", headers: {Authorization: Bearer shop-secret, Cookie: "session=a/b123; lang=en"}}
            channels:
              ops: {kind: webhook, url: "%3$s"}
            """.formatted(shop.url(), partner.url(), ops.url()), Service.INGEST, Service.PIPELINE, Service.NOTIFIER);

    final Jobs jobs = new Jobs(tallyline);

    @BeforeEach
    void forgetCalls() {
        shop.reset();
        partner.reset();
    }

    @Test
    void credentialsThatAnAnswerRepeatsAreNotStoredHoweverTheyAreSpelled() {
        String echo = "{\"auth\": [\"Bearer shop\\u002dsecret\"], \"shop-secret\": \"session=a/b123; lang=en\"}";
        shop.answerNext(Answer.json(200, echo));
        shop.answerNext(Answer.json(400, echo));
        String id = jobs.submit("""
                {'name': 'j', 'steps': [{'name': 'a', 'type': 'http', 'url': '%1$s/a', 'public': true},
                  {'name': 'b', 'type': 'http', 'url': '%1$s/b', 'after': ['a']}]}""", shop.url());

        JsonNode job = jobs.awaitEnd(id, "failed");

        JsonNode clean = tree("{'auth': ['Bearer [secret]'], '[secret]': '[secret]; lang=en'}");
        assertThat(jobs.step(id, "a").path("output")).isEqualTo(clean);
        assertThat(job.path("error").asString()).endsWith("HTTP 400: " + clean);
    }

    @Test
    void aCallCarriesItsResolvedSettingsAndTheHostsCredentials() {
        shop.answerNext(Answer.json(200, "{\"link\": \"/t/17\"}"));
        String id = jobs.submit("""
                {'name': 'j', 'input': {'title': 'a/b?c 곡', 'track': 17}, 'steps': [
                  {'name': 'put', 'type': 'http', 'method': 'put', 'url': '%s/tracks/${input.title}', 'public': true,
                   'headers': {'X-Track': 'no. ${input.track}'}, 'body': {'track': '${input.track}'}},
                  {'name': 'tell', 'type': 'http', 'url': '%s/told', 'after': ['put']}]}""", shop.url(), partner.url());

        JsonNode job = jobs.awaitEnd(id, "succeeded");
        assertThat(job.path("result")).isEqualTo(tree("{'put': {'link': '/t/17'}}"));
        assertThat(job.toString()).doesNotContain("shop-secret");
        Call put = shop.calls().getFirst();
        assertThat(put.method() + " " + put.path()).isEqualTo("PUT /tracks/a%2Fb%3Fc%20%EA%B3%A1");
        assertThat(put.header("Authorization")).isEqualTo("Bearer shop-secret");
        assertThat(put.header("X-Track")).isEqualTo("no. 17");
        assertThat(put.json()).isEqualTo(tree("{'track': 17}"));
        Call tell = partner.calls().getFirst();
        assertThat(tell.header("Authorization")).isNull();
        assertThat(tell.json().at("/outputs/put/link").asString()).isEqualTo("/t/17");
        assertThat(tell.header("Idempotency-Key")).isNotEqualTo(put.header("Idempotency-Key"));
    }

    @Test
    void passingFaultsAreRetriedUnderOneIdempotencyKey() {
        shop.answerNext(
                Answer.status(408),
                Answer.status(503),
                Answer.HANG_UP,
                Answer.status(429).withHeader("Retry-After", "1"));
        String id = submitCall(shop.url(), "'retries': 4, 'backoff': '1ms'");

        jobs.awaitEnd(id, "succeeded");
        assertThat(shop.calls().stream()
                        .map(call -> call.header("Idempotency-Key"))
                        .distinct())
                .hasSize(1)
                .doesNotContainNull();
        JsonNode history = jobs.step(id, "call").path("history");
        assertThat(history).hasSize(5);
        assertThat(Duration.between(
                        Instant.parse(history.at("/3/endedAt").asString()),
                        Instant.parse(history.at("/4/queuedAt").asString())))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void aRefusalOrAnOversizeAnswerIsNotRetried() {
        shop.answerNext(Answer.json(422, "no such track"));
        assertThat(jobs.awaitEnd(submitCall(shop.url(), "'retries': 3"), "failed")
                        .path("error")
                        .asString())
                .contains("422", "no such track");
        shop.answerNext(Answer.json(200, "7".repeat(3 << 20)));
        assertThat(jobs.awaitEnd(submitCall(shop.url(), "'retries': 3"), "failed")
                        .path("error")
                        .asString())
                .contains("256 KiB");
        assertThat(shop.calls()).hasSize(2);
    }

    @Test
    void a202IsFinishedThroughTheSignedCallback() {
        shop.answerNext(Answer.status(202));
        String id = submitCall(shop.url(), "'public': true, 'body': {'notify': '${callbackUrl}'}");
        jobs.awaitStep(id, "call", "running");
        Call call = shop.awaitCalls(1).getFirst();
        assertThat(call.json().path("notify").asString()).isEqualTo(call.header("Tallyline-Callback"));
        String path = URI.create(call.header("Tallyline-Callback")).getRawPath();
        String done = "{\"status\": \"succeeded\", \"output\": 5}";

        assertThat(tallyline
                        .anonymous()
                        .post(path.replace(id, "0".repeat(32)), done)
                        .status())
                .isEqualTo(404);
        assertThat(jobs.settled(id).path("status").asString()).isEqualTo("running");
        assertThat(tallyline.anonymous().post(path, done).status()).isEqualTo(202);
        assertThat(jobs.awaitEnd(id, "succeeded").at("/result/call").asInt()).isEqualTo(5);
        assertThat(shop.calls()).hasSize(1);
    }

    @Test
    void onlyAllowedHostsAreCalledRedirectsIncluded() {
        Reply refused = jobs.post(
                "/v1/jobs", "{'name': 'j', 'steps': [{'name': 'a', 'type': 'http', 'url': '%s'}]}", stranger.url());
        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.body()).contains("step 'a'", "allowed-hosts");

        String resolved = jobs.submit(
                "{'name': 'j', 'input': '%s', 'steps': [{'name': 'a', 'type': 'http', 'url': '${input}/x'}]}",
                stranger.url());
        assertThat(jobs.awaitEnd(resolved, "failed").path("error").asString()).contains("allowed-hosts");

        shop.answerNext(Answer.status(307).withHeader("Location", partner.url() + "/moved"));
        partner.answerNext(Answer.status(302).withHeader("Location", stranger.url()));
        assertThat(jobs.awaitEnd(submitCall(shop.url(), "'body': [1]"), "failed")
                        .path("error")
                        .asString())
                .contains("redirect", "allowed-hosts");
        assertThat(partner.calls()).singleElement().satisfies(call -> {
            assertThat(call.body()).isEqualTo("[1]");
            assertThat(call.header("Authorization")).isNull();
        });
        assertThat(stranger.calls()).isEmpty();
    }

    @Test
    void aHostThatHangsDelaysNoOtherAndItsStepTimesOut() {
        CompletableFuture<Answer> never = new CompletableFuture<>();
        shop.answerWith(_ -> never.join());
        String patient = submitCall(shop.url(), "'retries': 0");
        shop.awaitCalls(1);
        String hasty = submitCall(shop.url(), "'retries': 0, 'timeout': '1s'");

        jobs.awaitEnd(submitCall(partner.url(), "'retries': 0"), "succeeded");
        assertThat(jobs.awaitEnd(hasty, "failed").path("error").asString()).contains("timed out");
        never.complete(Answer.status(200));
        jobs.awaitEnd(patient, "succeeded");
    }

    @Test
    void aSuccessDeliveredTwiceGivesOneIncrementAndOneSignedWebhook() throws Exception {
        String job =
                "{'name': 'j', 'webhook': '%s/ended', 'steps': [{'name': 'a', 'type': 'external', 'public': true}]}";
        String id = jobs.submit(job, partner.url());
        jobs.report(success(id, "a"));
        jobs.report(success(id, "a"));
        assertThat(jobs.settled(id).path("completedSteps").asInt()).isOne();
        Call call = partner.awaitCalls(1).getFirst();
        String later = jobs.submit(job, partner.url());
        tallyline.api().post("/v1/jobs/" + later + "/cancel");

        assertThat(partner.awaitCalls(2))
                .map(each -> each.json().path("type").asString())
                .containsExactly("job.succeeded", "job.cancelled");
        assertThat(call.json().at("/data/id").asString()).isEqualTo(id);
        String secret = tallyline
                .api()
                .get("/v1/jobs/webhook-secret")
                .orFail()
                .path("secret")
                .asString();
        new Webhook(secret).verify(call.body(), HttpHeaders.of(call.headers(), (_, _) -> true));
    }

    @Test
    void outputsPastEightMibAreNamedInTheStatusAndTheWebhook() {
        List<String> names = IntStream.range(0, 34).mapToObj(i -> "s" + i).toList();
        String steps = names.stream()
                .map(name -> "{'name': '" + name + "', 'type': 'external', 'public': true}")
                .collect(Collectors.joining(","));
        String id = jobs.submit("{'name': 'j', 'webhook': '%s/ended', 'steps': [%s]}", partner.url(), steps);
        String output = "x".repeat(255 * 1024);
        names.forEach(name ->
                jobs.report("{'jobId': '%s', 'step': '%s', 'status': 'succeeded', 'output': '%s'}", id, name, output));

        JsonNode detailed = jobs.awaitEnd(id, "succeeded");
        JsonNode status = tallyline.anonymous().get("/v1/jobs/" + id).orFail();
        JsonNode told = partner.awaitCalls(1).getFirst().json().path("data");

        for (JsonNode job : List.of(status, told)) {
            assertThat(job.path("result").propertyNames()).containsExactlyElementsOf(names.subList(0, 32));
            assertThat(job.path("outputsOmitted")).isEqualTo(tree("['s32', 's33']"));
        }
        assertThat(detailed.path("steps").findValues("output")).isEmpty();
        assertThat(detailed.path("outputsOmitted")).map(JsonNode::asString).containsExactlyInAnyOrderElementsOf(names);
        assertThat(jobs.step(id, "s33").path("output").asString()).isEqualTo(output);
    }

    @Test
    void aFailedJobRaisesAnAlertThatTheNextSuccessRecovers() {
        String healthy = jobs.submit(Jobs.external("healthy", 1));
        jobs.report(success(healthy, "s0"));
        String failed = jobs.submit(Jobs.external("nightly", 1));
        jobs.report("{'jobId': '%s', 'step': 's0', 'status': 'failed', 'error': 'disk full'}", failed);
        assertThat(notices(1).getFirst().path("message").asString()).contains(failed, "s0", "disk full");

        jobs.report(success(jobs.submit(Jobs.external("nightly", 1)), "s0"));
        assertThat(notices(2)).map(notice -> notice.path("kind").asString()).containsExactly("failure", "recovery");
        assertThat(tallyline.api().get("/v1/alerts").body()).doesNotContain("job:healthy");
    }

    private String submitCall(String url, String fields) {
        return jobs.submit("{'name': 'j', 'steps': [{'name': 'call', 'type': 'http', 'url': '%s', %s}]}", url, fields);
    }

    private static List<JsonNode> notices(int count) {
        return ops.awaitCalls(count, call -> call.json().path("type").asString().equals("job:nightly")).stream()
                .map(Call::json)
                .toList();
    }
}
