package io.tallyline.service.log;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.event.ListenerContainerIdleEvent;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;

/**
 * Spring Kafka's batch container, set up so that it commits nothing and skips nothing by itself. The group is named
 * after the topic.
 */
public final class BatchConsumer {
    private static final long POLL_MILLIS = 25;
    private static final long SMALL_FETCH_BYTES = 256 << 10;
    private static final long SHORTEST_REST_NANOS = Duration.ofMillis(2).toNanos();
    private static final long USUAL_REST_NANOS = Duration.ofMillis(10).toNanos();
    private static final long LONGEST_REST_NANOS = Duration.ofMillis(50).toNanos();
    private static final long REST_NANOS_PER_BYTE = 2_500;
    private static final long BURST_NANOS = Duration.ofSeconds(1).toNanos();

    private final KafkaMessageListenerContainer<byte[], byte[]> container;
    private long nextFetchAt = System.nanoTime();

    /** Every call is on the consumer's thread. */
    public interface Listener extends ConsumerAwareRebalanceListener {
        void onRecords(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records, Consumer<?, ?> consumer);

        /** How long it would be before further records could have any effect. */
        default Duration slack() {
            return Duration.ZERO;
        }

        /** After a poll that brought nothing. */
        void onIdle(Consumer<?, ?> consumer);

        /** A poll or a call above failed. The listener must seek back to what it still needs. */
        void onFailure(Exception failure, Consumer<?, ?> consumer);
    }

    public BatchConsumer(KafkaClients kafka, String topic, String offsetReset, Listener listener) {
        ContainerProperties properties = new ContainerProperties(topic);
        properties.setAckMode(ContainerProperties.AckMode.MANUAL);
        properties.setAssignmentCommitOption(ContainerProperties.AssignmentCommitOption.NEVER);
        properties.setAuthExceptionRetryInterval(Duration.ofSeconds(5));
        properties.setMicrometerEnabled(false);
        properties.setPollTimeout(POLL_MILLIS);
        properties.setNoPollThreshold(Duration.ofMinutes(5).toMillis() / (float) POLL_MILLIS);
        properties.setIdleEventInterval(POLL_MILLIS - 5);
        properties.setIdleBeforeDataMultiplier(1);
        properties.setConsumerRebalanceListener(listener);
        properties.setMessageListener((BatchConsumerAwareMessageListener<byte[], byte[]>) (records, consumer) -> {
            listener.onRecords(byPartition(records), Objects.requireNonNull(consumer));
            pace(records.stream().mapToLong(ConsumerRecord::serializedValueSize).sum(), listener.slack());
        });
        container = new KafkaMessageListenerContainer<>(kafka.group(topic, offsetReset), properties);
        container.setBeanName(topic);
        container.setApplicationEventPublisher(event -> {
            if (event instanceof ListenerContainerIdleEvent idle) {
                listener.onIdle(idle.getConsumer());
            }
        });
        container.setCommonErrorHandler(new CommonErrorHandler() {
            @Override
            public void handleOtherException(
                    Exception failure, Consumer<?, ?> consumer, MessageListenerContainer source, boolean batch) {
                listener.onFailure(failure, consumer);
            }

            @Override
            public void handleBatch(
                    Exception failure,
                    ConsumerRecords<?, ?> records,
                    Consumer<?, ?> consumer,
                    MessageListenerContainer source,
                    Runnable again) {
                listener.onFailure(failure, consumer);
            }

            @Override
            public boolean seeksAfterHandling() {
                return true;
            }

            @Override
            public boolean isAckAfterHandle() {
                return false;
            }
        });
    }

    /**
     * A fetch costs the broker the same whether it brings one event or thousands. So after a burst of small ones the
     * consumer rests between them and lets them grow, the longer the more slack it has. After the tiniest it hardly rests: they come from steps that wait
     * for each other, and would not grow.
     */
    private void pace(long bytes, Duration slack) {
        long now = System.nanoTime();
        nextFetchAt = Math.max(nextFetchAt - now, -BURST_NANOS) + now;
        if (bytes < SMALL_FETCH_BYTES) {
            long longest = Math.clamp(slack.toNanos() / 2, USUAL_REST_NANOS, LONGEST_REST_NANOS);
            nextFetchAt += Math.clamp(bytes * REST_NANOS_PER_BYTE, SHORTEST_REST_NANOS, longest);
            LockSupport.parkNanos(nextFetchAt - now);
        }
    }

    public void start() {
        container.start();
    }

    /** Completes when the consumer has left, or after ten seconds. */
    public CompletableFuture<Boolean> stop() {
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        container.stop(() -> stopped.complete(true));
        return stopped.completeOnTimeout(false, 10, TimeUnit.SECONDS);
    }

    private static Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> byPartition(
            List<ConsumerRecord<byte[], byte[]>> records) {
        return records.stream()
                .collect(Collectors.groupingBy(record -> new TopicPartition(record.topic(), record.partition())));
    }
}
