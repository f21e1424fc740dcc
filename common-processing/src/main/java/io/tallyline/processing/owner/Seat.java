package io.tallyline.processing.owner;

import io.micrometer.core.instrument.MeterRegistry;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.Outcomes;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.ledger.Positions;
import io.tallyline.service.Causes;
import io.tallyline.service.Refusal;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A partition that Kafka has assigned to this copy. It keeps an {@link Owner} in place: while there is none, because
 * MySQL is away or the last one failed, the partition is paused and nothing is skipped.
 */
final class Seat<E> {
    private static final Logger log = LoggerFactory.getLogger(Seat.class);
    private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();
    /** A topic that was made again cannot grow this far before {@link Topics} notices. */
    private static final long SAFE_OFFSET = 10_000;

    /** The same bound on its growth, for each record. */
    private static final long NANOS_PER_RECORD = Duration.ofSeconds(2).toNanos() / SAFE_OFFSET;

    private final Surroundings<E> around;
    private final TopicPartition partition;
    private final org.apache.kafka.clients.consumer.Consumer<?, ?> consumer;
    private final Suspects suspects = new Suspects();
    private @Nullable Tenure<E> tenure;
    private long retryAt = System.nanoTime();
    private long checkedAt;
    private Map<String, Long> metered = Map.of();
    private boolean troubled;

    record Surroundings<E>(
            Processor<E> processor, Stores.Store store, Topics topics, EventLog log, MeterRegistry meters) {}

    private record Tenure<E>(Owner<E> owner, Topics.Shape shape, Ticker ticker) {}

    Seat(Surroundings<E> around, TopicPartition partition, org.apache.kafka.clients.consumer.Consumer<?, ?> consumer) {
        this.around = around;
        this.partition = partition;
        this.consumer = consumer;
        pause();
    }

    void take(List<ConsumerRecord<byte[], byte[]>> records) {
        guarded(current -> {
            current.owner().take(records);
            current.ticker().recordsRead();
        });
    }

    /** Called after every poll, so at least every few tens of milliseconds. */
    void tend(boolean idle) {
        if (tenure == null && System.nanoTime() - retryAt >= 0) {
            claim();
        }
        guarded(current -> {
            Owner<E> owner = current.owner();
            check(current.shape(), around.topics().shape(partition.topic()));
            if (idle ? owner.hasUnstored() : owner.isCheckpointDue()) {
                owner.checkpoint();
                stored(owner.stored());
            }
            current.ticker().tickIfDue(owner.now(), owner.nextTimer());
        });
    }

    @Nullable
    Position stored() {
        return tenure == null ? null : tenure.owner().stored();
    }

    Duration untilCheckpoint() {
        return tenure == null ? Duration.ZERO : tenure.owner().untilCheckpoint();
    }

    /** Stores what it can, for a partition that goes to another copy. */
    void handOver() {
        guarded(current -> {
            if (current.owner().hasUnstored()) {
                current.owner().checkpoint();
            }
        });
    }

    void vacate() {
        if (tenure != null) {
            tenure.owner().close();
            tenure = null;
        }
    }

    void fail(Throwable failure) {
        boolean atOnce = tenure != null && tenure.owner().explain(failure);
        vacate();
        pause();
        retryAt = System.nanoTime() + (atOnce ? 0 : RETRY_NANOS);
        if (!atOnce && !troubled) {
            troubled = true;
            if (Faults.isOutage(failure)) {
                log.warn(
                        "{} waits, and will go on from its last checkpoint: {}",
                        partition,
                        failure instanceof Positions.Fenced ? failure.getMessage() : Causes.describe(failure));
            } else {
                log.error("{} waits, and will go on from its last checkpoint", partition, failure);
            }
        }
    }

    private void claim() {
        try {
            checkedAt = System.nanoTime();
            Topics.Shape shape = around.topics().freshShape(partition.topic());
            OffsetAndMetadata committed = consumer.committed(Set.of(partition)).get(partition);
            Position position = new Claim(around.store(), around.topics(), partition)
                    .take(shape, committed == null ? -1 : committed.offset());
            if (committed != null && committed.offset() > position.offset()) {
                consumer.commitSync(Map.of(partition, new OffsetAndMetadata(position.offset())));
            }
            Partition claimed = new Partition(
                    partition.partition(),
                    shape.partitions(),
                    position,
                    around.store(),
                    new Outcomes(position.outcomes()));
            long start = around.topics().offset(partition, OffsetSpec.earliest());
            Owner<E> owner = new Owner<>(around.processor(), claimed, suspects, () -> checkWhileShort(shape));
            tenure = new Tenure<>(
                    owner, shape, new Ticker(around.log(), around.processor().stream(), partition.partition()));
            metered = position.outcomes();
            consumer.seek(partition, Math.max(start, position.rebuild().offset()));
            consumer.resume(List.of(partition));
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private void stored(Position position) {
        if (troubled) {
            troubled = false;
            log.info("{} goes on", partition);
        }
        position.outcomes().forEach((outcome, total) -> {
            long more = total - metered.getOrDefault(outcome, 0L);
            if (more > 0) {
                around.meters()
                        .counter(
                                "tallyline.outcomes",
                                "stream",
                                around.processor().stream().label(),
                                "outcome",
                                outcome)
                        .increment((double) more);
            }
        });
        metered = position.outcomes();
    }

    /** Asks Kafka, if a new topic of the same name could have grown to the stored offset since it was last asked. */
    private void checkWhileShort(Topics.Shape claimed) {
        long now = System.nanoTime();
        if (stored() instanceof Position last
                && last.offset() < SAFE_OFFSET
                && now - checkedAt >= last.offset() * NANOS_PER_RECORD) {
            check(claimed, around.topics().freshShape(partition.topic()));
            checkedAt = now;
        }
    }

    private static void check(Topics.Shape claimed, Topics.Shape present) {
        if (!claimed.equals(present)) {
            throw Refusal.unavailable("the topic was made again, or its partition count changed");
        }
    }

    private void guarded(Consumer<Tenure<E>> action) {
        try {
            if (tenure != null) {
                action.accept(tenure);
            }
        } catch (RuntimeException | StackOverflowError e) {
            fail(e);
        }
    }

    /** A paused partition still needs a valid place, or the consumer would stop. */
    private void pause() {
        consumer.seekToBeginning(List.of(partition));
        consumer.pause(List.of(partition));
    }
}
