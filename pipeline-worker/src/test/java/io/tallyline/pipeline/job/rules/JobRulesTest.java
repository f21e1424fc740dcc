package io.tallyline.pipeline.job.rules;

import static io.tallyline.pipeline.job.rules.JobOutcome.APPLIED;
import static io.tallyline.pipeline.job.rules.JobOutcome.DUPLICATE;
import static io.tallyline.pipeline.job.rules.JobOutcome.HELD;
import static io.tallyline.pipeline.job.rules.JobOutcome.LATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyline.service.job.JobEvent;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobRulesTest {
    static final String A_THEN_B =
            "{'name': 'a', 'type': 'external'}, {'name': 'b', 'type': 'external', 'after': ['a']}";

    @Test
    void aSuccessDeliveredTwiceCountsOnce() {
        Run job = Run.of("{'name': 'a', 'type': 'external', 'public': true}");
        assertThat(job.succeed("a", 0, "1")).isEqualTo(APPLIED);
        assertThat(job.succeed("a", 0, "2")).isEqualTo(DUPLICATE);
        assertThat(job.fail("a", 0)).isEqualTo(LATE);

        assertThat(job.state.standing().completed()).isOne();
        assertThat(job.step("a").output()).isEqualTo(new Output.Inline("1"));
        assertThat(job.effects(Effect.Ended.class)).hasSize(1);
    }

    @Test
    void aStepThatSucceedsAfterTheCancelChangesNothing() {
        Run job = Run.of(A_THEN_B).cancel();
        JobState cancelled = job.state;
        assertThat(job.succeed("a")).isEqualTo(LATE);
        assertThat(job.state).isSameAs(cancelled);
        assertThat(job.summary()).isEqualTo("cancelled: cancelled cancelled");
    }

    @Test
    void onceTryTwoHasBegunTryOneIsIgnored() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q', 'retries': 1, 'timeout': '10s'}");
        job.claim("a", 1, 60_000);
        job.pass(10_000).pass(2_000);

        assertThat(job.succeed("a", 1, "1")).isEqualTo(LATE);
        assertThat(job.fail("a", 1)).isEqualTo(LATE);
        assertThat(job.succeed("a", 2, "2")).isEqualTo(APPLIED);
        assertThat(job.step("a").output()).isEqualTo(new Output.Inline("2"));
    }

    @Test
    void aBranchThatRunsOutOfRetriesFailsTheJobAndLeavesNothingWaiting() {
        Run job = Run.of("""
                {'name': 'done', 'type': 'external'}, {'name': 'bad', 'type': 'external', 'retries': 3},
                {'name': 'call', 'type': 'mediaconvert', 'template': 't', 'settings': {}},
                {'name': 'join', 'type': 'external', 'after': ['bad', 'call']}""");
        job.succeed("done");
        IntStream.range(0, 3).forEach(_ -> job.fail("bad", 0));
        assertThat(job.state.status()).isEqualTo(JobStatus.RUNNING);
        job.fail("bad", 0);

        assertThat(job.summary()).isEqualTo("failed: succeeded failed cancelled cancelled");
        assertThat(job.state.nameOf(job.state.standing().failedStep())).isEqualTo("bad");
        assertThat(job.step("bad").attempt().number()).isEqualTo(4);
        assertThat(job.effects(Effect.Abandoned.class))
                .map(effect -> effect.step().name())
                .containsExactly("call");

        assertThat(job.retry().summary()).isEqualTo("running: succeeded queued queued waiting");
        assertThat(job.fail("bad", 0)).isEqualTo(APPLIED);
        assertThat(job.step("bad").isOpenAt(6))
                .as("a retried job has its full retries again")
                .isTrue();
    }

    @Test
    void aRetryWaitsForADoublingBackoff() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q', 'retries': 20, 'backoff': '4s'}");
        for (int attempt = 1; attempt <= 12; attempt++) {
            job.fail("a", attempt);
            long least = Math.min(600_000, 4000L << (attempt - 1)) / 2;
            assertThat(job.pass(least - 1).step("a").status()).isEqualTo(StepStatus.RETRYING);
            assertThat(job.pass(least + 1).step("a").isOpenAt(attempt + 1)).isTrue();
        }
    }

    @Test
    void aLostLeaseUsesNoRetryUntilItKeepsHappening() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q'}");
        for (int attempt = 1; attempt <= Timers.FREE_LOST_LEASES + 1; attempt++) {
            job.claim("a", attempt, 1000);
            job.pass(900).claim("a", attempt, 1000);
            assertThat(job.pass(999).step("a").isOpenAt(attempt)).isTrue();
            job.pass(1);
        }
        assertThat(job.summary()).isEqualTo("failed: failed");
    }

    @Test
    void aHeartbeatWakesNoStatusPoll() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q'}");
        job.claim("a", 1, 1000);
        long version = job.state.standing().version();
        job.pass(500).claim("a", 1, 1000);
        assertThat(job.state.standing().version()).isEqualTo(version);
    }

    @Test
    void timeInTheQueueIsNotTakenFromTheWorker() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q', 'timeout': '10s'}");
        job.pass(9_000).claim("a", 1, 60_000);
        assertThat(job.pass(9_999).summary()).isEqualTo("running: running");
        assertThat(job.pass(1).summary()).isEqualTo("failed: failed");
    }

    @Test
    void afterAnOutageLeasesAndTimeoutsGetAFreshGrace() {
        Run job = Run.of("{'name': 'a', 'type': 'worker', 'queue': 'q'}, {'name': 'b', 'type': 'external'}");
        job.claim("a", 1, 30_000);
        job.outage(2 * 3_600_000);
        assertThat(job.pass(29_999).summary()).isEqualTo("running: running queued");
        assertThat(job.succeed("a", 1, null)).isEqualTo(APPLIED);
        assertThat(job.pass(30_001).summary()).isEqualTo("failed: succeeded failed");
    }

    @Test
    void aFanOutOverAnEmptyListLetsTheJoinRunOnce() {
        Run job = fanOut();
        job.succeed("list", 0, "[]");
        assertThat(job.summary()).isEqualTo("running: succeeded succeeded queued");
        assertThat(job.effects(Effect.Opened.class)).hasSize(1);
    }

    @Test
    void itemsThatFinishBeforeTheFanOutLetTheJoinRunOnceAndLast() {
        Run job = fanOut();
        assertThat(job.succeed("each[0]")).isEqualTo(HELD);
        assertThat(job.succeed("each[2]")).isEqualTo(HELD);
        job.succeed("list", 0, "[7, 8, 9]");
        assertThat(job.summary()).isEqualTo("running: succeeded running waiting succeeded queued succeeded");
        assertThat(job.effects(Effect.Opened.class)).isEmpty();

        job.succeed("each[1]");
        assertThat(job.effects(Effect.Opened.class))
                .map(effect -> effect.step().name())
                .containsExactly("join");
    }

    @Test
    void aFanOutThatCannotHappenFailsWithTheReason() {
        Run noList = fanOut();
        noList.succeed("list", 0, "5");
        assertThat(noList.step("each").attempt().error()).isEqualTo("forEach: ${steps.list.output} is not a list");

        Run tooMany = fanOut();
        tooMany.succeed("list", 0, "[" + "0,".repeat(9997) + "0]");
        assertThat(tooMany.step("each").attempt().error()).contains("9998 items", "10000 steps");
    }

    @Test
    void aReportOnOneOfTenThousandStepsChangesOnePage() {
        Run job = Run.of("{'name': 'each', 'type': 'external', 'forEach': [" + "0,".repeat(9998) + "0]}");
        JobState before = job.state;
        job.succeed("each[5000]");
        assertThat(job.state.steps().pagesChangedSince(before.steps()))
                .as("the item's and its parent's")
                .hasSize(2);
    }

    @Test
    void oneReportReleasesAChainOfTenThousandHeldOnes() {
        Run job = Run.of("{'name': 's0', 'type': 'external'}"
                + IntStream.range(1, 10_000)
                        .mapToObj(i -> ", {'name': 's" + i + "', 'type': 'external', 'after': ['s" + (i - 1) + "']}")
                        .collect(Collectors.joining()));
        IntStream.range(1, 10_000).forEach(i -> job.succeed("s" + i));
        assertThat(job.state.standing().completed()).isZero();
        job.succeed("s0");
        assertThat(job.state.status()).isEqualTo(JobStatus.SUCCEEDED);
    }

    @Test
    void aFailureBeforeItsTurnTakesEffectInItsTurn() {
        Run job = Run.of(A_THEN_B);
        assertThat(job.fail("b", 0)).isEqualTo(HELD);
        assertThat(job.succeed("b")).isEqualTo(LATE);
        assertThat(job.summary()).isEqualTo("queued: queued waiting");
        job.succeed("a");
        assertThat(job.summary()).isEqualTo("failed: succeeded failed");
    }

    @Test
    void aReportThatCanNeverApplyNamesTheCause() {
        Run job = fanOut();
        assertThatThrownBy(() -> job.succeed("lsit")).hasMessageContaining("no step 'lsit'");
        assertThatThrownBy(() -> job.succeed("each")).hasMessageContaining("each[0]");
        assertThatThrownBy(() -> job.succeed("join")).hasMessageContaining("attempt: is required");
        assertThatThrownBy(() -> job.succeed("join", 2, null)).hasMessageContaining("no attempt 2");
    }

    @Test
    void aRepeatedRetryLeavesTheNextRunAlone() {
        Run job = Run.of(A_THEN_B).cancel().retry().cancel();
        assertThat(job.on(new JobEvent.Retried(Run.ID, 1))).isEqualTo(LATE);
        assertThat(job.state.status()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void aFinishedJobIsRemovedAfterTheRetention() {
        Run job = Run.of(A_THEN_B).cancel();
        assertThat(job.pass(Run.RETENTION.toMillis() - 1).state).isNotNull();
        assertThat(job.pass(1).state).isNull();
    }

    private static Run fanOut() {
        return Run.of("""
                {'name': 'list', 'type': 'external'}, {'name': 'each', 'type': 'external', 'forEach': '${steps.list.output}'},
                {'name': 'join', 'type': 'worker', 'queue': 'q', 'after': ['each']}""");
    }
}
