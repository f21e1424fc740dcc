package io.tallyline.notifier.alert.duty;

import io.tallyline.notifier.alert.store.NoticeTable;
import io.tallyline.notifier.alert.store.SilenceTable;
import io.tallyline.notifier.channel.Shortfalls;
import io.tallyline.service.Loop;
import java.time.Clock;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * What every copy of the notifier does by the clock, because it concerns no single type. Each has a thread of its own,
 * so that one which waits for an absent server holds up no other.
 */
@Configuration(proxyBeanMethods = false)
class Duties {
    private static final Duration OFTEN = Duration.ofSeconds(1);
    private static final Duration NOTICES_KEPT = Duration.ofDays(30);

    @Bean
    Loop monitorSyncLoop(MonitorSync sync) {
        return new Loop("monitor-sync", Duration.ofMillis(200), sync::run);
    }

    @Bean
    Loop digestLoop(DailyDigest digest) {
        return new Loop("daily-digest", OFTEN, digest::run);
    }

    @Bean
    Loop gapNoticeLoop(GapNotice notice) {
        return new Loop("gap-notice", OFTEN, notice::run);
    }

    @Bean
    Loop watchdogLoop(Watchdog watchdog) {
        return new Loop("watchdog", OFTEN, watchdog::run);
    }

    @Bean
    Loop heartbeatLoop(Heartbeat heartbeat) {
        return new Loop("outward-heartbeat", OFTEN, heartbeat::run);
    }

    @Bean
    Loop alertHistoryLoop(NoticeTable notices, SilenceTable silences, Shortfalls shortfalls, Clock clock) {
        return new Loop("alert-history", Duration.ofHours(1), () -> {
            long oldest = clock.instant().minus(NOTICES_KEPT).toEpochMilli();
            notices.forgetBefore(oldest);
            shortfalls.forgetDiscardedBefore(oldest);
            silences.forgetEndedBefore(oldest);
        });
    }
}
