package io.tallyline.notifier.push.provider;

import io.tallyline.notifier.push.rules.Message;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message and what goes with it in one call.
 *
 * @param callId the same when a call is repeated because its result is unknown
 * @param collapseId the same for a whole campaign
 * @param now when the devices were read from the registry
 */
public record Envelope(
        String campaign,
        String callId,
        String collapseId,
        Message message,
        Instant now,
        @Nullable Instant expiresAt) {
    private static final long LONGEST_LIFE_SECONDS = Duration.ofDays(28).toSeconds();

    /** How long a provider may keep the message for a phone that is off. */
    long secondsToLive() {
        return expiresAt == null
                ? LONGEST_LIFE_SECONDS
                : Math.clamp(Duration.between(now, expiresAt).toSeconds(), 0, LONGEST_LIFE_SECONDS);
    }
}
