package io.tallyline.notifier.alert.rules;

import io.tallyline.service.alert.AlertEvents;
import org.jspecify.annotations.Nullable;

/** All that is known about one alert type. Once the rules have returned it, nothing in it changes. */
public final class TypeState {
    final String type;
    Window shared;
    Targets targets = Targets.NONE;

    /** How many targets are failing. */
    int failing;

    /** The present or latest span in which any target was failing, and its failures. */
    long since;

    long recoveredAt;
    long streak;

    long heardAt;

    /** When to look again whether muted failures may be told. */
    long recheckAt = Turn.NEVER;

    /** The failures of the latest day that had any, and of the day before it, for the digest. */
    long dayEndsAt;

    long failuresOfDay;
    long failuresOfDayBefore;

    @Nullable
    Monitor monitor;

    TypeState(String type, Window shared) {
        this.type = type;
        this.shared = shared;
    }

    public String type() {
        return type;
    }

    public boolean failing() {
        return failing > 0;
    }

    /** What the messages of muted failures may take beyond their excerpts. */
    public int mostBytesOfWholeMessages() {
        return recheckAt == Turn.NEVER
                ? 0
                : Math.min(targetCount(), Failures.MOST_WHOLE_MESSAGES)
                        * AlertEvents.MAX_MESSAGE_LENGTH
                        * Character.BYTES;
    }

    public int targetCount() {
        return targets.size();
    }

    public boolean monitored() {
        return monitor != null && monitor.dueAt != Turn.NEVER;
    }

    /** {@link Long#MAX_VALUE} when there is none. */
    public long nextTimer() {
        long next = Math.min(Math.min(shared.nextTimer(), targets.nextTimer()), recheckAt);
        return monitor == null ? next : Math.min(next, monitor.nextTimer());
    }

    TypeState copy() {
        TypeState copy = new TypeState(type, shared.copy());
        copy.targets = targets;
        copy.failing = failing;
        copy.since = since;
        copy.recoveredAt = recoveredAt;
        copy.streak = streak;
        copy.heardAt = heardAt;
        copy.recheckAt = recheckAt;
        copy.dayEndsAt = dayEndsAt;
        copy.failuresOfDay = failuresOfDay;
        copy.failuresOfDayBefore = failuresOfDayBefore;
        copy.monitor = monitor == null ? null : monitor.copy();
        return copy;
    }
}
