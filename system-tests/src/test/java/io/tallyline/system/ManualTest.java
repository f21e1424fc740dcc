package io.tallyline.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.EventJson;
import io.tallyline.service.config.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ManualTest {
    static final Path ROOT = Path.of(System.getProperty("tallyline.root"));

    @Test
    void theReadmesExamplesGiveWhatItShows(@TempDir Path checkout) throws Exception {
        Files.writeString(
                Files.createDirectory(checkout.resolve("data")).resolve("admin.key"), TestTallyline.ADMIN_KEY);
        String example = blocks(ROOT.resolve("README.md"), "sh")
                .filter(block -> block.contains("curl"))
                .findFirst()
                .orElseThrow();
        assertThat(example).contains("#> ");

        try (InProcessTallyline tallyline = InProcessTallyline.start("")) {
            Midnight.keepClear(ZoneOffset.UTC);
            List<String> lines = example.replace("localhost:8080", tallyline.url())
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("# "))
                    .toList();
            StringBuilder variables = new StringBuilder();
            for (int i = 0; i < lines.size(); i++) {
                String line = lines.get(i);
                if (line.matches("[A-Z]+=.*")) {
                    String name = line.substring(0, line.indexOf('='));
                    String value = shell(checkout, variables + line + "; printf %s \"$" + name + "\"");
                    variables.append(name).append("='").append(value).append("'\n");
                } else if (line.startsWith("#> ")) {
                    String command = variables + lines.get(i - 1);
                    Patience.await(line)
                            .untilAsserted(() -> assertShows(
                                    EventJson.MAPPER.readTree(line.substring(3)),
                                    EventJson.MAPPER.readTree(shell(checkout, command))));
                } else {
                    shell(checkout, variables + line + " --fail");
                }
            }
        }
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            Pattern.compile("]\\((?!https?:|#)([^)#]+)")
                    .matcher(Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }

    @Test
    void theConfigurationPagesSamplesAreValid() throws IOException {
        List<String> samples =
                blocks(ROOT.resolve("docs/configuration.md"), "yaml").toList();
        assertThat(samples)
                .isNotEmpty()
                .allSatisfy(sample -> SettingsFile.of(sample.replaceAll("\\$\\{\\w+}", "secret"), Map.of()));
    }

    private static void assertShows(JsonNode shown, JsonNode reply) {
        if (shown.isObject()) {
            shown.properties().forEach(field -> assertShows(field.getValue(), reply.path(field.getKey())));
        } else if (shown.isArray()) {
            for (int i = 0; i < shown.size(); i++) {
                assertShows(shown.get(i), reply.path(i));
            }
        } else {
            assertThat(reply).isEqualTo(shown);
        }
    }

    private static String shell(Path folder, String script) throws Exception {
        Process shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as("the exit code of %s", script).isZero();
        return output;
    }

    private static Stream<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1));
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")))
                    .toList();
        }
    }
}
