package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.Ports;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.Scratch;
import io.tallyline.system.TestTallyline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class ReplicasTest {
    @Test
    void topicsGetThreeReplicasThoughABrokerIsDown() throws Exception {
        Path folder = Scratch.folder();
        Path settings = Files.writeString(folder.resolve("tallyline.yaml"), "partitions: 2\n");
        try (Brokers brokers = new Brokers(folder)) {
            brokers.awaitWhole();
            brokers.nodes().getLast().stop();
            Map<String, String> environment = Map.of(
                    "TALLYLINE_SECRET", TestTallyline.SECRET, "SPRING_KAFKA_BOOTSTRAP_SERVERS", brokers.address());

            try (Cli _ = Cli.start(environment, "serve", "ingest", "--port=" + Ports.free(), "--config=" + settings)) {
                var visits = Patience.await("the topic")
                        .ignoreExceptions()
                        .until(() -> brokers.describe("tallyline.visits"), _ -> true);

                assertThat(visits.partitions())
                        .allMatch(partition -> partition.replicas().size() == 3);
            }
        }
    }
}
