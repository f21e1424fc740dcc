package io.tallyline.notifier.alert.store;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.notifier.alert.rules.Effect;
import io.tallyline.notifier.alert.rules.TypeRows;
import io.tallyline.notifier.alert.rules.TypeRows.Row;
import io.tallyline.notifier.alert.rules.TypeState;
import io.tallyline.processing.Stores;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.timers.StateStore;
import io.tallyline.service.log.Slots;
import io.tallyline.service.log.Stream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** The owner's reads and writes of the types' states, and of what their rules want done. */
@Component
public final class AlertStore implements StateStore<TypeState, Effect> {
    private static final int BYTES_PER_TYPE = 1_500;
    private static final int BYTES_PER_TARGET = 350;

    private static final String PUT_TYPE = """
            INSERT INTO alerts_type (type, slot, next_timer, any_failing, untargeted_failing, monitored, state)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE next_timer = VALUES(next_timer),
              any_failing = VALUES(any_failing), untargeted_failing = VALUES(untargeted_failing),
              monitored = VALUES(monitored), state = VALUES(state)""";
    private static final String PUT_TARGET = """
            INSERT INTO alerts_target (type, target, failing, state) VALUES (?, ?, ?, ?)
            ON DUPLICATE KEY UPDATE failing = VALUES(failing), state = VALUES(state)""";

    private final Database database;
    private final NoticeTable notices;
    private final RunTable runs;
    private final UnobservedTable unobserved;

    AlertStore(Stores stores, NoticeTable notices, RunTable runs, UnobservedTable unobserved) {
        this.database = stores.of(Stream.ALERTS).database();
        this.notices = notices;
        this.runs = runs;
        this.unobserved = unobserved;
    }

    @Override
    public Map<String, TypeState> load(Collection<String> types) {
        Map<String, TypeState> states = new HashMap<>();
        database.queryIn("SELECT type, state FROM alerts_type WHERE type IN (?...)", types, row -> {
            states.put(text(row, 1), TypeRows.readHead(text(row, 1), row.getBytes(2)));
        });
        database.queryIn("SELECT type, target, state FROM alerts_target WHERE type IN (?...)", states.keySet(), row -> {
            TypeState state = Objects.requireNonNull(states.get(text(row, 1)));
            states.put(state.type(), TypeRows.withTarget(state, text(row, 2), row.getBytes(3)));
        });
        return states;
    }

    @Override
    public void store(Partition partition, List<Change<TypeState>> changes, List<Effect> effects) {
        List<Object[]> heads = new ArrayList<>(changes.size());
        List<Object[]> targets = new ArrayList<>();
        for (Change<TypeState> change : changes) {
            TypeState state = Objects.requireNonNull(change.after());
            String type = change.key();
            List<Row> rows = TypeRows.changed(change.before(), state);
            Row head = rows.getFirst();
            heads.add(new Object[] {
                type,
                Slots.of(type),
                change.nextTimer(),
                state.failing(),
                head.failing(),
                state.monitored(),
                head.bytes()
            });
            for (Row row : rows.subList(1, rows.size())) {
                targets.add(new Object[] {type, row.target(), row.failing(), row.bytes()});
            }
            database.updateIn(
                    "DELETE FROM alerts_target WHERE type = ? AND target IN (?...)",
                    TypeRows.removed(change.before(), state),
                    type);
        }
        database.batch(PUT_TYPE, heads, row -> row);
        database.batch(PUT_TARGET, targets, row -> row);
        runs.add(only(Effect.Run.class, effects));
        unobserved.add(only(Effect.Unobserved.class, effects));
        notices.send(only(Effect.Send.class, effects));
    }

    @Override
    public List<Timer> timers(Partition partition, long from, long until, int limit) {
        return database.sql()
                .sql("SELECT next_timer, type FROM alerts_type WHERE next_timer >= ? AND next_timer < ? AND "
                        + partition.ownsSql("slot") + " ORDER BY next_timer, type LIMIT ?")
                .params(from, until, limit)
                .query((row, _) -> new Timer(row.getLong(1), text(row, 2)))
                .list();
    }

    @Override
    public int weight(TypeState state) {
        return BYTES_PER_TYPE + BYTES_PER_TARGET * state.targetCount() + state.mostBytesOfWholeMessages();
    }

    private static <T> List<T> only(Class<T> kind, List<Effect> effects) {
        return effects.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
