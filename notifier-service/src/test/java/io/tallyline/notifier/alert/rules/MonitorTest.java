package io.tallyline.notifier.alert.rules;

import static io.tallyline.service.alert.AlertEvent.Pinged.Signal.FAIL;
import static io.tallyline.service.alert.AlertEvent.Pinged.Signal.START;
import static io.tallyline.service.alert.AlertEvent.Pinged.Signal.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.alert.rules.Effect.Run;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.service.alert.AlertEvent;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorTest {
    private static final String NIGHTLY =
            "monitors: [{type: backup, schedule: '0 3 * * *', grace: 10m, max-runtime: 1h, severity: warning}]";

    private final Simulation run = new Simulation(NIGHTLY);

    @Test
    void aRunThatDiedBeforeItsMonitorExistedIsForgotten() {
        Simulation late = new Simulation("");
        late.ping("backup", START, "dead");
        late.configure("UTC", NIGHTLY);

        late.ping("backup", START, "next");
        late.ping("backup", SUCCESS, "next");

        assertThat(late.states.get("backup").monitor.started).isEmpty();
    }

    @Test
    void oneThatNeverPingedAlertsAfterItsFirstDueTime() {
        run.passTo("2026-06-01T03:09:59Z");
        assertThat(run.told()).isEmpty();
        run.pass("1s");
        assertThat(run.notices()).singleElement().satisfies(notice -> {
            assertThat(notice.message()).isEqualTo("The run due Jun 1, 03:00 UTC has not pinged, and none ever has.");
            assertThat(notice.severity()).isEqualTo(Severity.WARNING);
        });
        run.ping("backup");
        run.passTo("2026-06-02T03:10:00Z");
        assertThat(run.told()).containsExactly("failure backup", "recovery backup", "failure backup");
    }

    @ParameterizedTest
    @CsvSource({"02:59:20, 0", "03:09:59, 0", "01:00:00, 1"})
    void aPingCountsForTheRunThatItIsNear(String time, int failures) {
        run.passTo("2026-06-01T" + time + "Z");
        run.ping("backup");
        run.passTo("2026-06-02T03:00:00Z");
        assertThat(run.told()).hasSize(failures);
    }

    @ParameterizedTest
    @CsvSource({"20s", "60s", "65s"})
    void aJobOfEveryMinuteMayBeEarlyOrLate(String first) {
        Simulation often = new Simulation("monitors: [{type: poll, schedule: '* * * * *', grace: 10s}]");
        often.pass(first);
        for (int i = 0; i < 10; i++) {
            often.ping("poll");
            often.pass("1m");
        }
        assertThat(often.told()).isEmpty();
        often.pass("50s");
        assertThat(often.told()).containsExactly("failure poll");
    }

    @Test
    void aLongRunThatStartedOnTimeIsNotMissed() {
        run.passTo("2026-06-01T03:00:01Z");
        run.ping("backup", START, "");
        run.pass("59m");
        run.send(new AlertEvent.Pinged("backup", FAIL, "", 2, -1, "no space left\n", false));
        assertThat(run.notices())
                .extracting(Notice::message)
                .containsExactly("Exit code 2 after 59 min.\nno space left");
    }

    @ParameterizedTest
    @CsvSource({"first, second", "'', ''"})
    void aHungRunAlertsThoughAGoodOneOverlapsIt(String hung, String good) {
        run.passTo("2026-06-01T03:00:00Z");
        run.ping("backup", START, hung);
        run.pass("30m");
        run.ping("backup", START, good);
        run.pass("1m");
        run.ping("backup", SUCCESS, good);
        run.passTo("2026-06-01T04:00:00Z");
        assertThat(run.notices())
                .extracting(Notice::message)
                .containsExactly("The run that started Jun 1, 03:00 UTC has not ended within 1 h.");
        assertThat(run.effects(Run.class))
                .extracting(Run::result)
                .containsExactly(Run.Result.SUCCEEDED, Run.Result.HUNG);
    }

    @Test
    void aPeriodRunsFromTheLatestReportAndEachMissedOneIsAFailure() {
        Simulation period = new Simulation("monitors: [{type: poll, every: 15m, grace: 1m}]");
        period.pass("10m");
        period.ok("poll");
        period.pass("15m59s");
        assertThat(period.told()).isEmpty();
        period.pass("61m");
        assertThat(period.told()).containsExactly("failure poll", "summary poll +4");
    }

    @Test
    void anOutageOverFortyDueRunsGivesOneNoticeAndNoAlert() {
        List<String> types = IntStream.range(10, 50).mapToObj(i -> "job-" + i).toList();
        Simulation many = new Simulation(types.stream()
                .map(type -> "{type: %s, schedule: '%s 3 * * *', grace: 30m}".formatted(type, type.substring(4)))
                .collect(Collectors.joining(", ", "monitors: [", "]")));
        many.passTo("2026-06-01T03:00:00Z");
        many.outage("1h");
        List<Effect.Unobserved> atOnce = many.effects(Effect.Unobserved.class);
        assertThat(UnobservedRuns.notice("id", atOnce, many.policies.wording()).text())
                .contains(types);
        many.passTo("2026-06-02T03:39:00Z");
        assertThat(many.told()).isEmpty();
        many.pass("1m");
        assertThat(many.told()).containsExactly("failure job-10");
    }

    @Test
    void aShortOutageGivesAFreshGracePeriod() {
        run.passTo("2026-06-01T03:08:00Z");
        run.outage("1m");
        run.passTo("2026-06-01T03:18:59Z");
        assertThat(run.effects).isEmpty();
        run.pass("1s");
        assertThat(run.notices().getFirst().message()).contains("a ping may have been lost");
    }

    @Test
    void aPeriodStartsAfreshWhenIngestIsBack() {
        Simulation period = new Simulation("monitors: [{type: poll, every: 15m, grace: 1m}]");
        period.ingestOutage("44m");
        period.pass("15m59s");
        assertThat(period.told()).isEmpty();
        period.pass("1s");
        assertThat(period.told()).containsExactly("failure poll");
    }

    @Test
    void anOutageBetweenRunsExcusesNothing() {
        run.outage("2h");
        run.passTo("2026-06-01T03:10:00Z");
        assertThat(run.effects(Effect.Unobserved.class)).isEmpty();
        assertThat(run.told()).containsExactly("failure backup");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-28T12:00:00Z, 2026-03-29T01:00:00Z, 2026-03-30T00:30:00Z",
        "2026-10-24T12:00:00Z, 2026-10-25T00:30:00Z, 2026-10-26T01:30:00Z"
    })
    void theNightTheClocksChangeRaisesNoFalseAlert(String start, String thatNight, String nextNight) {
        Simulation berlin = new Simulation(
                start, "UTC", "monitors: [{type: backup, schedule: '30 2 * * *', timezone: Europe/Berlin, grace: 1m}]");
        berlin.passTo(thatNight);
        berlin.ping("backup");
        berlin.passTo(nextNight);
        assertThat(berlin.told()).isEmpty();
        berlin.pass("1m");
        assertThat(berlin.told()).containsExactly("failure backup");
    }

    @Test
    void aMonitorFollowsTheSettings() {
        run.configure("UTC", NIGHTLY.replace("10m", "20m"));
        run.passTo("2026-06-01T03:19:00Z");
        run.configure("UTC", NIGHTLY.replace("0 3", "0 5"));
        run.passTo("2026-06-01T05:09:00Z");
        run.configure("UTC", "");
        run.pass("3d");
        assertThat(run.told()).isEmpty();
        assertThat(run.states.get("backup").nextTimer()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aPingMayCreateADailyMonitorUntilItIsDeleted() {
        Simulation empty = new Simulation("");
        for (String type : List.of("kept", "deleted")) {
            empty.send(new AlertEvent.Pinged(type, SUCCESS, "", -1, -1, "", true));
        }
        empty.ping("never-created");
        empty.send(new AlertEvent.MonitorDeleted("deleted"));
        empty.restart();
        empty.pass("25h");
        assertThat(empty.told()).containsExactly("failure kept");
    }
}
