package io.tallyline.service.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class AppenderTest {
    private static final String FULL = "faster than the log takes them";

    @Test
    void fortyMibWaitForABrokerThatIsSilentAndMoreIsRefusedAtOnce() throws IOException {
        Batch mebibyte = new Batch(Stream.VISITS).add(Entry.Kind.EVENT, 0, 1, new byte[(1 << 20) - 1024]);
        try (var silent = new ServerSocket(0, 0, InetAddress.ofLiteral(Ports.LOOPBACK));
                var appender = new Appender(
                        Stream.VISITS,
                        "visits",
                        new KafkaProducer<>(
                                Map.of("bootstrap.servers", Ports.LOOPBACK + ":" + silent.getLocalPort()),
                                new ByteArraySerializer(),
                                new ByteArraySerializer()),
                        new SimpleMeterRegistry())) {
            List<CompletableFuture<Void>> waiting = IntStream.range(0, 40)
                    .mapToObj(_ -> appender.append(mebibyte))
                    .toList();

            assertThat(appender.append(mebibyte).exceptionNow()).hasMessageContaining(FULL);
            assertThat(waiting).noneMatch(CompletableFuture::isDone);

            await().atMost(Duration.ofMinutes(1)).until(() -> {
                appender.sweep();
                return waiting.stream().allMatch(CompletableFuture::isDone);
            });
            assertThat(waiting)
                    .allSatisfy(append ->
                            assertThat(append.exceptionNow()).hasMessageContaining("may or may not be in it"));
            assertThat(appender.append(mebibyte)).isNotDone();
        }
    }
}
