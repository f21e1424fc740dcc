package io.tallyline.launcher.crontab;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import io.tallyline.launcher.crontab.CrontabImport.Monitor;
import io.tallyline.launcher.crontab.CrontabImport.Result;
import io.tallyline.service.config.SettingsFile;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.ValueSource;

class CrontabFuzzTest {
    @DictionaryEntries({"tallyline wrap ", " -- ", "@daily ", "CRON_TZ=", "SHELL=", "${", "%", "'", "run-parts "})
    @ValueSource(
            strings = {
                "# m h\nMAILTO=\"\"\n0 3 * * *\t/opt/backup.sh --full >> /var/log/b.log 2>&1\n@reboot /opt/warm",
                "SHELL = /bin/bash\r\nCRON_TZ='Asia/Seoul'\n@daily cd /srv && nice ./a.py sync 'it'",
                "*/5 9-17 * * MON-FRI root mail -s \"50\\% done\" ops%Hello,%world",
                "@daily tallyline wrap a\\q -- x\n@daily tallyline wrap ${X} -- x\n@daily tallyline wrap '' -- x",
                "SHELL=\\%\n@daily a\nSHELL=/bin/sh\n1\u0001 * * * * b",
                "@hourly /bin/tallyline wrap --url http://a 'sync' -- /opt/a\n@daily /opt/sync"
            })
    @Timeout(20)
    @FuzzTest
    void nothingIsLostAndTheMonitorsAreValidSettings(@NotNull String crontab) {
        for (boolean withUser : List.of(false, true)) {
            Result result = convert(crontab, withUser);
            List<String> original = crontab.replaceFirst("^\uFEFF+", "").lines().toList();

            assertThat(result.lines()).hasSameSizeAs(original);
            for (int i = 0; i < original.size(); i++) {
                if (!result.lines().get(i).equals(original.get(i))) {
                    assertRunsTheSame(original.get(i), result.lines().get(i), withUser);
                }
            }
            Result again =
                    convert(result.lines().stream().map(line -> line + "\n").collect(Collectors.joining()), withUser);
            assertThat(again.lines()).as("a second import").isEqualTo(result.lines());
            assertThat(again.monitors()).as("a second import").isEqualTo(result.monitors());
            if (!result.monitors().isEmpty()) {
                assertThat(SettingsFile.of(result.settings(), Map.of())
                                .current()
                                .alerts()
                                .monitors())
                        .map(read -> new Monitor(read.type(), read.schedule().toString(), read.timezone()))
                        .isEqualTo(result.monitors());
            }
        }
    }

    private static void assertRunsTheSame(String original, String wrapped, boolean withUser) {
        CronJob before = CronJob.parse(original, withUser).orElseThrow();
        CronJob after = CronJob.parse(wrapped, withUser).orElseThrow();
        assertThat(after.lead()).isEqualTo(before.lead());
        assertThat(after.input()).isEqualTo(before.input());
        assertThat(after.command()).startsWith("tallyline wrap ");
        assertThat(unquoted(after.command())).endsWith(before.command());
    }

    /** As a shell reads quotes, where no backslash or expansion is outside single ones. */
    private static String unquoted(String command) {
        StringBuilder text = new StringBuilder();
        char open = 0;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (open == 0 ? c == '\'' || c == '"' : c == open) {
                open = open == 0 ? c : 0;
            } else {
                assertThat(open == '\'' || "\\$`;|(".indexOf(c) < 0)
                        .as("quoted: %s", command)
                        .isTrue();
                text.append(c);
            }
        }
        assertThat((int) open).as("an open quote in %s", command).isZero();
        return text.toString();
    }

    private static Result convert(String crontab, boolean withUser) {
        return CrontabImport.of(crontab, new Wrapping("tallyline"), withUser, ZoneId.of("UTC"));
    }
}
