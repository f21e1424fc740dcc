package io.tallyline.processing.owner;

import io.tallyline.processing.ledger.Outcomes;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.processing.rules.BadEvent;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.service.Causes;
import io.tallyline.service.log.Codec;
import io.tallyline.service.log.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Owns one partition for one epoch: applies its entries in memory, and stores the state, the effects, the ledger and
 * the position in one transaction. After any failure it is dropped, and a new owner starts from what was stored.
 */
final class Owner<E> {
    private final Partition partition;
    private final Codec<E> codec;
    private final PartitionState<E> state;
    private final Suspects suspects;
    private final Runnable checkTopic;
    private final Positions positions;
    private final Progress progress;
    private final SourceMarks marks;
    private final SetAsideTable setAsideTable;
    private final List<SetAsideTable.Addition> setAside = new ArrayList<>();
    private final Set<Item.Place> neverApplied;
    private Position stored;
    private LogTime recallTime;
    private @Nullable Item latest;
    private int unstoredEntries;
    private long checkpointEnded = System.nanoTime();
    private Duration checkpointTook = Duration.ZERO;

    /** @param checkTopic throws if the records that were read may be those of another topic of the same name */
    Owner(Processor<E> processor, Partition partition, Suspects suspects, Runnable checkTopic) {
        this.partition = partition;
        this.codec = processor.codec();
        this.suspects = suspects;
        this.checkTopic = checkTopic;
        this.stored = partition.claimed();
        this.positions = new Positions(partition.store().database());
        this.progress = new Progress(stored);
        this.marks = new SourceMarks(partition);
        this.setAsideTable = new SetAsideTable(partition.store());
        this.neverApplied = setAsideTable.placesFrom(partition.number(), stored.rebuild());
        this.recallTime = LogTime.at(stored.rebuild().time());
        this.state = processor.open().apply(partition);
    }

    void take(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Item> items = Item.allOf(records);
        int next = 0;
        while (next < items.size() && progress.hasApplied(items.get(next))) {
            recall(items.get(next++));
        }
        if (next == items.size()) {
            return;
        }
        while (next < items.size()) {
            Item first = items.get(next);
            List<Item> step = items.subList(next, Math.min(items.size(), next + suspects.step(first)));
            if (suspects.isCareful(first)) {
                // What timers change is stored apart, so that no event is blamed for it.
                advanceTo(first);
                checkpoint();
            }
            apply(step);
            if (suspects.isCareful(first)) {
                checkpoint();
            }
            next += step.size();
        }
        advance(progress.time());
        state.applied(progress.offset(), progress.time());
    }

    private void recall(Item item) {
        if (item.appendTime() > recallTime.now()) {
            recallTime = LogTime.at(item.appendTime());
            progress.mark(item, recallTime.now());
        }
        if (item.entry().kind() == Entry.Kind.EVENT
                && (neverApplied.isEmpty() || !neverApplied.contains(item.place()))
                && decode(item) instanceof E event) {
            state.recall(event, recallTime);
        }
    }

    private void apply(List<Item> step) {
        latest = step.getLast();
        unstoredEntries += step.size();
        List<@Nullable E> events = new ArrayList<>(step.size());
        List<E> readable = new ArrayList<>(step.size());
        for (Item item : step) {
            E event = item.entry().kind() == Entry.Kind.EVENT && suspects.verdict(item) == null ? decode(item) : null;
            events.add(event);
            if (event != null) {
                readable.add(event);
            }
        }
        marks.load(step);
        state.prepare(readable);
        for (int i = 0; i < step.size(); i++) {
            Item item = step.get(i);
            LogTime time = advanceTo(item);
            Entry entry = item.entry();
            if (entry.kind() == Entry.Kind.EVENT || entry.kind() == Entry.Kind.UNREADABLE) {
                partition
                        .outcomes()
                        .add(
                                marks.advance(entry) ? outcome(item, events.get(i), time) : Outcomes.DUPLICATE,
                                entry.events());
            }
            progress.pass(item);
            if (state.isFull()) {
                checkpoint();
                unstoredEntries = step.size() - i - 1;
            }
        }
    }

    private @Nullable E decode(Item item) {
        try {
            return codec.read(item.entry().payload());
        } catch (RuntimeException e) {
            suspects.convict(item, e);
            return null;
        }
    }

    private String outcome(Item item, @Nullable E event, LogTime time) {
        if (event == null) {
            return setAside(
                    item,
                    item.entry().kind() == Entry.Kind.UNREADABLE
                            ? item.entry().payload().string()
                            : String.valueOf(suspects.verdict(item)));
        }
        if (!partition.owns(item.entry().slot())) {
            return setAside(
                    item,
                    "the partition count changed while this event waited, so its key has another owner now; replay it");
        }
        try {
            return state.apply(event, time);
        } catch (BadEvent e) {
            return setAside(item, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            if (Faults.isOutage(e)) {
                throw e;
            }
            // The state may be half changed, so the next owner sets the event aside.
            suspects.convict(item, e);
            throw new Faults.Restart(e);
        }
    }

    private String setAside(Item item, String reason) {
        setAside.add(new SetAsideTable.Addition(item, progress.time().now(), reason));
        return Outcomes.DEAD;
    }

    private LogTime advanceTo(Item item) {
        LogTime time = progress.reach(item);
        advance(time);
        return time;
    }

    private void advance(LogTime time) {
        while (!state.advance(time)) {
            int involved = unstoredEntries;
            checkpoint();
            unstoredEntries = involved;
        }
    }

    boolean hasUnstored() {
        return unstoredEntries > 0;
    }

    boolean isCheckpointDue() {
        return hasUnstored() && !untilCheckpoint().isPositive();
    }

    Duration untilCheckpoint() {
        return state.checkpointInterval(checkpointTook).minusNanos(System.nanoTime() - checkpointEnded);
    }

    void checkpoint() {
        long started = System.nanoTime();
        checkTopic.run();
        long remembersSince = state.remembersSince(progress.time());
        Position before = progress.position(partition.outcomes(), remembersSince);
        stored = partition.store().database().transaction(() -> {
            partition.outcomes().reset(before.outcomes());
            positions.save(before);
            state.store(before);
            marks.store();
            setAsideTable.add(partition.number(), setAside);
            Position after = progress.position(partition.outcomes(), remembersSince);
            if (!after.outcomes().equals(before.outcomes())) {
                positions.save(after);
            }
            return after;
        });
        unstoredEntries = 0;
        setAside.clear();
        marks.committed();
        suspects.stored(stored.offset());
        state.committed();
        checkpointEnded = System.nanoTime();
        checkpointTook = Duration.ofNanos(checkpointEnded - started);
    }

    /** Learns what it can from the failure that ends this owner. Returns whether the next should start at once. */
    boolean explain(Throwable failure) {
        if (Causes.find(failure, Faults.Restart.class) != null) {
            return true;
        }
        return !Faults.isOutage(failure) && latest != null && suspects.failed(latest, unstoredEntries, failure);
    }

    Position stored() {
        return stored;
    }

    long now() {
        return progress.time().now();
    }

    long nextTimer() {
        return state.nextTimer();
    }

    void close() {
        state.close();
    }
}
