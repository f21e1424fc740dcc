package io.tallyline.system.push;

import static io.tallyline.system.push.TestCampaign.users;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.Cli;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import io.tallyline.system.push.TestCampaign.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A campaign's life, through a gateway. */
class CampaignTest {
    @AutoClose
    static final Gateway gateway = new Gateway();

    @AutoClose
    static final InProcessTallyline tallyline =
            InProcessTallyline.start("""
            keys: [{name: reader, key: a-key-that-only-reads-0123456789, scopes: [read]}]
            push: {chunk-size: 50, chunks-in-flight: 4, providers: {gateway: %s}}
            """.formatted(gateway.settings()), Service.NOTIFIER);

    private final ApiClient api = tallyline.api();

    @Test
    void aCampaignTakesOnlyWhatFitsItsStatus() {
        TestCampaign campaign =
                TestCampaign.create(api, "life", "data", Map.of("n", 1.5)).add(List.of("a"));
        assertThat(campaign.put("body", "Changed").status()).isEqualTo(200);
        assertThat(api.post(campaign.path("/pause")).status()).isEqualTo(409);
        assertThat(api.post("/v1/campaigns/none/send").status()).isEqualTo(404);
        assertThat(api.get("/v1/campaigns/none/results").status()).isEqualTo(404);
        assertThat(api.withKey("a-key-that-only-reads-0123456789")
                        .post(campaign.path("/send"))
                        .status())
                .isEqualTo(403);

        campaign.order("send").order("send").await("done");
        assertThat(campaign.offer(List.of("b")).status()).isEqualTo(409);
        assertThat(campaign.put("body", "Changed").status()).isEqualTo(200);
        assertThat(campaign.put("body", "Again").status()).isEqualTo(409);
        assertThat(gateway.calls("life")).singleElement().satisfies(call -> {
            assertThat(call.json().propertyNames())
                    .containsExactly("id", "campaign", "title", "body", "data", "userIds");
            assertThat(call.json().get("body").asString()).isEqualTo("Changed");
            assertThat(call.header("webhook-signature")).startsWith("v1,");
        });
        assertThat(api.get("/v1/campaigns?status=done&limit=1")
                        .orFail()
                        .at("/campaigns/0/id")
                        .asString())
                .isEqualTo("life");
        assertThat(TestCampaign.create(api, "empty").order("send").await("done"))
                .isEqualTo(new Figures(0, 0, 0, 0));
        assertThat(tallyline.awaitSettled("push").outcome("dead")).isZero();
    }

    @Test
    void deletingAFinishedCampaignRemovesItsRowsAndFreesItsId() throws SQLException {
        TestCampaign neighbour = TestCampaign.create(api, "kept").add(List.of("gone0"));
        TestCampaign campaign =
                TestCampaign.create(api, "gone", "ratePerSecond", 1_000).add(users("gone", 120));
        assertThat(api.delete(campaign.path("")).problem()).contains("409", "cancel it first");
        campaign.order("send").await("done");

        try (var connection = tallyline.database().connect();
                var sql = connection.createStatement()) {
            sql.execute("SELECT serial INTO @gone FROM push_campaign WHERE id = 'gone'");
            assertThat(sql.executeQuery("SELECT 1 FROM push_chunk WHERE serial = @gone")
                            .next())
                    .isTrue();
            assertThat(api.delete(campaign.path("")).status()).isEqualTo(204);
            for (String table : List.of("push_member", "push_chunk", "push_journal")) {
                Patience.await("an empty " + table)
                        .until(() -> !sql.executeQuery("SELECT 1 FROM " + table + " WHERE serial = @gone")
                                .next());
            }
        }
        assertThat(api.get(campaign.path("/results")).status()).isEqualTo(404);
        assertThat(api.delete(campaign.path("")).status()).isEqualTo(404);
        assertThat(neighbour.results("")).hasSize(2);
        assertThat(TestCampaign.create(api, "gone")
                        .add(List.of("new"))
                        .order("send")
                        .await("done"))
                .isEqualTo(new Figures(1, 0, 0, 0));
    }

    @Test
    void aDryRunReachesNobody() {
        TestCampaign campaign =
                TestCampaign.create(api, "dry", "provider", "log").add(users("dry", 60));
        assertThat(campaign.order("send").await("done")).isEqualTo(new Figures(60, 0, 0, 0));
        assertThat(gateway.calls("dry")).isEmpty();
    }

