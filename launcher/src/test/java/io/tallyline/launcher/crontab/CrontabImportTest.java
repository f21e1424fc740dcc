package io.tallyline.launcher.crontab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.crontab.CrontabImport.Monitor;
import io.tallyline.launcher.crontab.CrontabImport.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrontabImportTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final String CRONTAB = """
            # m h dom mon dow command
            MAILTO=""
            0 3 * * *\t/opt/backup.sh --full >> /var/log/backup.log 2>&1

            SHELL = /bin/bash
            CRON_TZ="Asia/Seoul"
              @daily cd /srv && ./backup.sh
            @reboot /opt/warm
            */5 9-17 * * MON-FRI mail -s "50\\% done" ops%Hello,%world
            """;

    @Test
    void jobsBecomeMonitorsAndWrappedLines() {
        Result result = convert(CRONTAB);

        assertThat(result.problems()).isEmpty();
        assertThat(result.monitors())
                .containsExactly(
                        new Monitor("backup", "0 3 * * *", BERLIN),
                        new Monitor("backup-2", "@daily", ZoneId.of("Asia/Seoul")),
                        new Monitor("mail", "*/5 9-17 * * MON-FRI", ZoneId.of("Asia/Seoul")));
        assertThat(String.join("\n", result.lines())).isEqualTo("""
                # m h dom mon dow command
                MAILTO=""
                0 3 * * *\t/bin/tallyline wrap backup -- /opt/backup.sh --full >> /var/log/backup.log 2>&1

                SHELL = /bin/bash
                CRON_TZ="Asia/Seoul"
                  @daily /bin/tallyline wrap backup-2 -- /bin/bash -c 'cd /srv && ./backup.sh'
                @reboot /bin/tallyline wrap warm -- /opt/warm
                */5 9-17 * * MON-FRI /bin/tallyline wrap mail -- /bin/bash -c 'mail -s "50\\% done" ops'%Hello,%world""");
    }

    @Test
    void aSecondImportChangesNothing() {
        Result first = convert(CRONTAB);

        assertThat(convert(String.join("\n", first.lines()))).isEqualTo(first);
    }

    @Test
    void aFileSavedOnWindowsGivesTheSame() {
        assertThat(convert("\uFEFF" + CRONTAB.replace("\n", "\r\n"))).isEqualTo(convert(CRONTAB));
    }

    @Test
    void aLineOfManyWordsIsNamedAndKept() {
        assertThat(convert("@daily tallyline wrap " + "a ".repeat(20_000)).problems())
                .singleElement()
                .asString()
                .contains("too long");
    }

    @Test
    void aSystemCrontabKeepsItsUsers() {
        Result result = CrontabImport.of(
                "17 * * * * root cd / && run-parts --report /etc/cron.hourly", new Wrapping("tallyline"), true, BERLIN);

        assertThat(result.lines())
                .containsExactly("17 * * * * root tallyline wrap cron-hourly -- /bin/sh -c"
                        + " 'cd / && run-parts --report /etc/cron.hourly'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "61 * * * * /opt/a",
                "0 3 * * /opt/a --now",
                "0 3 * * *",
                "@fortnightly /opt/a",
                "0 0 3 * * * /opt/a",
                "no crontab for ops",
                "@daily tallyline wrap 'two words' -- /opt/a"
            })
    void aLineThatIsNoJobIsNamedAndKept(String line) {
        Result result = convert("@hourly /opt/good\n" + line);

        assertThat(result.problems()).singleElement().asString().startsWith("line 2 ");
        assertThat(result.lines().getLast()).isEqualTo(line);
        assertThat(result.monitors()).extracting(Monitor::type).containsExactly("good");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            /usr/bin/flock -n /tmp/x.lock nice -n 19 /opt/Sync_Products.sh => sync-products
            cd /srv/shop && RAILS_ENV=production bundle exec rake db:clean => rake-db-clean
            /usr/bin/python3.11 /srv/manage.py clearsessions => manage-clearsessions
            test -x /usr/sbin/anacron || { cd / && run-parts --report /etc/cron.daily; } => cron-daily
            /opt/백업 => job
            """)
    void aJobIsNamedForWhatItRuns(String command, String type) {
        assertThat(new JobNames().next(command)).isEqualTo(type);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 'it'\\''s' \"a  b\" $((1 + 2)) # a comment",
                "false || echo other; echo `echo inner` | tr a-z A-Z",
                "X=1; echo \"$X\" \\; '\\n'",
                "/bin/echo plain 2>&1",
                "/bin/echo hidden >/dev/null 2>&1"
            })
    void aWrappedCommandDoesWhatItDid(String command, @TempDir Path folder) throws IOException {
        Path program = Files.writeString(folder.resolve("tally line"), "#!/bin/sh\nshift 3\nexec \"$@\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();

        String line = CrontabImport.of("@daily " + command, new Wrapping(program.toString()), false, BERLIN)
                .lines()
                .getFirst();

        assertThat(line).contains(" wrap ");
        assertThat(shell(line.substring("@daily ".length()))).isEqualTo(shell(command));
    }

    private static Result convert(String crontab) {
        return CrontabImport.of(crontab, new Wrapping("/bin/tallyline"), false, BERLIN);
    }

    private static String shell(String command) throws IOException {
        Process process = new ProcessBuilder("/bin/sh", "-c", command)
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }
}
