package io.tallyline.processing.timers;

import io.tallyline.events.Alert;
import io.tallyline.processing.ledger.Outcomes;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.owner.Faults;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.owner.PartitionState;
import io.tallyline.processing.rules.Decision;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.processing.rules.Rules;
import io.tallyline.processing.timers.StateStore.Change;
import io.tallyline.processing.timers.StateStore.Timer;
import io.tallyline.service.Causes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs keyed rules over one partition: loads their states, drops resends, fires their timers, and gathers the changes. */
final class KeyedState<S, E, F> implements PartitionState<E> {
    private static final Logger log = LoggerFactory.getLogger(KeyedState.class);
    private static final long CACHE_BYTES = 96 << 20;
    private static final int MOST_UNSTORED = 20_000;
    private static final int TIMERS_AT_ONCE = 500;
    private static final int MOST_FIRINGS_IN_A_ROW = 100_000;

    private final Keyed<S, E, F> keyed;
    private final Rules<S, E, F> rules;
    private final Partition partition;
    private final Map<Timer, String> brokenTimers;
    private final StateCache<S> cache;
    private final TimerQueue timers;
    private final SeenIds seen;
    private final List<Alert> alerts = new ArrayList<>();
    private List<F> effects = new ArrayList<>();
    private List<Change<S>> storing = List.of();
    private boolean urgent;

    /** @param brokenTimers outlives this state: the timers that its predecessors failed on, with the cause */
    KeyedState(Keyed<S, E, F> keyed, Partition partition, Map<Timer, String> brokenTimers) {
        this.keyed = keyed;
        this.rules = keyed.rules();
        this.partition = partition;
        this.brokenTimers = brokenTimers;
        this.cache = new StateCache<>(keyed.store(), rules::nextTimer, CACHE_BYTES / partition.count());
        this.timers = new TimerQueue(keyed.store(), partition);
        this.seen = new SeenIds(partition.store().database());
    }

    @Override
    public void prepare(List<E> events) {
        List<String> keys = new ArrayList<>(events.size());
        List<UUID> ids = new ArrayList<>();
        for (E event : events) {
            String key = keyed.key().apply(event);
            keys.add(key);
            if (keyed.clientId().apply(event) instanceof String id) {
                ids.add(SeenIds.hash(key, id));
            }
        }
        cache.load(keys);
        seen.load(ids);
    }

    @Override
    public String apply(E event, LogTime time) {
        String key = keyed.key().apply(event);
        UUID id = keyed.clientId().apply(event) instanceof String given ? SeenIds.hash(key, given) : null;
        if (id != null && seen.contains(id)) {
            return Outcomes.DUPLICATE;
        }
        Held<S> held = cache.get(key);
        Decision<S, F> decision = rules.on(held.current, event, time);
        if (id != null) {
            seen.add(id);
        }
        carryOut(held, decision);
        return decision.outcome();
    }

    @Override
    public boolean advance(LogTime time) {
        while (timers.next() <= time.now()) {
            if (isFull()) {
                return false;
            }
            List<Timer> due = timers.takeDue(time.now(), TIMERS_AT_ONCE, cache.changed());
            try {
                cache.load(due.stream()
                        .filter(timer -> !brokenTimers.containsKey(timer))
                        .map(Timer::key)
                        .toList());
            } catch (RuntimeException e) {
                // Each state is then loaded alone, and the one at fault shows itself.
                if (Faults.isOutage(e)) {
                    throw e;
                }
            }
            due.forEach(timer -> fire(timer, time));
        }
        return true;
    }

    private void fire(Timer timer, LogTime time) {
        if (brokenTimers.get(timer) instanceof String cause) {
            alerts.add(new Alert(
                    "tallyline:timer",
                    Alert.Status.FAILED,
                    partition.store().stream().label(),
                    "A timer of " + timer.key() + " was passed over: " + cause,
                    null,
                    null));
            return;
        }
        try {
            Held<S> held = cache.get(timer.key());
            if (held.timer != timer.due()) {
                // The rules have changed their mind since this was stored, as they do when their settings change.
                cache.markChanged(held);
                timers.move(held.key, Rules.NEVER, held.timer);
            }
            for (int firings = 0; held.current instanceof S state && held.timer <= time.now(); firings++) {
                if (firings == MOST_FIRINGS_IN_A_ROW) {
                    throw new IllegalStateException("the timer stays due");
                }
                carryOut(held, rules.onTimer(state, time));
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (Faults.isOutage(e)) {
                throw e;
            }
            log.error("A timer of {} cannot be fired", timer.key(), e);
            brokenTimers.put(timer, Causes.describe(e));
            throw new Faults.Restart(e);
        }
    }

    private void carryOut(Held<S> held, Decision<S, F> decision) {
        if (!decision.effects().isEmpty()) {
            effects.addAll(decision.effects());
            for (F effect : decision.effects()) {
                urgent |= keyed.store().isUrgent(effect);
            }
        }
        if (!decision.moves().isEmpty()) {
            decision.moves().forEach(move -> partition.outcomes().move(move.from(), move.to(), move.events()));
        }
        S state = decision.state();
        if (decision.changed() && (state != null || held.current != null)) {
            long timer = state == null ? Rules.NEVER : rules.nextTimer(state);
            timers.move(held.key, held.timer, timer);
            held.current = state;
            held.timer = timer;
            cache.markChanged(held);
        }
    }

    @Override
    public boolean isFull() {
        return effects.size() >= MOST_UNSTORED || seen.unstored() >= MOST_UNSTORED || cache.hasTooManyChanges();
    }

    /** When checkpoints are costly, changes that send nothing out and that nobody waits for can wait longer. */
    @Override
    public Duration checkpointInterval(Duration lastTook) {
        if (urgent) {
            return Duration.ZERO;
        }
        Duration usual = PartitionState.super.checkpointInterval(lastTook);
        return effects.isEmpty() && !keyed.store().isWatched() ? usual.multipliedBy(3) : usual;
    }

    @Override
    public void store(Position position) {
        storing = cache.changed().stream()
                .filter(held -> held.stored != null || held.current != null)
                .map(held -> new Change<S>(held.key, held.stored, held.current, held.timer))
                .sorted(Comparator.comparing(Change::key))
                .toList();
        if (!storing.isEmpty() || !effects.isEmpty()) {
            keyed.store().store(partition, storing, effects);
        }
        seen.store(position.clock().now());
        partition.store().alerts().raise(alerts);
    }

    @Override
    public void committed() {
        if (!storing.isEmpty() || !effects.isEmpty()) {
            keyed.store().committed(storing, effects);
        }
        cache.committed();
        seen.committed();
        alerts.clear();
        effects = new ArrayList<>();
        urgent = false;
        storing = List.of();
    }

    @Override
    public long nextTimer() {
        return timers.next();
    }
}
