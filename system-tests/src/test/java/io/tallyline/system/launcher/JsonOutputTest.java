package io.tallyline.system.launcher;

import static io.tallyline.system.job.Jobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.Tallyline;
import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.Ports;
import io.tallyline.servers.SharedServers;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.TestTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** With {@code --json}, the standard output is one line of JSON, however the command ends. */
class JsonOutputTest {
    private static final String LINE = "203.0.113.7 - - [17/May/2024:10:05:03 +0000] \"GET %s HTTP/1.1\" 200 5\n";

    @AutoClose
    static final WebhookReceiver hooks = new WebhookReceiver();

    @AutoClose
    static final TallylineProcess tallyline = TallylineProcess.startWithOwnServers("""
            channels:
              ops: {kind: webhook, url: "%1$s/ops"}
              frail: {kind: webhook, url: "%1$s/frail"}
            alerts:
              to: [ops]
              rules: [{type: "back*", per: target, window: 10m}]
              monitors: [{type: backup, every: 1d}, {type: report, schedule: "0 3 * * *"}]
            """.formatted(hooks.url()));

    @TempDir
    Path folder;

    @Test
    void everyCommandWithAResultHasTheOption() {
        var commands = new HashMap<>(Tallyline.commandLine().getSubcommands());
        commands.putAll(commands.remove("key").getSubcommands());
        commands.values()
                .removeIf(command -> command.getCommandSpec().findOption("--json") != null
                        && command.getUsageMessage().matches("(?s).*Exit codes:.*Wrong usage.*"));

        assertThat(commands).containsOnlyKeys("up", "serve", "work", "wrap", "completion");
    }

    @Test
    void anImportAccountsForEveryLine() throws IOException {
        Path log = write(LINE.formatted("/") + "nonsense\n" + LINE.formatted("/a.css") + LINE.formatted("/b"));
        tallyline.awaitSettled("visits");

        JsonNode result = json(0, tallyline.run("import", "--json", "--site=log.example", log.toString()));

        assertHas(result, "{'lines': 4, 'accepted': 2, 'skipped': {'not-a-page': 1}, 'outcomes': {'counted': 2}}");
        assertHas(result.at("/unreadable/0"), "{'file': '%s', 'count': 1, 'lines': [2]}", log);
    }

    @Test
    void anImportThatIsInterruptedStillHasItsResult() throws IOException {
        String log = write(LINE.formatted("/")).toString();
        try (Cli cli = Cli.start(
                tallyline.clientEnvironment(), "import", "--json", "--follow", "--site=follow.example", log)) {
            Patience.await("the visit")
                    .until(() -> tallyline
                                    .api()
                                    .get("/v1/counts?site=follow.example")
                                    .orFail()
                                    .path("total")
                                    .asInt()
                            == 1);
            cli.pressCtrlC();

            assertHas(json(130, cli.awaitExit()), "{'lines': 1, 'outcomes': null}");
        }
    }

    @Test
    void aPushAsksOnTheStandardError() throws IOException {
        String csv = write("id\n1\n2\n2\n").toString();

        Cli.Result declined =
                tallyline.run("push", "sale", csv, "--title=Größe", "--body=B", "--provider=log", "--json");
        assertHas(json(1, declined), "{'status': 'collecting', 'title': 'Größe', 'audience': 2}");
        assertThat(declined.err()).contains("Send to 2 users?");

        assertHas(json(0, tallyline.run("push", "sale", "--yes", "--json")), "{'status': 'done', 'sent': 2}");
    }

    @Test
    void aChannelThatFailsIsAResult() {
        hooks.answerWith(call -> Answer.status(call.path().equals("/frail") ? 503 : 200));

        JsonNode results =
                json(1, tallyline.run("test-channel", "--json", "ops", "frail")).path("results");

        assertHas(results.path(0), "{'channel': 'ops', 'delivered': true}");
        assertHas(results.path(1), "{'channel': 'frail', 'delivered': false, 'reason': 'HTTP 503'}");
    }

