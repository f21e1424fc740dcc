package io.tallyline.system.channel;

import static io.tallyline.system.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.Cli;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChannelsTest {
    @RegisterExtension
    static final GreenMailExtension MAIL =
            new GreenMailExtension(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort()).withPerMethodLifecycle(false);

    @AutoClose
    static final WebhookReceiver SLACK = new WebhookReceiver();

    @AutoClose
    static final WebhookReceiver HOOK = new WebhookReceiver();

    @AutoClose
    static final WebhookReceiver FRAIL = new WebhookReceiver();

    @AutoClose
    static InProcessTallyline tallyline;

    private static final List<String> POSTED = new CopyOnWriteArrayList<>();
    private static final AtomicLong LAST_POST =
            new AtomicLong(System.nanoTime() - Duration.ofDays(1).toNanos());

    @BeforeAll
    static void start() {
        SLACK.answerWith(ChannelsTest::slack);
        tallyline = InProcessTallyline.start(
                settings("ann@example.com, kim@example.com"), Service.INGEST, Service.NOTIFIER);
    }

    private static String settings(String recipients) {
        return """
                channels:
                  chat: {kind: slack, url: "%s/services/T/B/X"}
                  hook: {kind: webhook, url: "%s"}
                  frail: {kind: webhook, url: "%s/hush-1234"}
                  mail: {kind: email, host: 127.0.0.1, port: %d, from: tallyline@example.com, to: [%s]}
                alerts:
                  to: [hook]
                  rules:
                    - {type: "burst-*", to: [chat]}
                    - {type: "frail-*", to: [frail]}
                    - {type: "mail-*", to: [mail]}
                """.formatted(
                        SLACK.url(), HOOK.url(), FRAIL.url(), MAIL.getSmtp().getPort(), recipients);
    }

    /** Slack takes one message a second. */
    private static Answer slack(Call call) {
        if (System.nanoTime() - LAST_POST.get() < Duration.ofMillis(900).toNanos()) {
            return Answer.status(429).withHeader("Retry-After", "1");
        }
        LAST_POST.set(System.nanoTime());
        POSTED.add(call.json().path("text").asString());
        return Answer.status(200);
    }

    @Test
    void fortyTypesReachAChatInFewMessagesThatNameEachOnce() {
        List<String> types =
                IntStream.range(100, 140).mapToObj(n -> "burst-" + n).toList();
        types.forEach(type -> raise(type, "failed"));
        tallyline
                .api()
                .post("/v1/alerts", Map.of("type", "burst-payment", "severity", "critical"))
                .orFail();

        await("the burst")
                .untilAsserted(() ->
                        assertThat(String.join("\n", POSTED)).contains(types).contains("burst-payment"));
        assertThat(POSTED).filteredOn(text -> text.contains("burst-")).hasSizeLessThan(10);
        types.forEach(type ->
                assertThat(POSTED).filteredOn(text -> text.contains(type)).hasSize(1));
        assertThat(POSTED)
                .filteredOn(text -> text.contains("burst-payment"))
                .singleElement()
                .asString()
                .doesNotContain("burst-1");
    }

    @Test
    void theAlertOfARecipientRecoversOnceTheSettingsHaveNoSuchRecipient() {
        Predicate<Call> aboutMail = call -> call.json().path("type").asString().equals("channel:mail");
        tallyline
                .api()
                .post("/v1/alerts", Map.of("type", "channel:mail", "target", "kim@exmaple.com"))
                .orFail();
        HOOK.awaitCalls(1, aboutMail);
        tallyline.awaitSettled("alerts");

        tallyline.rewriteSettings(settings("kim@example.com, ann@example.com"));

        assertThat(HOOK.awaitCalls(2, aboutMail))
                .extracting(call -> call.json().path("kind").asString())
                .containsExactly("failure", "recovery");
    }

    @Test
    void aChannelThatRefusesIsReportedThroughTheOthersUntilItHeals() {
        Predicate<Call> aboutFrail = call -> call.json().path("type").asString().equals("channel:frail");
        FRAIL.answerNext(Answer.json(403, "{\"error\": \"token revoked\"}"));
        raise("frail-first", "failed");

        assertThat(HOOK.awaitCalls(1, aboutFrail)
                        .getFirst()
                        .json()
                        .path("message")
                        .asString())
                .isEqualTo("HTTP 403: token revoked");
        assertThat(tallyline.api().get("/v1/channels").body())
                .contains("{\"name\":\"frail\",\"kind\":\"webhook\",\"waiting\":0,\"undelivered\":1}");

        raise("frail-second", "failed");
        assertThat(HOOK.awaitCalls(2, aboutFrail))
                .extracting(call -> call.json().path("kind").asString())
                .containsExactly("failure", "recovery");
        assertThat(FRAIL.calls(aboutFrail)).isEmpty();

        long id = tallyline
                .api()
                .get("/v1/undelivered/alerts")
                .orFail()
                .at("/work/0/id")
                .asLong();
        assertThat(tallyline.api().delete("/v1/undelivered/alerts/" + id).status())
                .isEqualTo(204);
        assertThat(tallyline.api().delete("/v1/undelivered/alerts/" + id).status())
                .isEqualTo(404);
        assertThat(tallyline.api().get("/v1/notices?type=frail-first").orFail().at("/notices/0/deliveries/0"))
                .as("a discarded delivery")
                .hasToString(
                        "{\"channel\":\"frail\",\"state\":\"failed\",\"attempts\":1,\"error\":\"HTTP 403: token revoked\"}");
    }

    @Test
    void aBacklogKeepsItsOrderThroughFailures() {
        Predicate<Call> ours = call -> call.json().path("type").asString().equals("order");
        HOOK.answerWith(call -> ours.test(call) && HOOK.calls(ours).size() % 2 == 1
                ? Answer.status(429).withHeader("Retry-After", "0.3")
                : Answer.status(200));
        List.of("failed", "ok", "failed").forEach(status -> raise("order", status));

        assertThat(HOOK.awaitCalls(6, ours))
                .extracting(call -> call.json().path("sequence").asInt())
                .containsExactly(1, 1, 2, 2, 3, 3);
    }

    @Test
    void mailReachesEachRecipientOnceAndFollowsTheFile() {
        raise("mail-first", "failed");
        await("the first mail").until(() -> mails("ann", "mail-first") == 1 && mails("kim", "mail-first") == 1);

        tallyline.rewriteSettings(settings("kim@example.com, lee@example.com"));
        await("the reload")
                .until(() ->
                        tallyline.api().post("/v1/channels/mail/test").body().contains("lee@"));
        raise("mail-second", "failed");

        await("the second mail").until(() -> mails("kim", "mail-second") == 1 && mails("lee", "mail-second") == 1);
        assertThat(mails("ann", "mail-second")).isZero();
    }

    @Test
    void testChannelShowsWhatEachServiceAnswered() {
        FRAIL.answerNext(Answer.status(503));
        Cli.Result result = tallyline.run("test-channel", "hook", "frail");

        assertThat(result.out().lines()).containsExactly("hook: delivered", "frail: failed: HTTP 503");
        assertThat(result.status()).isEqualTo(1);
        assertThat(tallyline.api().post("/v1/channels/hok/test").problem()).contains("404", "hook");
        assertThat(tallyline.anonymous().post("/v1/channels/hook/test").status())
                .isEqualTo(401);
    }

    private static void raise(String type, String status) {
        tallyline
                .api()
                .post("/v1/alerts", Map.of("type", type, "status", status))
                .orFail();
    }

    private static long mails(String user, String type) {
        return MAIL.findReceivedMessages(
                        mailbox -> mailbox.getEmail().equals(user + "@example.com"),
                        mail -> GreenMailUtil.getWholeMessage(mail).contains(type))
                .count();
    }
}
