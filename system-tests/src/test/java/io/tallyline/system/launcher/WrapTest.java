package io.tallyline.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.Ports;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import io.tallyline.system.WebhookReceiver.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What wrap sends and passes on. {@link UpTest} has it report to a real Tallyline. */
class WrapTest {
    @AutoClose
    final WebhookReceiver server = new WebhookReceiver();

    @TempDir
    Path state;

    @Test
    void reportsARunAndPassesEverythingOn() {
        Cli.Result result = start("cat; echo \"$0\" >&2; exit 3", "@file --key")
                .input("input\n")
                .awaitExit();

        assertThat(result).isEqualTo(new Cli.Result(3, "input\n", "@file --key\n"));
        List<Call> calls = server.calls();
        assertThat(calls).map(call -> call.header("Authorization")).containsExactly("Bearer secret", "Bearer secret");
        String run = calls.getFirst().path().replace("/ping/-/backup/start?rid=", "");
        assertThat(calls.getLast().path()).matches("/ping/-/backup/3\\?rid=" + run + "&duration=\\d+ms.*");
        assertThat(calls.getLast().body().lines()).containsExactlyInAnyOrder("input", "@file --key");
    }

    @Test
    void passesOnAllOfALongOutputAndReportsItsEnd() {
        Cli.Result result = start("seq 300000").awaitExit();

        assertThat(result.out().lines().count()).isEqualTo(300_000);
        assertThat(server.calls().getLast().body()).hasSize(10_000).endsWith("299999\n300000\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "INT", "HUP", "USR1"})
    void passesOnASignalAndStillReports(String signal) {
        try (Cli wrap = start("trap 'echo caught; exit 9' " + signal + "; echo ready; while :; do sleep 0.05; done")) {
            Patience.await("the command").until(() -> wrap.out().contains("ready"));

            wrap.signal(signal);

            assertThat(wrap.awaitExit()).isEqualTo(new Cli.Result(9, "ready\ncaught\n", ""));
            assertThat(server.calls().getLast().path()).startsWith("/ping/-/backup/9?");
        }
    }

    @Test
    void aKilledOrMissingCommandGetsTheShellsExitCode() {
        assertThat(start("kill -9 $$").awaitExit().status()).isEqualTo(137);
        assertThat(Cli.run(environment(), "wrap", "backup", "--", "/no/such/program")
                        .status())
                .isEqualTo(127);

        assertThat(server.calls().getLast().path()).startsWith("/ping/-/backup/127?");
        assertThat(server.calls().getLast().body()).contains("/no/such/program");
    }

    @ParameterizedTest
    @ValueSource(strings = {"backup --", "backup", "--url http://127.0.0.1:1 --key=k backup --"})
    void runsTheCommandThoughJavaIsTooOld(String options, @TempDir Path oldJava) throws IOException {
        Files.createSymbolicLink(Files.createDirectory(oldJava.resolve("link")).resolve("bin"), oldJava.resolve("bin"));
        Path java =
                Files.writeString(Files.createDirectory(oldJava.resolve("bin")).resolve("java"), "exit 1");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(oldJava.resolve("release"), "JAVA_VERSION=\"17.0.9\"\n");
        Path script = Path.of("../launcher/src/main/distribution/bin/tallyline").toAbsolutePath();

        Cli.Result result = Cli.start(
                        state,
                        List.of("sh", script.toString()),
                        Map.of("JAVA_HOME", oldJava.resolve("link").toString()),
                        ("wrap " + options + " echo ran").split(" "))
                .awaitExit();

        assertThat(result.out()).isEqualTo("ran\n");
        assertThat(result.err()).contains("older than Java 25");
    }

    @Test
    void doesNotWaitForAProcessLeftInTheBackground() {
        Cli.Result result = start("sleep 600 & echo $!; sleep 0.2").awaitExit();

        ProcessHandle left =
                ProcessHandle.of(Long.parseLong(result.out().strip())).orElseThrow();
        assertThat(left.destroy()).isTrue();
        assertThat(result.status()).isZero();
    }

    @Test
    void keepsRunsWhileTheServerIsAwayAndSendsThemInOrder() {
        server.answerWith(_ -> Answer.HANG_UP);
        Cli.Result first = start("echo first; exit 1").awaitExit();
        server.answerWith(_ -> Answer.status(404));
        start("echo second; exit 2").awaitExit();
        server.reset();

        Cli.Result third = start("echo third").awaitExit();

        assertThat(first.status()).isEqualTo(1);
        assertThat(first.err())
                .contains("with the next run")
                .doesNotContain("secret")
                .hasLineCount(1);
        assertThat(third.err()).isEmpty();
        assertThat(server.calls()).extracting(Call::body).containsExactly("first\n", "second\n", "", "third\n");
    }

    @Test
    void aRefusedRunDoesNotHoldUpLaterOnes() {
        server.answerWith(_ -> Answer.status(400));
        assertThat(start("echo refused").awaitExit().err()).contains("refused", "400");
        server.reset();

        start("echo next").awaitExit();

        assertThat(server.calls()).extracting(Call::body).containsExactly("", "next\n");
    }

    @Test
    void reportsEvenWithNoPlaceToKeepARun() throws Exception {
        state = Files.createFile(state.resolve("not-a-folder"));

        assertThat(start("echo done").awaitExit().err()).isEmpty();

        assertThat(server.calls().getLast().body()).isEqualTo("done\n");
    }

    @Test
    void runsTheCommandWithoutAKeyOrAUsableAddress() {
        for (String url : List.of("http://127.0.0.1:" + Ports.free(), "not an address")) {
            Cli.Result result = Cli.run(Map.of("TALLYLINE_URL", url), "wrap", "backup", "--", "echo", "ran");

            assertThat(result.status()).isZero();
            assertThat(result.out()).isEqualTo("ran\n");
            assertThat(result.err()).contains(url).hasLineCount(1);
        }
    }

    @Test
    void runsTheCommandWhenTheTypeIsEmpty() {
        assertThat(Cli.run(environment(), "wrap", "", "--", "echo", "ran").out())
                .isEqualTo("ran\n");

        assertThat(server.calls()).isEmpty();
    }

    private Cli start(String script) {
        return start(script, "sh");
    }

    private Cli start(String script, String name) {
        return Cli.start(environment(), "wrap", "backup", "--", "sh", "-c", script, name);
    }

    private Map<String, String> environment() {
        return Map.of("TALLYLINE_URL", server.url(), "TALLYLINE_KEY", "secret", "XDG_STATE_HOME", state.toString());
    }
}
