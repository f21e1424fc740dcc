package io.tallyline.notifier.push.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.notifier.push.rules.Campaign.Standing;
import io.tallyline.notifier.push.rules.CampaignEffect.Alert;
import io.tallyline.notifier.push.rules.CampaignEvent.Action;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class CampaignRulesTest {
    private static final Answer.Retries RETRIES = new Answer.Retries(Duration.ofSeconds(10), Duration.ZERO, 3);
    private static final Answer BUSY = new Answer.Busy("503", RETRIES);
    private static final Answer AWAY = new Answer.Away("down", Duration.ZERO);

    @Test
    void onlyTheBadDeviceIsRetriedNotItsUsersOtherDevice() {
        Simulation run = new Simulation(20, null, null);
        run.registry = user -> Simulation.withDevices(user, user + "-phone", user + "-tablet");
        run.provider = address -> address.equals("u0007-tablet") ? BUSY : Answer.SENT;
        run.send(50).drain();

        assertThat(run.tried.subList(40, run.tried.size())).containsExactly("u0007-tablet", "u0007-tablet");
        assertThat(run.now - Simulation.START).isEqualTo(10_000 + 20_000);
        assertThat(run.tally()).isEqualTo(new Tally(20, 0, 0));
    }

    @Test
    void aBadDeviceInEveryChunkHoldsUpNoOtherChunk() {
        Simulation run = new Simulation(200, null, null);
        run.provider = address -> address.endsWith("0") ? BUSY : Answer.SENT;
        run.send(10);
        for (int chunk = 0; chunk < 20; chunk++) {
            run.pass(run.work.stream()
                    .map(release -> release.delayMillis() == 0)
                    .toList()
                    .indexOf(true));
        }
        assertThat(run.now).isEqualTo(Simulation.START);
        assertThat(run.tally()).isEqualTo(new Tally(180, 0, 0));
        assertThat(run.drain().tally()).isEqualTo(new Tally(180, 20, 0));
        assertThat(run.otherEffects).noneMatch(Alert.class::isInstance);
    }

    @Test
    void anOutageCostsNoAttemptsAndPausesInTheEnd() {
        Simulation run = new Simulation(100, null, null);
        run.provider = _ -> BUSY;
        run.send(10).drain();
        assertThat(run.campaign.status()).isEqualTo(Status.PAUSED);
        assertThat(run.campaign.reason()).contains("nothing could be sent", "503");
        assertThat(run.tally()).isEqualTo(Tally.ZERO);

        run.provider = _ -> Answer.SENT;
        run.steer(Action.RESUME);
        assertThat(run.drain().tally()).isEqualTo(new Tally(100, 0, 0));
        assertThat(run.otherEffects)
                .filteredOn(Alert.class::isInstance)
                .map(alert -> ((Alert) alert).failing())
                .containsExactly(true, false);
    }

    @Test
    void aProviderThatFaltersForMostOfItsDevicesIsAwayThoughAnotherWorks() {
        Simulation run = new Simulation(1000, null, null);
        run.registry =
                user -> new Recipient(user, false, List.of(Device.of(user.endsWith("0") ? "ios" : "p", user, false)));
        run.provider = address -> address.endsWith("0") && !address.endsWith("00") ? BUSY : Answer.SENT;

        run.send(200).drain();

        assertThat(run.campaign.reason()).contains("nothing could be sent", "503");
        assertThat(run.tally().failed()).isZero();
    }

    @Test
    void anOutagePausesWhenChunksAreTooSmallToShowIt() {
        Simulation run = new Simulation(1000, null, null);
        run.provider = _ -> BUSY;

        run.send(9).drain();

        assertThat(run.campaign.reason()).isEqualTo("108 of the last 108 devices failed: 503");
    }

    @Test
    void aSmallCampaignThatReachesNobodyRaisesItsAlert() {
        Simulation run = new Simulation(99, null, null);
        run.provider = _ -> new Answer.Refused("SENDER_ID_MISMATCH");

        run.send(50).drain();

        assertThat(run.campaign.status()).isEqualTo(Status.DONE);
        assertThat(run.otherEffects)
                .filteredOn(Alert.class::isInstance)
                .containsExactly(new Alert("c", true, "Campaign c is done: every device failed: SENDER_ID_MISMATCH"));
    }

    @Test
    void theFirstChunkStaysAloneUntilItHasHadAnAnswer() {
        Simulation run = new Simulation(1000, null, null);
        run.provider = _ -> AWAY;
        run.send(100).pass(0);
        run.provider = _ -> new Answer.Refused("SENDER_ID_MISMATCH");

        assertThat(run.work).hasSize(1);
        assertThat(run.drain().tally()).isEqualTo(new Tally(0, 100, 0));
    }

    @Test
    void anOutagePastTheExpirySkipsTheRest() {
        Simulation run = new Simulation(100, null, 30_000L).send(10);
        run.pass(0);
        run.provider = _ -> run.now < Simulation.START + 30_000 ? AWAY : Answer.SENT;
        run.drain();
        assertThat(run.campaign.status()).isEqualTo(Status.DONE);
        assertThat(run.tally()).isEqualTo(new Tally(10, 0, 90));
        assertThat(run.standing("u0011")).isEqualTo(new Standing(Fate.SKIPPED, "expired"));
    }

    @Test
    void massRefusalPausesButManyDeadDevicesDoNot() {
        Simulation refused = new Simulation(1000, null, null);
        refused.provider = _ -> new Answer.Refused("SENDER_ID_MISMATCH");
        refused.send(50).drain();
        assertThat(refused.campaign.reason()).isEqualTo("100 of the last 100 devices failed: SENDER_ID_MISMATCH");
        assertThat(refused.tally().failed()).isEqualTo(100);

        Simulation dead = new Simulation(1000, null, null);
        dead.provider = _ -> new Answer.Dead("UNREGISTERED", 0);
        assertThat(dead.send(50).drain().campaign.status()).isEqualTo(Status.DONE);
    }

    @Test
    void sendWaitsForAnUploadThatBeganBeforeItAndRefusesOneThatDidNot() {
        Simulation run = new Simulation(0, null, null);
        run.add(10, true, "a");
        run.send(10);
        assertThat(run.add(11, true, "late")).isEqualTo("refused");
        assertThat(run.work).isEmpty();
        run.add(10, false, "b");
        assertThat(run.drain().delivered).containsExactly("a", "b");
    }

    @Test
    void anAbandonedUploadDoesNotHoldSendForEver() {
        Simulation run = new Simulation(1, null, null);
        run.add(10, true);
        run.send(10).elapse(Draft.UPLOAD_SILENCE_MILLIS);
        assertThat(run.campaign.status()).isEqualTo(Status.SENDING);
        assertThat(run.add(10, false, "b")).isEqualTo("refused");
    }

    @Test
    void aScheduledCampaignStartsAtItsTimeUnlessPaused() {
        Simulation run = new Simulation(1, 60_000L, null).send(10);
        run.steer(Action.PAUSE);
        run.steer(Action.RESUME);
        run.elapse(59_999);
        assertThat(run.campaign.status()).isEqualTo(Status.SCHEDULED);
        run.steer(Action.PAUSE);
        run.elapse(1);
        assertThat(run.work).isEmpty();
        run.steer(Action.RESUME);
        assertThat(run.drain().delivered).containsExactly("u0000");
    }

    @Test
    void aCampaignIsDeletedOnlyWhenNothingOfItIsUnderWayAndLatecomersChangeNothing() {
        Simulation run = new Simulation(30, null, null).send(10);
        assertThat(run.steer(Action.DELETE)).isEqualTo("refused");
        run.steer(Action.CANCEL);
        assertThat(run.steer(Action.DELETE)).isEqualTo("refused");
        CampaignEvent report = run.pass(0);

        assertThat(run.steer(Action.DELETE)).isEqualTo("applied");
        assertThat(run.otherEffects).endsWith(new CampaignEffect.Purge("c", 1));
        assertThat(List.of(run.apply(report), run.steer(Action.RETRY))).containsExactly("duplicate", "refused");
        assertThat(run.campaign).isNull();
    }

    @Test
    void aCampaignThatTakesADeletedOnesIdIgnoresItsLateReports() {
        Simulation run = new Simulation(5, null, null).send(10);
        Plan plan = run.campaign.plan();
        CampaignEvent report = run.pass(0);
        run.steer(Action.DELETE);

        run.apply(new CampaignEvent.Planned("c", 1L << 40, plan));
        run.send(10);

        assertThat(run.apply(report)).isEqualTo("duplicate");
        assertThat(run.campaign.status()).isEqualTo(Status.SENDING);
    }

    @Test
    void deletingACampaignRecoversItsAlert() {
        Simulation run = new Simulation(10, null, 60_000L);
        run.provider = _ -> new Answer.Blocked("wrong key");
        run.send(10).drain().elapse(60_000);
        run.steer(Action.DELETE);
        assertThat(run.otherEffects).contains(new Alert("c", false, "Campaign c was deleted"));
    }

    @Test
    void anOptOutStopsARetryThatWasWaiting() {
        Simulation run = new Simulation(1, null, null);
        run.provider = _ -> BUSY;
        run.send(10).pass(0);
        run.registry = user ->
                new Recipient(user, true, Simulation.withDevices(user, user).devices());
        assertThat(run.drain().tried).hasSize(1);
        assertThat(run.standing("u0000")).isEqualTo(new Standing(Fate.SKIPPED, "opted out"));
    }
}
