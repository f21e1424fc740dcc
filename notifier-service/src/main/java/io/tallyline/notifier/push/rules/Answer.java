package io.tallyline.notifier.push.rules;

import io.tallyline.processing.rules.Backoff;
import java.time.Duration;

/** What a provider said about one device. */
public sealed interface Answer {
    Answer SENT = new Sent();

    record Sent() implements Answer {}

    /** The provider's own code for a dead address. A registration later than {@code since} stands. */
    record Dead(String reason, long since) implements Answer {}

    /** Trying this device again would change nothing. */
    record Refused(String reason) implements Answer {}

    /** This device failed and may do better later. It costs the device an attempt. */
    record Failed(String reason, Retries retries) implements Answer {}

    /** The provider faltered on this request. That is an outage if it does so for most of a chunk, else a failure. */
    record Busy(String reason, Retries retries) implements Answer {}

    /** The provider is unreachable or throttles us. No device is to blame, so none loses an attempt. */
    record Away(String reason, Duration delay) implements Answer {}

    /** Our credentials or settings are wrong. Nothing can be sent until someone mends them. */
    record Blocked(String reason) implements Answer {}

    /** The wait before a second attempt, which doubles with each further one, and the number of attempts in all. */
    record Retries(Duration firstDelay, Duration atLeast, int attempts) {
        long delayAfter(int attempt) {
            return Math.max(
                    atLeast.toMillis(),
                    Backoff.after(attempt, firstDelay, firstDelay.multipliedBy(256), 0)
                            .toMillis());
        }
    }
}
