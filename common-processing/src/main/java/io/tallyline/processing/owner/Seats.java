package io.tallyline.processing.owner;

import io.micrometer.core.instrument.Gauge;
import io.tallyline.processing.ledger.Position;
import io.tallyline.service.log.BatchConsumer;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** The partitions of one stream that this copy holds. Everything but {@link #isReady} runs on the consumer's thread. */
final class Seats<E> implements BatchConsumer.Listener {
    private static final long REPORT_NANOS = Duration.ofSeconds(1).toNanos();

    private final Seat.Surroundings<E> around;
    private final Map<TopicPartition, Seat<E>> seats = new HashMap<>();
    private final AtomicLong lag = new AtomicLong();
    private Map<TopicPartition, OffsetAndMetadata> reported = Map.of();
    private long reportedAt = System.nanoTime();
    private boolean joined;
    private volatile boolean ready;

    Seats(Seat.Surroundings<E> around) {
        this.around = around;
        String stream = around.processor().stream().label();
        Gauge.builder("tallyline.lag.records", lag::get).tag("stream", stream).register(around.meters());
        Gauge.builder("tallyline.owners.ready", () -> ready ? 1 : 0)
                .tag("stream", stream)
                .register(around.meters());
    }

    /** Whether this copy has joined the group, and owns every partition that it was given. */
    boolean isReady() {
        return ready;
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        joined = true;
        for (TopicPartition partition : partitions) {
            Seat<E> earlier = seats.put(partition, new Seat<>(around, partition, consumer));
            if (earlier != null) {
                earlier.vacate();
            }
        }
    }

    @Override
    public void onPartitionsRevokedBeforeCommit(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.stream().map(seats::get).filter(Objects::nonNull).forEach(Seat::handOver);
        onPartitionsLost(consumer, partitions);
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.stream().map(seats::remove).filter(Objects::nonNull).forEach(Seat::vacate);
    }

    @Override
    public void onRecords(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records, Consumer<?, ?> consumer) {
        records.forEach((partition, ofPartition) ->
                Objects.requireNonNull(seats.get(partition)).take(ofPartition));
        tend(consumer, false);
    }

    @Override
    public Duration slack() {
        return seats.values().stream()
                .map(Seat::untilCheckpoint)
                .min(Duration::compareTo)
                .orElse(Duration.ZERO);
    }

    @Override
    public void onIdle(Consumer<?, ?> consumer) {
        tend(consumer, true);
    }

    @Override
    public void onFailure(Exception failure, Consumer<?, ?> consumer) {
        seats.values().forEach(seat -> seat.fail(failure));
    }

    private void tend(Consumer<?, ?> consumer, boolean idle) {
        seats.values().forEach(seat -> seat.tend(idle));
        ready = joined && seats.values().stream().allMatch(seat -> seat.stored() != null);
        if (System.nanoTime() - reportedAt >= REPORT_NANOS) {
            reportedAt = System.nanoTime();
            report(consumer);
        }
    }

    /** Offsets are committed to Kafka for the usual lag tools. No owner starts from them. */
    private void report(Consumer<?, ?> consumer) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        seats.forEach((partition, seat) -> {
            if (seat.stored() instanceof Position position) {
                offsets.put(partition, new OffsetAndMetadata(position.offset()));
            }
        });
        if (!offsets.equals(reported) && !offsets.isEmpty()) {
            reported = offsets;
            consumer.commitAsync(offsets, (_, failure) -> reported = failure == null ? reported : Map.of());
        }
        lag.set(offsets.keySet().stream()
                .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                .sum());
    }
}
