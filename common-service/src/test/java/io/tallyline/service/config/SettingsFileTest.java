package io.tallyline.service.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyline.service.access.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFileTest {
    record Sample(
            @Default("09:00") String digest, @Default("x") String country, List<String> to) {}

    @Test
    void anEmptyFileGivesSafeDefaults() {
        Settings settings = read("# nothing yet\n");
        assertThat(settings.timezone()).isEqualTo(ZoneId.of("UTC"));
        assertThat(settings.keys()).isEmpty();
        assertThat(settings.adminKey().isEmpty()).isTrue();
    }

    @Test
    void valuesAreReadByTheirSettingNotByYamlsGuess() {
        Sample sample = new SettingsReader(new SettingsText("f", "digest: 18:30\ncountry: NO\nto: 007", Map.of()))
                .read(Sample.class, Set.of());
        assertThat(sample).isEqualTo(new Sample("18:30", "NO", List.of("007")));
    }

    @Test
    void aFileFromWindowsGivesTheSameSettings() {
        assertThat(read("\uFEFFtimezone: asia/seoul\r\n\r\nkeep-applied: 1H\r\n")
                        .timezone())
                .isEqualTo(ZoneId.of("Asia/Seoul"));
    }

    @Test
    void secretsComeFromTheEnvironmentAsTheyAreAndAreNeverPrinted() {
        Settings settings = SettingsFile.of(
                        "keys: [{name: shop, key: \"${SHOP_KEY}\", scopes: [send, read]}]",
                        Map.of("SHOP_KEY", "a: ${b} #c"))
                .current();
        assertThat(settings.keys())
                .containsExactly(new KeySettings("shop", new Secret("a: ${b} #c"), List.of(Scope.SEND, Scope.READ)));
        assertThat(settings.toString()).doesNotContain("#c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            namespace: a;timzone: UTC                      | line 2: timzone: unknown setting; did you mean "timezone"?
            publicUrl: https://example.com                 | line 1: publicUrl: unknown setting; did you mean "public-url"?
            timezone: Asia/Seol                            | line 1: timezone: unknown time zone; did you mean "Asia/Seoul"?
            keep-applied: 60                               | line 1: keep-applied: must be a duration with a unit
            namespace: a;partitions: 0                     | line 2: partitions: must be from 1 to 1024
            timezone: UTC;namespace: a;timezone: UTC       | line 3: timezone: is already set on line 1
            keys:;- name: a;  key: b;  scopes: [send, reed] | line 4: keys[0].scopes[1]: unknown value; did you mean "read"?
            keys:;- {name: a, scopes: [send]}              | line 2: keys[0].key: is required
            keys:;- {name: a, key: "${NOPE}", scopes: send} | line 2: keys[0].key: names an environment variable that is not set: NOPE
            keys:;- {name: a, key: k, scopes: send};- {name: b, key: k, scopes: read} | line 3: keys[1].key: is the same as another key
            secret: *hunter2                               | needs quotes
            secret: "hunter2;timezone: UTC                 | not valid YAML
            push: {providers: {g: {kind: webhook, url: "htps://example.com"}}} | line 1: push.providers.g.url: must be a whole http or https URL
            just some words                                | line 1: must hold settings
            """)
    void anErrorGivesTheLineAndTheCause(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace(';', '\n')))
                .isInstanceOf(SettingsError.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void springsOwnSettingsPassThrough() {
        SettingsFile file = SettingsFile.of(
                "spring: {kafka: {bootstrap-servers: [a, b], properties: {sasl.mechanism: PLAIN}}}", Map.of());
        assertThat(file.springProperties())
                .isEqualTo(Map.of(
                        "spring.kafka.bootstrap-servers[0]",
                        "a",
                        "spring.kafka.bootstrap-servers[1]",
                        "b",
                        "spring.kafka.properties.sasl.mechanism",
                        "PLAIN"));
    }

    @Test
    void aChangeIsTakenOnceItHasSettledAndABadOneIsRefused(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(folder.resolve("tallyline.yaml"), "public-url: https://a.example.com");
        SettingsFile file = SettingsFile.open(path, Map.of());
        List<String> seen = new ArrayList<>();
        file.follow(settings -> seen.add(String.valueOf(settings.publicUrl())));

        for (String text : List.of(
                "",
                "public-url: https://b.example.com",
                "public-url: https://b.example.com",
                "public-uri: x",
                "public-uri: x")) {
            Files.writeString(path, text);
            file.reload();
        }

        assertThat(seen).containsExactly("https://a.example.com", "https://b.example.com");
        assertThat(file.current().publicUrl()).hasHost("b.example.com");
        assertThat(file.refusal()).contains("did you mean \"public-url\"?");
    }

    private static Settings read(String yaml) {
        return SettingsFile.of(yaml, Map.of()).current();
    }
}