    @Test
    void aPlanThatCannotWorkIsRefusedAtCreation() {
        TestCampaign campaign = new TestCampaign(api, "refused");
        assertThat(campaign.put("body", "가".repeat(1_400)).problem()).contains("400", "too large", "4096");
        assertThat(campaign.put("provider", "gatewy").problem()).contains("400", "did you mean \"gateway\"");
        assertThat(campaign.put("expiresAt", "2020-01-01T00:00:00Z").problem()).contains("400", "in the past");
        assertThat(campaign.put("ratePerSec", 5).problem()).contains("400", "ratePerSecond");
        assertThat(api.get(campaign.path("")).status()).isEqualTo(404);
    }

    @Test
    void onlyTheFailedUserIsRetriedAndUnderANewId() {
        gateway.answer("one-bad", _ -> Answer.json(200, "{\"failed\": [7]}"));
        TestCampaign campaign =
                TestCampaign.create(api, "one-bad").add(users("", 120)).order("send");
        assertThat(campaign.await("done")).isEqualTo(new Figures(119, 1, 0, 0));
        assertThat(campaign.results("?outcome=failed"))
                .containsExactly("userId,outcome,reason", "7,failed,gateway: listed as failed");

        gateway.answer("one-bad", _ -> Answer.json(200, "OK"));
        assertThat(campaign.order("retry").await("done")).isEqualTo(new Figures(120, 0, 0, 0));
        assertThat(gateway.users("one-bad"))
                .hasSize(122)
                .filteredOn("7"::equals)
                .hasSize(3);
        assertThat(gateway.calls("one-bad")).map(call -> call.json().get("id")).doesNotHaveDuplicates();
    }

    @Test
    void aCallWithAnUnknownResultIsRepeatedUnderTheSameId() {
        AtomicInteger calls = new AtomicInteger();
        gateway.answer("unknown", _ -> calls.incrementAndGet() == 1 ? Answer.HANG_UP : Answer.status(200));
        TestCampaign.create(api, "unknown").add(users("", 10)).order("send").await("done");
        assertThat(gateway.calls("unknown"))
                .map(Call::body)
                .hasSize(2)
                .containsOnly(gateway.calls("unknown").getFirst().body());
    }

    @Test
    void anOutageThatRunsPastTheExpirySkipsTheRest() {
        Instant expiry = Instant.now().plusSeconds(4);
        gateway.answer(
                "night",
                users -> Answer.status(users.contains("0") || Instant.now().isAfter(expiry) ? 200 : 503));
        TestCampaign campaign = TestCampaign.create(api, "night", "expiresAt", expiry.toString())
                .add(users("", 500))
                .order("send");
        assertThat(campaign.await("done")).isEqualTo(new Figures(50, 0, 450, 0));
        assertThat(campaign.outcomeOf("99")).isEqualTo("skipped: expired");
        assertThat(campaign.results("?outcome=skipped")).hasSize(451);
        assertThat(api.post(campaign.path("/retry")).status()).isEqualTo(409);
    }

    @Test
    void aGatewayThatRefusesUsPausesAndOneThatRefusesAChunkFailsItAlone() {
        gateway.answer("strict", _ -> Answer.status(401));
        TestCampaign campaign =
                TestCampaign.create(api, "strict").add(users("", 120)).order("send");
        assertThat(campaign.await("paused")).isEqualTo(new Figures(0, 0, 0, 120));

        gateway.answer("strict", users -> Answer.status(users.contains("99") ? 422 : 200));

        assertThat(campaign.order("resume").await("done")).isEqualTo(new Figures(100, 20, 0, 0));
    }

    @Test
    void anAnswerTooLongToReadCountsNobodyAsSent() {
        String tooLong = "{\"log\": \"" + "x".repeat(1 << 20) + "\", \"failed\": [7]}";
        gateway.answer("wordy", _ -> Answer.json(200, tooLong));
        TestCampaign campaign =
                TestCampaign.create(api, "wordy").add(users("", 10)).order("send");

        assertThat(campaign.await("paused")).isEqualTo(new Figures(0, 0, 0, 10));
        assertThat(campaign.state().path("reason").asString()).contains("over 1 MiB");
    }

