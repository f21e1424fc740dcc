package io.tallyline.processing;

import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.processing.ledger.Ledger;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.work.AlertOutbox;
import io.tallyline.processing.work.WorkTable;
import io.tallyline.service.Refusal;
import io.tallyline.service.log.KafkaClients;
import io.tallyline.service.log.Stream;
import io.tallyline.service.log.Topics;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Each stream's database, work table and ledger. A stream's tables are migrated when it is first asked for. */
@Component
public final class Stores implements AutoCloseable {
    private final Environment environment;
    private final Topics topics;
    private final KafkaClients kafka;
    private final Map<Stream, Store> opened = new ConcurrentHashMap<>();

    public record Store(
            Stream stream, Database database, WorkTable work, AlertOutbox alerts, Ledger ledger, CatchUp catchUp) {}

    Stores(Environment environment, Topics topics, KafkaClients kafka) {
        this.environment = environment;
        this.topics = topics;
        this.kafka = kafka;
    }

    public Store of(Stream stream) {
        return opened.computeIfAbsent(stream, _ -> {
            Database database = Database.open(stream, environment::getProperty);
            WorkTable work = new WorkTable(database);
            return new Store(
                    stream,
                    database,
                    work,
                    new AlertOutbox(work),
                    new Ledger(stream, database, topics, kafka),
                    new CatchUp(stream, database, topics));
        });
    }

    /** The stream that a route names; 404 unless this copy serves it. */
    public Store served(String label) {
        return all().stream()
                .filter(store -> store.stream().label().equals(label))
                .findAny()
                .orElseThrow(() -> Refusal.notFound("This copy serves the streams "
                        + String.join(
                                ", ",
                                all().stream()
                                        .map(store -> store.stream().label())
                                        .sorted()
                                        .toList()) + "."));
    }

    public Collection<Store> all() {
        return opened.values();
    }

    @Override
    public void close() {
        for (Store store : all()) {
            store.ledger().close();
            store.database().close();
        }
    }
}
