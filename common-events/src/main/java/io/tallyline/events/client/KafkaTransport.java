package io.tallyline.events.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes to the intake topic. No other class names Kafka, so those who use HTTP need not have it. */
final class KafkaTransport implements Transport {
    private final Producer<String, byte[]> producer;
    private final String topic;

    KafkaTransport(Map<String, ?> given, String topic) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                9 << 20,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                5_000,
                // A broker may sync each batch to disk, and Kafka's own 16 KiB hold only fifty visits.
                ProducerConfig.BATCH_SIZE_CONFIG,
                256 << 10));
        settings.putAll(given);
        // "Accepted" must mean the same as over HTTP.
        settings.put(ProducerConfig.ACKS_CONFIG, "all");
        settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        this.producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        this.topic = topic;
    }

    @Override
    public List<Verdict> deliver(List<Outgoing> batch) throws Unavailable, InterruptedException {
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        for (Outgoing event : batch) {
            Future<RecordMetadata> result = send(event);
            // Without a broker every send blocks and then fails, so the first such failure ends the try.
            if (result.isDone()) {
                verdict(result);
            }
            sent.add(result);
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (Future<RecordMetadata> result : sent) {
            verdicts.add(verdict(result));
        }
        return verdicts;
    }

    private Future<RecordMetadata> send(Outgoing event) throws InterruptedException {
        byte[] head = ("{\"kind\":\"" + event.kind().word + "\",\"data\":").getBytes(UTF_8);
        ByteBuffer message = ByteBuffer.wrap(new byte[head.length + event.json().length + 1]);
        message.put(head).put(event.json()).put((byte) '}');
        try {
            return producer.send(new ProducerRecord<>(topic, event.orderKey(), message.array()));
        } catch (InterruptException e) {
            throw (InterruptedException) new InterruptedException().initCause(e);
        }
    }

    private static Verdict verdict(Future<RecordMetadata> result) throws Unavailable, InterruptedException {
        try {
            result.get();
            return Verdict.ACCEPTED;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RetriableException cause) {
                throw new Unavailable("No answer from Kafka (" + cause.getMessage() + ")", Duration.ZERO, e);
            }
            return Verdict.refused("Kafka refused it: " + e.getCause());
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
