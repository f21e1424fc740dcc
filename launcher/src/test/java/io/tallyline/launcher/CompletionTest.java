package io.tallyline.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types into an interactive bash, where {@code tallyline} only prints the arguments that it was given in the end. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class CompletionTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void install() throws IOException {
        try (var script = new PrintWriter(Files.newBufferedWriter(folder.resolve("completion")))) {
            assertThat(Tallyline.commandLine("completion").setOut(script).execute("completion"))
                    .isZero();
        }
        Path program = Files.writeString(folder.resolve("tallyline"), "#!/bin/sh\necho \"$*\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Files.createFile(folder.resolve("monday.zip"));
        Files.createFile(folder.resolve("access.log"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tallyline sta⇥                        | status
            ./tallyline sta⇥--j⇥                  | status --json
            tallyline imp⇥                        | import
            tallyline import-⇥--on⇥mon⇥           | import-crontab --only monitors
            tallyline import --fo⇥acc⇥            | import --follow access.log
            tallyline k⇥n⇥shop --sc⇥pi⇥           | key new shop --scopes ping
            tallyline serve cou⇥                  | serve counter
            tallyline check --severity cr⇥        | check --severity critical
            tallyline restore mon⇥--new⇥          | restore monday.zip --new-log
            tallyline status --new⇥               | status --new
            """)
    void tabCompletes(String typed, String arguments) throws IOException {
        // A session of its own, or bash would reach for the terminal that the tests run in.
        var builder = new ProcessBuilder("setsid", "--wait", "bash", "--norc", "-i")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment()
                .putAll(Map.of("HISTFILE", "", "INPUTRC", "/dev/null", "PATH", folder + ":" + System.getenv("PATH")));
        Process bash = builder.start();
        try (var keys = bash.getOutputStream()) {
            keys.write((". ./completion\n" + typed.replace('⇥', '\t') + "\n").getBytes(UTF_8));
        }

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(arguments + "\n");
    }
}
