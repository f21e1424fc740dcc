package io.tallyline.system.push;

import static io.tallyline.system.push.TestCampaign.users;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.SharedServers;
import io.tallyline.standins.FcmFault;
import io.tallyline.standins.FcmStandIn;
import io.tallyline.system.Patience;
import io.tallyline.system.RedisSession;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.push.TestCampaign.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} and an emptied Redis in mid-send, in a process with a heap of 1 GiB. */
class CrashTest {
    /** One copy sends half of the default 8 chunks in flight at a time. */
    private static final int CHUNKS_AT_ONCE = 4;

    @TempDir
    Path folder;

    @Test
    void everyUserIsAccountedForAndOnlyChunksInFlightRepeat() throws IOException {
        sendThroughACrash(6_000, 50);
    }

    @Test
    @Tag("long")
    void theSameForAMillionUsers() throws IOException {
        sendThroughACrash(1_000_000, 2_000);
    }

    /** Of every hundred users, the first has no device and the second a dead one. */
    private void sendThroughACrash(int users, int chunkSize) throws IOException {
        AtomicIntegerArray copies = new AtomicIntegerArray(users);
        AtomicInteger deliveries = new AtomicInteger();
        CompletableFuture<Void> midway = new CompletableFuture<>();
        CompletableFuture<Void> killed = new CompletableFuture<>();
        try (FcmStandIn fcm = new FcmStandIn((address, _) -> {
                    copies.incrementAndGet(Integer.parseInt(address));
                    if (deliveries.incrementAndGet() == users / 3) {
                        midway.complete(null);
                        killed.join();
                    }
                });
                TallylineProcess tallyline = TallylineProcess.start("""
                        push: {chunk-size: %d, providers: {fcm: %s, rate-per-second: 0}}}
                        """.formatted(
                                chunkSize, fcm.settings(fcm.writeCredentials(folder.resolve("key.json"), true))));
                RedisSession redis = new RedisSession(SharedServers.get().redisPort())) {
            fcm.failWith(address -> Integer.parseInt(address) % 100 == 1 ? FcmFault.UNREGISTERED : null);
            String devices = IntStream.range(0, users)
                    .filter(i -> i % 100 != 0)
                    .mapToObj(i -> "u" + i + "," + i + "\n")
                    .collect(Collectors.joining());
            TestCampaign.postCsv(tallyline.api(), "/v1/devices", "userId,token\n" + devices)
                    .orFail();
            TestCampaign campaign = TestCampaign.create(tallyline.api(), "crash");
            campaign.upload("", String.join("\n", users("u", users))).orFail();
            Patience.await("the sets").until(() -> redis.members(tallyline.namespace()) == users);

            try {
                campaign.order("send");
                Patience.await("a third").atMost(Duration.ofMinutes(5)).until(midway::isDone);
                tallyline.kill();
            } finally {
                killed.complete(null);
            }
            redis.call("FLUSHALL");
            tallyline.start();
            assertThat(campaign.has("u5")).isTrue();
            Patience.await("the end")
                    .atMost(Duration.ofMinutes(5))
                    .until(() -> campaign.state().get("status").asString().equals("done"));

            assertThat(campaign.figures()).isEqualTo(new Figures(users / 100 * 98L, users / 100, users / 100, 0));
            assertThat(IntStream.range(0, users).filter(i -> (copies.get(i) > 0) != (i % 100 > 1)))
                    .isEmpty();
            List<String> rows = campaign.results("");
            assertThat(rows).hasSize(users + 1);
            // The results come in the chunks' order, so a row's place tells its chunk.
            assertThat(IntStream.range(0, users)
                            .filter(row -> copies.get(Integer.parseInt(
                                            rows.get(row + 1).split(",")[0].substring(1)))
                                    > 1)
                            .map(row -> row / chunkSize)
                            .distinct())
                    .hasSizeBetween(1, CHUNKS_AT_ONCE);
            assertThat(fcm.violations()).isEmpty();
            assertThat(tallyline.awaitSettled("push").outcome("dead")).isZero();
            Patience.await("freed sets")
                    .until(() -> redis.audienceSets(tallyline.namespace()).isEmpty());
        }
    }
}
