package io.tallyline.system.push;

import static io.tallyline.system.push.TestCampaign.users;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.servers.LocalRedis;
import io.tallyline.servers.Ports;
import io.tallyline.servers.SharedServers;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import io.tallyline.system.RedisSession;
import io.tallyline.system.push.TestCampaign.Figures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Audiences, on a Redis Cluster of three nodes. */
class AudienceTest {
    private static final int SLOTS = 16_384;

    @TempDir
    static Path folder;

    private static final List<LocalRedis> servers = new ArrayList<>();
    private static final List<RedisSession> nodes = new ArrayList<>();
    private static final Gateway gateway = new Gateway();
    private static InProcessTallyline tallyline;

    @BeforeAll
    static void start() throws IOException {
        List<String> addresses = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Path home = Files.createDirectory(folder.resolve("node" + i));
            Files.writeString(
                    home.resolve("redis.password"), SharedServers.get().redisPassword());
            int bus = Ports.free();
            LocalRedis server = new LocalRedis(home, "cluster-enabled yes", "cluster-port " + bus, "dir " + home);
            servers.add(server);
            server.start();
            RedisSession node = new RedisSession(server.port());
            node.call("CLUSTER ADDSLOTSRANGE " + i * SLOTS / 3 + " " + ((i + 1) * SLOTS / 3 - 1));
            for (RedisSession other : nodes) {
                other.call("CLUSTER MEET " + Ports.LOOPBACK + " " + server.port() + " " + bus);
            }
            nodes.add(node);
            addresses.add("'" + Ports.LOOPBACK + ":" + server.port() + "'");
        }
        for (RedisSession node : nodes) {
            Patience.await("the cluster")
                    .until(() -> node.call("CLUSTER INFO").getFirst().contains("cluster_state:ok"));
        }
        tallyline = InProcessTallyline.start("""
                spring: {data: {redis: {cluster: {nodes: %s}}}}
                push: {chunk-size: 50, providers: {gateway: %s}}
                """.formatted(addresses, gateway.settings()), Service.NOTIFIER);
    }

    @AfterAll
    static void stop() throws IOException {
        try (gateway;
                var _ = tallyline) {
            for (RedisSession node : nodes) {
                node.close();
            }
        } finally {
            servers.forEach(LocalRedis::kill);
        }
    }

    @AfterEach
    void finishedCampaignsFreeTheirSets() {
        for (JsonNode campaign :
                tallyline.api().get("/v1/campaigns?status=collecting").orFail().get("campaigns")) {
            new TestCampaign(tallyline.api(), campaign.get("id").asString()).order("cancel");
        }
        for (RedisSession node : nodes) {
            Patience.await("no keys").until(() -> node.call("KEYS *").isEmpty());
        }
    }

    @Test
    void theSetsSpreadOverTheNodesAndNoCommandExceedsAChunk() throws IOException {
        try (RedisSession monitor = new RedisSession(servers.getFirst().port())) {
            monitor.call("MONITOR");
            // Which nodes one audience's shards fall on is chance; three audiences cannot all miss one.
            for (String id : List.of("spread-1", "spread-2", "spread-3")) {
                create(id).add(users("", 2_000)).add(users("", 2_500));
            }
            awaitMembers(7_500);
            nodes.getFirst().call("ECHO end");
            List<Integer> sizes = new ArrayList<>();
            for (String line = ""; !line.contains("ECHO"); line = monitor.read().getFirst()) {
                if (line.contains("lua] \"SADD\"")) {
                    sizes.add(line.split("\" \"").length - 2);
                }
            }
            assertThat(Collections.max(sizes)).isEqualTo(50);
        }
        for (RedisSession node : nodes) {
            assertThat(node.audienceSets(tallyline.namespace())).isNotEmpty();
        }
    }

    @Test
    void readsStayRightWhenRedisIsEmptiedEvictsOrComesBackOld() throws IOException {
        TestCampaign campaign = create("lossy").add(users("u", 1_000));
        awaitMembers(1_000);
        RedisSession node =
                nodes.stream().filter(AudienceTest::holdsSets).findFirst().orElseThrow();
        String set = node.audienceSets(tallyline.namespace()).getFirst();
        String member = node.call("SRANDMEMBER " + set).getFirst();
        List<String> keys = List.of(set, set + ":mark");
        for (String key : keys) {
            node.call("COPY " + key + " " + key + ":old");
        }
        tallyline.api().delete(campaign.path("/audience/" + member)).orFail();
        awaitMembers(999);

        for (String key : keys) {
            node.call("RENAME " + key + ":old " + key);
        }
        assertThat(campaign.has(member)).isFalse();
        awaitMembers(999);

        node.call("DEL " + set);
        assertThat(campaign.audience()).isEqualTo(999);
        awaitMembers(999);

        for (RedisSession each : nodes) {
            each.call("FLUSHALL");
        }
        assertThat(users("u", 20)).allMatch(user -> campaign.has(user) != user.equals(member));
        assertThat(campaign.audience()).isEqualTo(999);
        awaitMembers(999);
    }

    @Test
    void redisAnswersWhileItsSetsAreCurrent() throws SQLException {
        TestCampaign campaign = create("current").add(List.of("only-in-redis"));
        awaitMembers(1);

        try (var connection = tallyline.database().connect();
                var sql = connection.createStatement()) {
            assertThat(sql.executeUpdate("DELETE FROM push_member WHERE user_id = 'only-in-redis'"))
                    .isOne();
        }

        assertThat(campaign.has("only-in-redis")).isTrue();
    }

    @Test
    void smallIntegerIdsNeverMakeAChunkAboveItsSize() {
        create("integers")
                .add(IntStream.range(0, 300).boxed().toList())
                .order("send")
                .await("done");
        assertThat(gateway.chunks("integers")).hasSize(6).allMatch(chunk -> chunk.size() == 50);
        assertThat(gateway.users("integers")).containsExactlyInAnyOrderElementsOf(users("", 300));
    }

    @Test
    void idsArriveUnchanged() {
        TestCampaign campaign =
                create("exact").add(List.of("007", 7, 9007199254740993L, "7", "a", "A", "a ", "김/1", "=1+1"));
        assertThat(campaign.has("김/1")).isTrue();
        assertThat(campaign.has("07")).isFalse();
        campaign.order("send").await("done");
        assertThat(gateway.users("exact"))
                .containsExactlyInAnyOrder("007", "7", "9007199254740993", "a", "A", "a ", "김/1", "=1+1");
        assertThat(campaign.results(""))
                .hasSize(9)
                .startsWith("userId,outcome,reason", "007,sent,")
                .contains("'=1+1,sent,", "김/1,sent,");
    }

    @Test
    void aSpreadsheetsCsvGivesTheSameAudienceAsACleanOne() {
        TestCampaign clean = create("clean");
        TestCampaign saved = create("saved");
        clean.upload("", "007\n7\n9007199254740993\n").orFail();
        saved.upload(
                        "?column=user_id",
                        "\uFEFFName;User ID\r\nLee, Ann;007\r\n;\r\n\r\nBo;7\r\nCy;9007199254740993\r\nBo;7\r\n")
                .orFail();
        assertThat(saved.results("")).hasSize(4).isEqualTo(clean.results(""));

        TestCampaign.postCsv(tallyline.api(), saved.path("/audience/remove"), "id\n7\n8\n")
                .orFail();
        assertThat(saved.results(""))
                .containsExactly("userId,outcome,reason", "007,pending,", "9007199254740993,pending,");
    }

    @Test
    void aBadFileAddsNobodyWhereverTheFaultIs() {
        TestCampaign campaign = create("damaged");
        String good = String.join("\n", users("", 400_000));
        Reply late = campaign.upload("", "user_id\n" + good + "\n1.23E+15\n");
        assertThat(late.status()).isEqualTo(400);
        assertThat(late.problem()).contains("row 400002", "scientific notation", "1.23E+15");
        assertThat(campaign.upload("", "user_id;name\n" + good).problem()).contains("400", "several columns");
        assertThat(campaign.offer(List.of("a", 1.23E+15)).problem()).contains("400", "userIds[1]");
        assertThat(campaign.audience()).isZero();
    }

    @Test
    void whoeverRacesWithSendIsSentToIfAcceptedAndNotIfRefused() {
        TestCampaign campaign = create("race");
        Queue<String> accepted = new ConcurrentLinkedQueue<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Integer>> adders = IntStream.range(0, 12)
                    .mapToObj(thread ->
                            CompletableFuture.supplyAsync(() -> addUntilRefused(campaign, thread, accepted), threads))
                    .toList();
            Patience.await("some users").until(() -> accepted.size() > 50);
            campaign.order("send");
            assertThat(adders).map(CompletableFuture::join).containsOnly(409);
        }
        campaign.await("done");
        assertThat(gateway.users("race")).containsExactlyInAnyOrderElementsOf(accepted);
    }

    @Test
    void sendWaitsForALargeUploadThatHasBegun() {
        TestCampaign campaign =
                create("large", "sendAt", Instant.now().plusSeconds(3600).toString());
        var upload = CompletableFuture.supplyAsync(() -> campaign.upload("", String.join("\n", users("", 60_000))));
        Patience.await("the first part").until(() -> campaign.audience() > 0);
        campaign.order("send");
        assertThat(upload.join().status()).isEqualTo(202);
        assertThat(campaign.order("cancel").figures()).isEqualTo(new Figures(0, 0, 60_000, 0));
    }

    @Test
    void anUploadThatBrokeOffSaysSoAndItsResendCompletesItEvenAfterSend() throws SQLException {
        TestCampaign campaign = create("broken", "provider", "log");
        String file = String.join("\n", users("", 10_001));
        try (var connection = tallyline.database().connect();
                var outage = connection.createStatement()) {
            outage.execute("LOCK TABLES push_journal WRITE");
            assertThat(campaign.upload("", file).problem())
                    .contains("503", "10,001 ids", "more may have", "Send the same upload again");
        }
        Patience.await("the first part").until(() -> campaign.audience() == 10_000);
        assertThat(campaign.order("send").state().get("status").asString()).isEqualTo("scheduled");

        assertThat(campaign.upload("", file + "\nanother").status()).isEqualTo(409);
        assertThat(campaign.upload("", file).orFail().get("audience").asInt()).isEqualTo(10_001);
        assertThat(campaign.state().get("status").asString()).isIn("sending", "done");
        // Refused if it is done already, and either way the sets are freed.
        tallyline.api().post(campaign.path("/cancel"));
    }

    private static int addUntilRefused(TestCampaign campaign, int thread, Queue<String> accepted) {
        int status = 202;
        for (int i = 0; status == 202 && i < 1_000; i++) {
            String user = thread + "-" + i;
            status = campaign.offer(List.of(user)).status();
            if (status == 202) {
                accepted.add(user);
            }
        }
        return status;
    }

    private static TestCampaign create(String id, Object... fields) {
        return TestCampaign.create(tallyline.api(), id, fields);
    }

    private static boolean holdsSets(RedisSession node) {
        try {
            return !node.audienceSets(tallyline.namespace()).isEmpty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void awaitMembers(long expected) {
        Patience.await("the sets").atMost(Duration.ofSeconds(20)).untilAsserted(() -> {
            long members = 0;
            for (RedisSession node : nodes) {
                members += node.members(tallyline.namespace());
            }
            assertThat(members).isEqualTo(expected);
        });
    }
}
