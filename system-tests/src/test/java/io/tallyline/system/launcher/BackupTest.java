package io.tallyline.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.DataLayout;
import io.tallyline.servers.LocalKafka;
import io.tallyline.servers.LocalMysql;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.TestTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two backups of one Tallyline: the first under load, the second at rest. */
class BackupTest {
    private static final String SETTINGS = "namespace: backed-up\n";
    private static final int PAGES = 20;
    private static final Map<String, String> ALERT = Map.of("type", "sync", "message", "디스크 😀", "id", "once");

    @TempDir
    static Path folder;

    private static Path busy;
    private static Path quiet;
    private static int roundsBeforeBusy;
    private static int rounds;
    private static String pageKey;

    @BeforeAll
    static void backUp() {
        busy = folder.resolve("busy.zip");
        quiet = folder.resolve("quiet.zip");
        try (var original = TallylineProcess.startWithOwnServers(SETTINGS)) {
            original.api().post("/v1/alerts", ALERT).orFail();
            var sent = new AtomicInteger();
            var load = CompletableFuture.runAsync(() -> {
                while (!Files.exists(busy) && original.process().isAlive()) {
                    sendRound(original, sent.get());
                    sent.incrementAndGet();
                    LockSupport.parkNanos(20_000_000);
                }
            });
            roundsBeforeBusy = Patience.await("some load").until(sent::get, count -> count >= 20);
            backUp(original, busy);
            load.join();
            rounds = sent.get();
            List.of("visits", "jobs", "alerts", "push").forEach(original::awaitSettled);
            pageKey = original.api()
                    .get("/v1/counts?url=example.com/0")
                    .orFail()
                    .path("key")
                    .asString();
            backUp(original, quiet);
        }
    }

    @Test
    void aBackupUnderLoadHoldsAllThatWasAcceptedBeforeItOnce() {
        try (var restored = TallylineProcess.restoreWithOwnServers(busy, SETTINGS)) {
            assertThat(restored.awaitSettled("visits").outcome("counted"))
                    .isGreaterThanOrEqualTo((long) roundsBeforeBusy * PAGES);

            IntStream.range(roundsBeforeBusy, rounds).forEach(round -> sendRound(restored, round));

            assertEveryPageHas(restored, rounds);
            assertThat(restored.api().get("/v1/ledger/visits").json().has("incidents"))
                    .isFalse();
        }
    }

    @Test
    void aBackupAtRestMovesToOtherServersAndAnotherPartitionCount() {
        try (var moved = TallylineProcess.restore(quiet, SETTINGS + "partitions: 2")) {
            sendRound(moved, rounds);
            moved.api().post("/v1/alerts", ALERT).orFail();

            assertEveryPageHas(moved, rounds + 1);
            assertThat(moved.awaitSettled("alerts").outcome("duplicate")).isEqualTo(1);
            assertThat(moved.api().get("/v1/alerts").body()).contains("\"sync\"");
            assertThat(moved.api().get("/v1/notices").json().toString()).contains("디스크");
            for (String stream : List.of("visits", "jobs", "alerts", "push")) {
                assertThat(moved.api().get("/v1/ledger/" + stream).body()).doesNotContain("incidents");
            }
            assertThat(moved.api().get("/v1/alerts").body()).doesNotContain("tallyline:log");
        }
    }

    @Test
    void refusesWhatWouldLoseData(@TempDir Path scratch) throws IOException {
        byte[] bytes = Files.readAllBytes(quiet);
        Path cut = Files.write(scratch.resolve("cut.zip"), Arrays.copyOf(bytes, bytes.length / 2));
        bytes[45] ^= 1;
        Path flipped = Files.write(scratch.resolve("flipped.zip"), bytes);
        String fresh = "--data=" + scratch.resolve("new");

        assertRefused("under way", "restore", busy.toString(), fresh, "--new-log");
        assertRefused("not a whole backup", "restore", cut.toString(), fresh);
        assertRefused("damaged", "restore", flipped.toString(), fresh);
        assertRefused("not empty", "restore", quiet.toString(), "--data=" + scratch);
        assertRefused("exists already", "backup", quiet.toString());
        assertThat(scratch.resolve("new")).doesNotExist();
    }

    @Test
    void anInterruptedBackupLeavesNoFile(@TempDir Path data, @TempDir Path target) throws IOException {
        Files.createDirectories(LocalKafka.dataIn(data));
        Files.createDirectories(LocalMysql.dataIn(data));
        try (var stalled = new WebhookReceiver()) {
            stalled.answerWith(_ -> Answer.never());
            Files.writeString(new DataLayout(data).url(), stalled.url());
            try (Cli backup = Cli.start(
                    Map.of("TALLYLINE_ADMIN_KEY", TestTallyline.ADMIN_KEY),
                    "backup",
                    target + "/cut.zip",
                    "--data=" + data)) {
                stalled.awaitCalls(1);
                assertThat(target).isNotEmptyDirectory();

                backup.pressCtrlC();

                assertThat(backup.awaitExit().status()).isEqualTo(130);
                assertThat(target).isEmptyDirectory();
            }
        }
    }

    private static void backUp(TallylineProcess tallyline, Path file) {
        Cli.Result result = Cli.run(
                Map.of("TALLYLINE_ADMIN_KEY", TestTallyline.ADMIN_KEY),
                "backup",
                file.toString(),
                "--data=" + tallyline.dataFolder());
        assertThat(result.status()).as(result.err()).isZero();
    }

    /** One visit to each page. */
    private static void sendRound(TestTallyline tallyline, int round) {
        var visits = IntStream.range(0, PAGES)
                .mapToObj(page -> Map.of("url", "example.com/" + page, "id", round + "-" + page))
                .toList();
        Patience.await("acceptance")
                .until(() -> tallyline.api().post("/v1/visits", visits).succeeded());
    }

    private static void assertEveryPageHas(TestTallyline tallyline, int total) {
        assertThat(tallyline.awaitSettled("visits").outcome("counted")).isEqualTo((long) total * PAGES);
        Patience.await("the counts").untilAsserted(() -> {
            for (int page = 0; page < PAGES; page++) {
                var count = tallyline
                        .api()
                        .get("/v1/counts?url=example.com/" + page)
                        .orFail();
                assertThat(count.path("total").asInt()).isEqualTo(total);
            }
        });
        assertThat(tallyline
                        .api()
                        .get("/v1/counts?key=" + pageKey)
                        .orFail()
                        .path("url")
                        .asString())
                .endsWith("example.com/0");
    }

    private static void assertRefused(String reason, String... arguments) {
        Cli.Result result = Cli.run(arguments);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains(reason);
    }
}
