package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.service.Excerpt;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An alert as the API shows it.
 *
 * @param failures all that it has had
 * @param suppressed those that no notice has reported yet
 * @param since when it began to fail, or recovered
 * @param message of the latest failure, shortened
 */
public record AlertView(
        String type,
        @Nullable String target,
        State state,
        long failures,
        long suppressed,
        Severity severity,
        @Nullable Instant since,
        Instant heardAt,
        @Nullable String message,
        boolean flapping,
        boolean acknowledged,
        boolean silenced,
        boolean inhibited) {

    public enum State {
        FAILING,
        OK
    }

    /** @return null if nothing has been reported of that target */
    public static @Nullable AlertView of(TypeState state, String name, Policies policies, Holds holds, long now) {
        Target target = state.targets.get(name);
        if (target == null) {
            return null;
        }
        long heldInOwn = target.own == null ? 0 : target.own.held.count();
        return new AlertView(
                state.type,
                name.isEmpty() ? null : name,
                target.failing ? State.FAILING : State.OK,
                target.failures,
                target.muted.count() + target.shareOf(state.shared) + heldInOwn,
                target.severity,
                time(target.failing ? target.since : target.recoveredAt),
                Instant.ofEpochMilli(target.heardAt),
                target.message.isEmpty() ? null : Excerpt.ends(target.message, Failures.EXCERPT_LENGTH),
                (target.own == null ? state.shared : target.own).flapping(),
                target.acknowledged,
                holds.silenced(state.type, name, now),
                holds.inhibited(state.type, target.severity, policies));
    }

    static @Nullable Instant time(long millis) {
        return millis == 0 || millis == Turn.NEVER ? null : Instant.ofEpochMilli(millis);
    }
}
