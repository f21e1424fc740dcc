package io.tallyline.notifier.channel.rules;

import io.tallyline.events.Alert.Severity;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell people. Every string is plain text and may hold anything that a sender wrote: each channel escapes
 * and shortens it for itself.
 *
 * @param id the same on every retry, and different for every notice
 * @param sequence rises with each notice about one alert
 * @param suppressed the failures that this notice reports and no earlier one did
 * @param title one line that names the type, since a merged burst may show nothing else
 * @param text what a person reads below the title
 * @param mergeable whether chat and mail may fold it into a burst, which they never do with a critical one
 * @param incident what a pager holds open until a recovery names the same value; null for a notice that neither opens
 *     nor closes anything, such as the digest
 */
public record Notice(
        String id,
        long sequence,
        Kind kind,
        String type,
        @Nullable String target,
        @Nullable String message,
        long suppressed,
        String title,
        String text,
        Severity severity,
        boolean mergeable,
        @Nullable String incident) {

    public enum Kind {
        FAILURE,
        SUMMARY,
        RECOVERY,
        FLAPPING,
        DIGEST
    }
}
