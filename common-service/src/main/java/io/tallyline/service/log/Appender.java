package io.tallyline.service.log;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.tallyline.service.Causes;
import io.tallyline.service.Limits;
import io.tallyline.service.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes one stream. Callers only queue, so they never block; a thread of its own packs whatever has queued up while
 * the last record was on its way, and is the only one to meet a producer that blocks.
 */
final class Appender implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Appender.class);

    private static final long MOST_HELD_BYTES = 40 << 20;
    private static final int BYTES_PER_WAITER = 256;
    private static final int RECORD_BYTES = 1 << 20;
    /** After this long, a record that is not acknowledged no longer holds up those for other partitions. */
    private static final long PATIENCE_MILLIS = 50;

    private final String topic;
    private final Producer<byte[], byte[]> producer;
    private final BlockingQueue<Append> queue = new LinkedBlockingQueue<>();
    private final Queue<Append> byAge = new ConcurrentLinkedQueue<>();
    private final AtomicLong heldBytes = new AtomicLong();
    private final Counter appended;
    private final Counter refused;
    private final Timer latency;
    private final Thread thread;
    private volatile boolean failing;

    private static final class Append {
        final CompletableFuture<Void> done = new CompletableFuture<>();
        final long since = System.nanoTime();
        final AtomicInteger recordsLeft = new AtomicInteger();
        final Batch batch;

        Append(Batch batch) {
            this.batch = batch;
        }

        int heldBytes() {
            return batch.bytes() + BYTES_PER_WAITER;
        }
    }

    Appender(Stream stream, String topic, Producer<byte[], byte[]> producer, MeterRegistry meters) {
        this.topic = topic;
        this.producer = producer;
        this.appended = meters.counter("tallyline.appended.events", "stream", stream.label());
        this.refused = meters.counter("tallyline.refused.appends", "stream", stream.label());
        this.latency = meters.timer("tallyline.append", "stream", stream.label());
        this.thread =
                Thread.ofPlatform().name("append-" + stream.label()).daemon().start(this::run);
    }

    CompletableFuture<Void> append(Batch batch) {
        Append append = new Append(batch);
        if (heldBytes.addAndGet(append.heldBytes()) > MOST_HELD_BYTES) {
            heldBytes.addAndGet(-append.heldBytes());
            refuse(
                    append,
                    Refusal.unavailable(
                            "Events are arriving faster than the log takes them. None of these was accepted; try again shortly."));
        } else {
            byAge.add(append);
            queue.add(append);
        }
        return append.done;
    }

    /** Refuses what has waited too long, and frees the room of what is over. Called from one thread. */
    void sweep() {
        for (Append oldest = byAge.peek(); oldest != null; oldest = byAge.peek()) {
            if (!oldest.done.isDone()) {
                if (System.nanoTime() - oldest.since < Limits.ACKNOWLEDGEMENT.toNanos()) {
                    return;
                }
                refuse(oldest, Refusal.unacknowledged());
            }
            heldBytes.addAndGet(-byAge.remove().heldBytes());
        }
    }

    private void run() {
        try {
            while (true) {
                var _ = send(nextGroup()).await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            queue.forEach(append -> refuse(append, Refusal.unavailable("This copy is stopping. Try again.")));
        }
    }

    private List<Append> nextGroup() throws InterruptedException {
        List<Append> group = new ArrayList<>();
        int bytes = 0;
        for (Append next = queue.take(); ; next = queue.remove()) {
            if (!next.done.isDone()) {
                group.add(next);
                bytes += next.batch.bytes();
            }
            Append following = queue.peek();
            if (following == null || bytes + following.batch.bytes() > RECORD_BYTES) {
                return group;
            }
        }
    }

    private CountDownLatch send(List<Append> group) {
        try {
            Packer<Append> packer = new Packer<>(
                    partitions(),
                    group.stream().mapToInt(append -> append.batch.bytes()).sum());
            group.forEach(append -> append.recordsLeft.set(packer.add(append.batch, append)));
            CountDownLatch answers = new CountDownLatch(packer.byPartition().size());
            packer.byPartition().forEach((partition, packed) -> {
                var _ = producer.send(new ProducerRecord<>(topic, partition, null, packed.record()), (_, failure) -> {
                    if (failure == null) {
                        acknowledged(packed);
                    } else {
                        failed(packed.waiters, failure);
                    }
                    answers.countDown();
                });
            });
            return answers;
        } catch (RuntimeException e) {
            failed(group, e);
            return new CountDownLatch(0);
        }
    }

    /** Blocks while the topic is unknown. */
    int partitions() {
        return producer.partitionsFor(topic).size();
    }

    private void acknowledged(Packer.Packed<Append> packed) {
        if (failing) {
            failing = false;
            log.info("Kafka takes events for {} again", topic);
        }
        appended.increment((double) packed.events());
        latency.record(System.nanoTime() - packed.waiters.getFirst().since, TimeUnit.NANOSECONDS);
        for (Append append : packed.waiters) {
            if (append.recordsLeft.decrementAndGet() == 0) {
                append.done.complete(null);
            }
        }
    }

    private void failed(List<Append> appends, Exception failure) {
        if (!failing && !thread.isInterrupted()) {
            failing = true;
            log.warn("Kafka does not take events for {}: {}", topic, Causes.describe(failure));
        }
        appends.forEach(append -> refuse(append, Refusal.unacknowledged()));
    }

    private void refuse(Append append, Refusal refusal) {
        if (append.done.completeExceptionally(refusal)) {
            refused.increment();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        producer.close(Duration.ofSeconds(1));
    }
}
