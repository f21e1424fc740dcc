package io.tallyline.ingest;

import io.tallyline.service.Loop;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Entry;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Writes into the log that events could be accepted, so that rules can tell an outage from a sender's silence. */
@Component
final class Pulse {
    private final EventLog log;

    Pulse(EventLog log) {
        this.log = log;
    }

    @Bean
    Loop pulseLoop() {
        return new Loop("pulse", Duration.ofSeconds(2), this::beat);
    }

    private void beat() {
        for (Stream stream : List.of(Stream.JOBS, Stream.ALERTS)) {
            Batch batch = new Batch(stream);
            for (int partition = log.partitions(stream) - 1; partition >= 0; partition--) {
                batch.add(Entry.Kind.PULSE, partition, 0, new byte[0]);
            }
            // A pulse that is lost says just what it should.
            var _ = log.append(batch);
        }
    }
}