    @Test
    void aStopLetsACallEndAndAStartAfterTheExpiryMakesNone() {
        gateway.answer(
                "drained",
                _ -> new CompletableFuture<Answer>()
                        .completeOnTimeout(Answer.status(200), 1, TimeUnit.SECONDS)
                        .join());
        gateway.answer("stale", _ -> Answer.status(503));
        Instant expiry = Instant.now().plusSeconds(4);
        TestCampaign stale = TestCampaign.create(api, "stale", "expiresAt", expiry.toString())
                .add(users("", 10))
                .order("send");
        TestCampaign drained =
                TestCampaign.create(api, "drained").add(users("", 10)).order("send");
        Patience.await("a call").until(() -> !gateway.calls("drained").isEmpty());

        tallyline.stop();
        Patience.await("the expiry").until(() -> Instant.now().isAfter(expiry));
        int staleCalls = gateway.calls("stale").size();
        tallyline.start();

        assertThat(drained.await("done")).isEqualTo(new Figures(10, 0, 0, 0));
        assertThat(stale.await("done")).isEqualTo(new Figures(0, 0, 10, 0));
        assertThat(gateway.calls("drained")).hasSize(1);
        assertThat(gateway.calls("stale")).hasSize(staleCalls);
    }

    @Test
    void pauseStopsAfterTheChunksInFlightAndCancelSkipsTheRest() {
        CompletableFuture<Answer> first = new CompletableFuture<>();
        gateway.answer("steered", _ -> first.join());
        TestCampaign campaign =
                TestCampaign.create(api, "steered").add(users("", 1_000)).order("send");
        Patience.await("a call").until(() -> gateway.calls("steered").size() == 1);
        campaign.order("pause");
        first.complete(Answer.status(200));
        Patience.await("its report").until(() -> campaign.figures().equals(new Figures(50, 0, 0, 950)));
        assertThat(campaign.outcomeOf("999")).isEqualTo("pending");

        CompletableFuture<Answer> next = new CompletableFuture<>();
        gateway.answer("steered", _ -> next.join());
        campaign.order("resume");
        Patience.await("this copy's share").until(() -> gateway.calls("steered").size() == 3);
        campaign.order("cancel");
        next.complete(Answer.status(200));
        Patience.await("their reports").until(() -> campaign.figures().equals(new Figures(150, 0, 850, 0)));
        assertThat(campaign.outcomeOf("999")).isEqualTo("skipped: cancelled");
    }

    @Test
    void copiesShareTheWorkAndOneRateLimit() {
        try (InProcessTallyline copy = tallyline.startCopy(Service.NOTIFIER)) {
            // One copy takes only two chunks at a time, so four are open at once only if both work.
            AtomicInteger calls = new AtomicInteger();
            CompletableFuture<Answer> four = new CompletableFuture<>();
            gateway.answer("shared", _ -> {
                int call = calls.incrementAndGet();
                if (call == 5) {
                    four.complete(Answer.status(200));
                }
                return call == 1 ? Answer.status(200) : four.join();
            });
            TestCampaign.create(copy.api(), "shared")
                    .add(users("", 400))
                    .order("send")
                    .await("done");
            assertThat(gateway.users("shared")).hasSize(400).doesNotHaveDuplicates();

            Instant sendAt = Instant.now().plusSeconds(1);
            List<Instant> times = new CopyOnWriteArrayList<>();
            gateway.answer("paced", _ -> {
                times.add(Instant.now());
                return Answer.status(200);
            });
            TestCampaign.create(copy.api(), "paced", "ratePerSecond", 100, "sendAt", sendAt.toString())
                    .add(users("", 300))
                    .order("send")
                    .await("done");
            assertThat(gateway.chunks("paced")).hasSize(15).allMatch(chunk -> chunk.size() == 20);
            List<Instant> sorted = times.stream().sorted().toList();
            for (int i = 0; i < sorted.size(); i++) {
                assertThat(sorted.get(i)).isAfter(sendAt.plusMillis(200L * i - 50));
            }
        }
    }

    @Test
    void theCommandAsksBeforeSending(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("users.csv"), "name;id\nAnn;cli-1\nBo;cli-2\nCy;cli-3\n");
        api.put("/v1/users/cli-3/opt-out", "").orFail();
        Cli.Result declined = tallyline.run("push", "cli", csv.toString(), "--column=id", "--title=Hi", "--body=There");
        assertThat(declined.out())
                .as(declined.err())
                .contains("3 users, of whom 2 are reachable, 1 opted out", "Send to 2 users?", "Not sent");
        assertThat(gateway.calls("cli")).isEmpty();

        try (Cli cli = Cli.start(tallyline.clientEnvironment(), "push", "cli", "--try=me")) {
            Cli.Result sent = cli.input("y\n").awaitExit();
            assertThat(sent.out()).contains("Trial on me: sent", "done: 2 sent, 0 failed, 1 skipped, 0 pending");
            assertThat(sent.status()).isZero();
        }
        assertThat(gateway.users("cli")).containsExactly("me", "cli-1", "cli-2");
    }
}
