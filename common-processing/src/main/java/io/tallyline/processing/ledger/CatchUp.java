package io.tallyline.processing.ledger;

import io.tallyline.processing.sql.Database;
import io.tallyline.service.Refusal;
import io.tallyline.service.log.Slots;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Lets a caller read from MySQL what it has just written to the log. Calls block, and work through any copy. */
public final class CatchUp {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final String topic;
    private final Positions positions;
    private final Topics topics;
    private final Map<Integer, Wait> waits = new ConcurrentHashMap<>();

    private static final class Wait {
        final ReentrantLock lock = new ReentrantLock();

        /** Everything that was acknowledged before this reading of {@link System#nanoTime} is applied. */
        long appliedAsOf = System.nanoTime() - Long.MAX_VALUE / 2;
    }

    public CatchUp(Stream stream, Database database, Topics topics) {
        this.topic = topics.name(stream);
        this.positions = new Positions(database);
        this.topics = topics;
    }

    public void awaitApplied(String key) {
        awaitApplied(Slots.of(key));
    }

    /**
     * Returns once MySQL shows everything that the slot's partition had acknowledged when this was called, or refuses
     * with 503. Callers that arrive together share the work.
     */
    public void awaitApplied(int slot) {
        long asked = System.nanoTime();
        Topics.Shape shape = topics.shape(topic);
        int partition = Slots.partition(slot, shape.partitions());
        Wait wait = waits.computeIfAbsent(partition, _ -> new Wait());
        wait.lock.lock();
        try {
            if (wait.appliedAsOf - asked > 0) {
                return;
            }
            checkPatience(asked);
            long started = System.nanoTime();
            long end = topics.offset(new TopicPartition(topic, partition), OffsetSpec.latest());
            while (end
                    > positions
                            .find(partition)
                            .filter(position -> position.topicId().equals(shape.id()))
                            .map(Position::offset)
                            .orElse(0L)) {
                checkPatience(asked);
                LockSupport.parkNanos(Math.clamp((System.nanoTime() - started) / 4, 1_000_000, 50_000_000));
            }
            wait.appliedAsOf = started;
        } finally {
            wait.lock.unlock();
        }
    }

    private static void checkPatience(long asked) {
        if (System.nanoTime() - asked > LONGEST_WAIT.toNanos()) {
            throw Refusal.unavailable("The log has a backlog that may hold the answer. Try again shortly.");
        }
    }
}
