package io.tallyline.notifier.channel;

import io.tallyline.events.Alert;
import io.tallyline.notifier.alert.FailingAlerts;
import io.tallyline.notifier.alert.FailingAlerts.Failing;
import io.tallyline.processing.Stores;
import io.tallyline.processing.work.AlertOutbox;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.service.Causes;
import io.tallyline.service.Loop;
import io.tallyline.service.config.AlertPolicy;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/**
 * Raises the alert {@code channel:<name>} for a destination that keeps failing, and recovers it at the next delivery.
 * It is raised once per outage, or two broken channels would report each other for ever.
 */
@Component
final class ChannelTrouble {
    private static final Logger log = LoggerFactory.getLogger(ChannelTrouble.class);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration LONG_WAIT = Duration.ofMinutes(5);

    /** A notice is also old after Tallyline was down, when one failure says little. */
    private static final int LEAST_ATTEMPTS = 5;

    private final Channels channels;
    private final FailingAlerts failing;
    private final AlertOutbox alerts;

    /** Raised by this copy, and perhaps not applied yet. */
    private final Set<Failing> raised = ConcurrentHashMap.newKeySet();

    private Map<String, Channels.Opened> checked = Map.of();

    ChannelTrouble(Channels channels, FailingAlerts failing, Stores stores) {
        this.channels = channels;
        this.failing = failing;
        this.alerts = stores.of(Stream.ALERTS).alerts();
    }

    /** Never throws, since that would make a notice that was delivered go again. */
    void observe(Destination to, Leased row, Delivery delivery) {
        Failing alert = alertOf(to);
        try {
            if (delivery instanceof Delivery.Done) {
                if (raised.contains(alert) || isFailing(alert)) {
                    recover(alert);
                }
            } else if (lasts(row, delivery) && channels.find(to.key()) != null && !isFailing(alert)) {
                raise(alert, Alert.Status.FAILED, reason(delivery));
                raised.add(alert);
            }
        } catch (RuntimeException e) {
            log.warn("Could not record the state of channel {}: {}", to.key(), Causes.describe(e));
        }
    }

    /** No delivery will ever recover the alert of a channel or a recipient that has left the settings. */
    private void recoverRemoved() {
        Map<String, Channels.Opened> present = channels.opened();
        if (present.equals(checked)) {
            return;
        }
        Set<Failing> removed = new HashSet<>(raised);
        removed.addAll(failing.withPrefix(AlertPolicy.CHANNEL_TYPE));
        present.values().forEach(opened -> opened.destinations().forEach(to -> removed.remove(alertOf(to))));
        // Users may have alerts of their own whose type starts so.
        removed.stream()
                .filter(alert -> {
                    String name = alert.type().substring(AlertPolicy.CHANNEL_TYPE.length());
                    return present.containsKey(name) || checked.containsKey(name);
                })
                .forEach(this::recover);
        checked = present;
    }

    @Bean
    Loop removedChannelsLoop() {
        return new Loop("removed-channels", Duration.ofSeconds(1), this::recoverRemoved);
    }

    private void recover(Failing alert) {
        raise(alert, Alert.Status.OK, null);
        raised.remove(alert);
    }

    private static Failing alertOf(Destination to) {
        return new Failing(AlertPolicy.CHANNEL_TYPE + to.channel(), to.recipient());
    }

    static boolean lasts(Leased row, Delivery delivery) {
        return !(delivery instanceof Delivery.Retry retry)
                || (retry.after() != null && retry.after().compareTo(LONG_WAIT) >= 0)
                || (row.attempt() >= LEAST_ATTEMPTS && row.age().compareTo(PATIENCE) >= 0);
    }

    static @Nullable String reason(Delivery delivery) {
        return switch (delivery) {
            case Delivery.Retry retry -> retry.reason();
            case Delivery.Refused refused -> refused.reason();
            default -> null;
        };
    }

    private boolean isFailing(Failing alert) {
        return failing.withPrefix(alert.type()).contains(alert);
    }

    private void raise(Failing alert, Alert.Status status, @Nullable String message) {
        alerts.raise(new Alert(alert.type(), status, alert.target(), message, null, null));
    }
}