    @Test
    void aCheckExplainsTheSettings() {
        JsonNode result = json(0, Cli.run("check", tallyline.settingsFile().toString(), "--type=backup", "--json"));

        assertHas(result, "{'channels': ['ops', 'frail'], 'rules': 1, 'timezone': 'UTC'}");
        assertHas(result.path("failure"), "{'rule': {'number': 1, 'type': 'back*'}, 'per': 'target', 'window': '10m'}");
        assertHas(result.at("/monitors/0"), "{'type': 'backup', 'every': '1d'}");
        assertThat(result.at("/monitors/1/dueAt").asString()).endsWith("T03:00:00Z");
    }

    @Test
    void aCrontabKeepsItsGoodLinesBesideItsProblems() throws IOException {
        String crontab = write("@daily /opt/a\n61 * * * * /opt/b\n").toString();

        JsonNode result = json(1, Cli.run("import-crontab", crontab, "--timezone=Asia/Seoul", "--json"));

        assertHas(result, """
                {'lines': ['@daily tallyline wrap a -- /opt/a', '61 * * * * /opt/b'],
                 'monitors': [{'type': 'a', 'schedule': '@daily', 'timezone': 'Asia/Seoul'}]}""");
        assertThat(result.at("/problems/0").asString()).startsWith("line 2 ");
    }

    @Test
    void aBackupAndItsRestoreNameTheSameTime() throws IOException {
        Path file = folder.resolve("backup.zip");
        var key = Map.of("TALLYLINE_ADMIN_KEY", TestTallyline.ADMIN_KEY);
        JsonNode backup =
                json(0, Cli.run(key, "backup", file.toString(), "--data=" + tallyline.dataFolder(), "--json"));
        assertHas(backup, "{'file': '%s', 'bytes': %d}", file, Files.size(file));
        assertThat(Instant.parse(backup.path("time").asString())).isBefore(Instant.now());

        DatabaseLogin database = SharedServers.get().newDatabase();
        var environment = Map.of(
                "SPRING_DATASOURCE_URL", database.url(),
                "SPRING_DATASOURCE_USERNAME", database.username(),
                "SPRING_DATASOURCE_PASSWORD", database.password());
        Path data = folder.resolve("restored");
        JsonNode restore = json(0, Cli.run(environment, "restore", file.toString(), "--data=" + data, "--json"));
        assertHas(restore, "{'data': '%s', 'time': %s, 'withLog': true}", data, backup.path("time"));
    }

    @Test
    void aNewKeyIsNotAlsoOnTheStandardError() {
        Cli.Result result = Cli.run("key", "new", "shop", "--scopes=send", "--json");

        assertHas(json(0, result), "{'name': 'shop', 'scopes': ['send']}");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void anErrorSaysItsKindAndCause() {
        assertError(2, "usage", "Mars/Olympus", Cli.run("import-crontab", "--timezone=Mars/Olympus", "--json"));
        assertError(1, "settings", "missing.yaml", Cli.run("check", "--json", "missing.yaml"));
        assertError(1, "failed", "missing.cron", Cli.run("import-crontab", "--json", "missing.cron"));
        assertError(1, "refused", "401", tallyline.run("demo", "--clean", "--key=wrong", "--json"));
        String nowhere = "http://" + Ports.LOOPBACK + ":" + Ports.free();
        assertError(1, "unreachable", nowhere, tallyline.run("status", "--json", "--url=" + nowhere));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("input"), text);
    }

    private static JsonNode json(int exitCode, Cli.Result result) {
        assertThat(result.status()).as(result.err()).isEqualTo(exitCode);
        assertThat(result.out()).hasLineCount(1);
        return JsonMapper.shared().readTree(result.out());
    }

    private static void assertError(int exitCode, String kind, String cause, Cli.Result result) {
        JsonNode error = json(exitCode, result);
        assertThat(error.path("error").asString()).isEqualTo(kind);
        assertThat(error.path("detail").asString()).contains(cause);
        assertThat(result.err()).contains(cause);
    }

    private static void assertHas(JsonNode actual, String fields, Object... arguments) {
        assertThat(actual.properties()).containsAll(tree(fields, arguments).properties());
    }
}
