package io.tallyline.processing.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class LogClockTest {
    @Test
    void aGapOpensWhenPulsesStopAndClosesWithTheNext() {
        LogClock steady = LogClock.START.after(1_000, true).after(3_000, true).after(9_000, false);
        assertThat(steady.time().gap()).isEqualTo(LogTime.Gap.NONE);

        LogClock silent = steady.after(20_000, false);
        assertThat(silent.time().gap()).isEqualTo(new LogTime.Gap(3_000, 20_000));

        LogTime.Gap closed =
                silent.after(30_000, true).after(32_000, true).time().gap();
        assertThat(closed).isEqualTo(new LogTime.Gap(3_000, 30_000));
    }

    @Property(seed = "1", tries = 200)
    void timeIsTheRunningMaximum(@ForAll List<@LongRange(min = 1, max = 100_000) Long> appendTimes) {
        LogClock clock = LogClock.START;
        long highest = 0;
        for (long time : appendTimes) {
            clock = clock.after(time, time % 3 == 0);
            highest = Math.max(highest, time);
            assertThat(clock.time().now()).isEqualTo(highest);
            assertThat(clock.time().gap().until()).isBetween(clock.time().gap().from(), highest);
        }
    }

    @Property(seed = "1", tries = 200)
    void backoffStaysBetweenHalfOfTheFirstAndTheLongest(
            @ForAll @IntRange(min = 1, max = 10_000) int failures,
            @ForAll @DoubleRange(min = 0, max = 1) double jitter) {
        assertThat(Backoff.after(failures, Duration.ofSeconds(1), Duration.ofMinutes(5), jitter))
                .isBetween(Duration.ofMillis(500), Duration.ofMinutes(5));
    }
}
