package io.tallyline.processing.timers;

import io.tallyline.processing.owner.Partition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a stream's keyed states live. Each row names its slot, and has an index on its next timer. */
public interface StateStore<S, F> {
    /**
     * All that happened to one key since the last checkpoint.
     *
     * @param before as last stored, or null if it is new; the same object as {@code after} if rules change it in place
     * @param after null if it is to be deleted
     * @param nextTimer to be stored for {@link #timers}; {@code Rules.NEVER} if there is none
     */
    record Change<S>(
            String key, @Nullable S before, @Nullable S after, long nextTimer) {}

    record Timer(long due, String key) {}

    /** The states of those keys that have one. */
    Map<String, S> load(Collection<String> keys);

    /**
     * Writes inside the owner's transaction, and is called again after a deadlock.
     *
     * @param changes in order of key, which is the order to lock in
     * @param effects in the order that they were decided
     */
    void store(Partition partition, List<Change<S>> changes, List<F> effects);

    /** After the commit of what {@link #store} was given. */
    default void committed(List<Change<S>> changes, List<F> effects) {}

    /** The partition's stored timers with {@code from <= due < until}, earliest first. */
    List<Timer> timers(Partition partition, long from, long until, int limit);

    /** Roughly the bytes of heap that a state takes. Asked once per checkpoint. */
    default int weight(S state) {
        return 1_024;
    }

    /** Whether the work stands still until this effect is stored, so that gathering more would gain nothing. */
    default boolean isUrgent(F effect) {
        return false;
    }

    /** Whether callers may be waiting to see any change, also one that has no effects. */
    default boolean isWatched() {
        return false;
    }
}
