package io.tallyline.notifier.alert.store;

import static io.tallyline.processing.sql.Rows.text;

import io.tallyline.notifier.alert.rules.TypeRows;
import io.tallyline.notifier.alert.rules.TypeState;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.config.NamePattern;
import io.tallyline.service.log.Stream;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads of the stored alerts by anyone but their owner. A state from here lacks the targets that were not asked for. */
@Component
public final class AlertQueries {
    private static final int TYPES_AT_ONCE = 2_000;

    private static final String PAGE = """
            (SELECT type, CAST('' AS BINARY) AS target, state AS head, NULL AS own FROM alerts_type
              WHERE type > :afterType AND type LIKE :types AND untargeted_failing IN (:failing)
              ORDER BY type LIMIT :most)
            UNION ALL
            (SELECT t.type, t.target, h.state, t.state FROM alerts_target t STRAIGHT_JOIN alerts_type h ON h.type = t.type
              WHERE (t.type > :afterType OR (t.type = :afterType AND t.target > :afterTarget))
                AND t.type LIKE :types AND t.failing IN (:failing)
              ORDER BY t.type, t.target LIMIT :most)
            ORDER BY type, target LIMIT :most""";

    private final Database database;

    /** @param target empty for the alert that has none */
    public record Name(String type, String target) {
        public static final Name BEFORE_ALL = new Name("", "");
    }

    public record Found(Name name, TypeState state) {}

    AlertQueries(Stores stores) {
        this.database = stores.of(Stream.ALERTS).database();
    }

    /** @param failing null for both states */
    public List<Found> page(NamePattern types, @Nullable Boolean failing, Name after, int most) {
        return database.sql()
                .sql(PAGE)
                .param("afterType", after.type())
                .param("afterTarget", after.target())
                .param("types", like(types))
                .param("failing", failing == null ? List.of(true, false) : List.of(failing))
                .param("most", most)
                .query((row, _) -> {
                    Name name = new Name(text(row, 1), text(row, 2));
                    TypeState head = TypeRows.readHead(name.type(), row.getBytes(3));
                    byte[] own = row.getBytes(4);
                    return new Found(name, own == null ? head : TypeRows.withTarget(head, name.target(), own));
                })
                .list();
    }

    /**
     * @param target null to ask whether any is
     * @return empty if there is no such alert
     */
    public Optional<Boolean> isFailing(String type, @Nullable String target) {
        var query = target == null || target.isEmpty()
                ? database.sql()
                        .sql("SELECT " + (target == null ? "any" : "untargeted")
                                + "_failing FROM alerts_type WHERE type = ?")
                        .param(type)
                : database.sql()
                        .sql("SELECT failing FROM alerts_target WHERE type = ? AND target = ?")
                        .params(type, target);
        return query.query(Boolean.class).optional();
    }

    public Set<String> failingTypes(List<NamePattern> patterns) {
        if (patterns.isEmpty()) {
            return Set.of();
        }
        String matches = String.join(" OR ", Collections.nCopies(patterns.size(), "type LIKE ?"));
        return database.sql()
                .sql("SELECT type FROM alerts_type WHERE any_failing AND (" + matches + ")")
                .params(patterns.stream().map(AlertQueries::like).toList())
                .query((row, _) -> text(row, 1))
                .set();
    }

    public Map<String, TypeState> monitored() {
        Map<String, TypeState> states = new HashMap<>();
        heads("monitored").forEach(state -> states.put(state.type(), state));
        return states;
    }

    public Optional<TypeState> head(String type) {
        return heads("type = ?", type).stream().findAny();
    }

    public void forEachType(Consumer<TypeState> visitor) {
        List<TypeState> some;
        String after = "";
        do {
            some = heads("type > ? ORDER BY type LIMIT " + TYPES_AT_ONCE, after);
            some.forEach(visitor);
            after = some.isEmpty() ? after : some.getLast().type();
        } while (some.size() == TYPES_AT_ONCE);
    }

    private List<TypeState> heads(String condition, Object... values) {
        return database.sql()
                .sql("SELECT type, state FROM alerts_type WHERE " + condition)
                .params(values)
                .query((row, _) -> TypeRows.readHead(text(row, 1), row.getBytes(2)))
                .list();
    }

    private static String like(NamePattern pattern) {
        return pattern.text().replaceAll("[\\\\%_]", "\\\\$0").replace('*', '%');
    }
}
