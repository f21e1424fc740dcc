package io.tallyline.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.Ports;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.TestTallyline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** One {@code tallyline up} with its own servers. A start is slow, so the tests share it, and the last one stops it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpTest {
    @AutoClose
    static final TallylineProcess tallyline = TallylineProcess.startWithOwnServers("");

    @Test
    void saysWhereItIsAndKeepsTheKeyToItself() {
        Patience.await("the welcome").until(() -> tallyline.output().contains("ready at " + tallyline.url()));

        assertThat(tallyline.output()).contains("curl").doesNotContain(TestTallyline.ADMIN_KEY);
    }

    @Test
    void refusesAFolderThatIsInUse() {
        Cli.Result second = Cli.run("up", "--data=" + tallyline.dataFolder(), "--port=" + Ports.free());

        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).hasLineCount(1).contains(tallyline.dataFolder() + " is in use");
        assertThat(tallyline.api().get("/health").status()).isEqualTo(200);
    }

    @Test
    void refusesAPortThatIsTaken(@TempDir Path data) {
        Cli.Result http = Cli.run("up", "--data=" + data, "--port=" + tallyline.port());
        Cli.Result kafka =
                Cli.run("up", "--data=" + data, "--port=" + Ports.free(), "--kafka-port=" + tallyline.port());

        assertThat(List.of(http.status(), kafka.status())).containsOnly(1);
        assertThat(http.err()).hasLineCount(1).contains("port " + tallyline.port(), "--port");
        assertThat(kafka.err()).hasLineCount(1).contains("port " + tallyline.port(), "--kafka-port");
        assertThat(data.resolve("mysql")).doesNotExist();
    }

    @Test
    void keepsNoGeneratedKeyBesideOneInTheSettings(@TempDir Path data) throws IOException {
        Cli.run("up", "--data=" + data, "--port=" + tallyline.port());
        assertThat(data.resolve("admin.key")).exists();
        Files.writeString(data.resolve("tallyline.yaml"), "admin-key: chosen\n");

        Cli.run("up", "--data=" + data, "--port=" + tallyline.port());

        assertThat(data.resolve("admin.key")).doesNotExist();
    }

    @Test
    void aKeyThatCannotBeSentIsNotPrinted() {
        Cli.Result result =
                Cli.run(Map.of("TALLYLINE_KEY", "abc123\nsecond line"), "status", "--url=" + tallyline.url());

        assertThat(result.err()).contains("one line of ASCII").doesNotContain("abc123");
    }

    @Test
    void refusesBadSettingsWithTheirLine(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("tallyline.yaml"), "\ntimezoen: UTC\n");

        Cli.Result result = Cli.run("up", "--data=" + data);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("tallyline.yaml", "2", "timezone");
    }

    @Test
    void restartsChildrenThatDie() {
        List<ProcessHandle> first = children();

        first.forEach(ProcessHandle::destroyForcibly);

        Patience.await("new children")
                .until(() -> children().size() == 2 && children().stream().noneMatch(first::contains));
        visit("example.com/after-restart", 10);
        awaitTotal("example.com/after-restart", 10);
    }

    @Test
    void losesNothingToAKillAndReclaimsItsChildren() {
        List<ProcessHandle> leftovers = children();
        visit("example.com/killed", 500);

        tallyline.kill();
        assertThat(leftovers).hasSize(2).allMatch(UpTest::isRunning);
        tallyline.start();

        assertThat(leftovers).noneMatch(UpTest::isRunning);
        awaitTotal("example.com/killed", 500);
    }

    @Test
    void statusShowsWhatWrapReported() {
        Cli.Result run = tallyline.run("wrap", "nightly-backup", "--", "sh", "-c", "echo disk full; exit 2");
        assertThat(run).isEqualTo(new Cli.Result(2, "disk full\n", ""));
        long accepted = tallyline.awaitSettled("alerts").accepted();

        var alert = tallyline.api().get("/v1/alerts").orFail().path("alerts").path(0);
        assertThat(alert.path("type").asString()).isEqualTo("nightly-backup");
        assertThat(alert.path("failures").asInt()).isEqualTo(1);
        Cli.Result status = Patience.await("full health")
                .until(() -> tallyline.run("status", "--json"), result -> result.status() == 0);
        assertThat(JsonMapper.shared()
                        .readTree(status.out())
                        .at("/ledgers/alerts/accepted")
                        .asLong())
                .isPositive()
                .isEqualTo(accepted);
    }

    @Test
    void takesANewKeyOnceItIsInTheSettings() {
        String lines = Cli.run("key", "new", "shop: eu", "--scopes=read").out();
        var client = tallyline.api().withKey(lines.replaceFirst("(?s).*key: \"(\\w+)\".*", "$1"));
        assertThat(client.get("/v1/ledger/visits").status()).isEqualTo(401);

        tallyline.rewriteSettings(lines);

        Patience.await("the new key")
                .until(() -> client.get("/v1/ledger/visits").succeeded());
        assertThat(client.post("/v1/visits", Map.of("url", "example.com")).status())
                .isEqualTo(403);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void ctrlCStopsEverything() {
        List<ProcessHandle> children = children();

        tallyline.process().pressCtrlC();

        assertThat(tallyline.process().awaitExit().status()).isEqualTo(130);
        assertThat(children).hasSize(2).noneMatch(UpTest::isRunning);
        assertThat(tallyline.dataFolder()).isDirectoryNotContaining("glob:**.pid");
        assertThat(tallyline.dataFolder().resolve("mysql.log")).content().containsIgnoringCase("Shutdown complete");
        assertThat(tallyline.dataFolder().resolve("kafka/.kafka_cleanshutdown")).exists();
    }

    private static void visit(String url, int times) {
        var visits = IntStream.range(0, times).mapToObj(_ -> Map.of("url", url)).toList();
        assertThat(tallyline.api().post("/v1/visits", visits).status()).isEqualTo(202);
    }

    private static void awaitTotal(String url, int total) {
        tallyline.awaitSettled("visits");
        Patience.await("the count")
                .untilAsserted(() -> assertThat(tallyline
                                .api()
                                .get("/v1/counts?url=" + url)
                                .json()
                                .path("total")
                                .asInt(-1))
                        .isEqualTo(total));
    }

    /** The processes that the pid files name. */
    private static List<ProcessHandle> children() {
        return List.of("mysql.pid", "redis.pid").stream()
                .flatMap(name -> process(tallyline.dataFolder().resolve(name)).stream())
                .toList();
    }

    private static Optional<ProcessHandle> process(Path pidFile) {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip()));
        } catch (IOException | NumberFormatException beingReplaced) {
            return Optional.empty();
        }
    }

    /** A dead orphan that nobody has collected has no command line. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().arguments().isPresent();
    }
}
