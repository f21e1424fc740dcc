package io.tallyline.notifier.alert.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.service.alert.AlertEvent.Acknowledged;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldingTest {
    private final Simulation run = new Simulation("""
            rules: [{type: 'export-*', held-by: [database]},
                    {type: database, held-by: [network]},
                    {type: 'twin-*', held-by: ['twin-*']}]""");

    @Test
    void aSilenceCountsWhatItHoldsAndTellsItAtTheEnd() {
        run.silence("sy*", null, "10m");
        for (int i = 0; i < 5; i++) {
            assertThat(run.fail("sync")).isEqualTo("silenced");
        }
        run.pass("9m");
        assertThat(run.told()).isEmpty();
        assertThat(run.view("sync", "").suppressed()).isEqualTo(5);
        run.pass("2m");
        assertThat(run.told()).containsExactly("failure sync +4");
    }

    @Test
    void aFailureThatWaitedIsToldWithItsWholeMessage() {
        String trace = "at somewhere\n".repeat(150) + "the end";
        run.fail("export-a", "", trace);
        run.restart();
        assertThat(run.view("export-a", "").message()).hasSize(Failures.EXCERPT_LENGTH);

        run.pass("5s");

        assertThat(run.notices()).map(Notice::message).containsExactly(trace);
    }

    @ParameterizedTest
    @CsvSource({"2, web-9, 1", "2, db-1, 2", "20, web-99, 1", "20, db-1, 2"})
    void aSummaryWaitsOnlyIfSilencesCoverAllItsTargets(int targets, String last, int notices) {
        for (int i = 0; i <= targets; i++) {
            run.fail("sync", "web-" + i, "");
        }
        run.fail("sync", last, "");
        run.silence("sync", "web-*", "1d");

        run.pass("23h");
        assertThat(run.told()).hasSize(notices);
        run.pass("2h");
        assertThat(run.told()).hasSize(2);
    }

    @Test
    void aRecoveryIsSentThroughASilence() {
        run.fail("sync");
        run.silence("sync", null, "1d");
        run.fail("sync");
        run.ok("sync");
        assertThat(run.told()).containsExactly("failure sync", "recovery sync +1");
    }

    @Test
    void aFailureThatCameAndWentInASilencePagesNobody() {
        run.silence("sync", null, "10m");
        run.fail("sync");
        run.ok("sync");
        run.pass("1d");
        assertThat(run.told()).containsExactly("summary sync +1");
        assertThat(run.notices().getFirst().title()).isEqualTo("sync failed once and is well again");
        assertThat(run.notices().getFirst().incident()).isNull();
    }

    @Test
    void aSummaryWaitsForTheSilenceToEnd() {
        run.fail("sync");
        run.fail("sync");
        run.silence("sync", null, "2h");
        run.pass("119m");
        assertThat(run.told()).containsExactly("failure sync");
        run.pass("2m");
        assertThat(run.told()).containsExactly("failure sync", "summary sync +1");
    }

    @Test
    void aSilencedTargetLeavesTheOthersAlone() {
        run.silence("disk", "host-3", "1d");
        run.fail("disk", "host-3", "");
        run.fail("disk", "host-4", "");
        run.fail("disk", "host-3", "");
        run.pass("3h");
        assertThat(run.told()).containsExactly("failure disk/host-4");
    }

    @Test
    void anAcknowledgementStopsSummariesUntilTheRecovery() {
        run.fail("sync");
        run.fail("sync");
        run.send(new Acknowledged("sync", null));
        run.pass("2h");
        run.fail("sync");
        run.pass("2h");
        run.ok("sync");
        run.fail("sync");
        assertThat(run.told()).containsExactly("failure sync", "recovery sync +2", "failure sync");
    }

    @Test
    void anAcknowledgementDoesNotCoverANewTarget() {
        run.fail("sync", "a", "");
        run.send(new Acknowledged("sync", null));
        run.fail("sync", "b", "");
        run.pass("1h");
        assertThat(run.told()).containsExactly("failure sync/a", "summary sync/b +1");
    }

    @Test
    void anAcknowledgementAfterTheRecoveryChangesNothing() {
        run.fail("sync");
        run.ok("sync");
        run.send(new Acknowledged("sync", null));
        assertThat(run.view("sync", "").state()).isEqualTo(AlertView.State.OK);
        run.fail("sync");
        assertThat(run.told()).containsExactly("failure sync", "recovery sync", "failure sync");
    }

    @Test
    void aCauseHoldsItsEffectsBackEvenIfItIsReportedSecond() {
        run.fail("export-a");
        run.fail("database");
        run.pass("1s");
        run.fail("network");
        run.fail("export-a");
        run.pass("10m");
        assertThat(run.told()).containsExactly("failure network");
        run.ok("network");
        run.pass("1m");
        run.ok("database");
        run.pass("1m");
        assertThat(run.told())
                .containsExactly(
                        "failure network",
                        "recovery network",
                        "failure database",
                        "recovery database",
                        "failure export-a +1");
    }

    @Test
    void withoutItsCauseATypeSpeaksAfterAMoment() {
        run.fail("export-a");
        run.pass("2s");
        assertThat(run.told()).containsExactly("failure export-a");
    }

    @Test
    void typesThatHoldEachOtherBackBothSpeak() {
        run.fail("twin-1");
        run.fail("twin-2");
        run.pass("2s");
        assertThat(run.told()).containsExactly("failure twin-1", "failure twin-2");
    }
}
