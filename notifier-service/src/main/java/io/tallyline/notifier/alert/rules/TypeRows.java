package io.tallyline.notifier.alert.rules;

import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type's state as rows: a head, which has the empty target, and one for each named target. The head also holds the
 * alert that has no target, so a checkpoint writes one row for a plain type, and of a large one only what changed.
 */
public final class TypeRows {
    private static final int VERSION = 1;

    public record Row(String target, boolean failing, byte[] bytes) {}

    private TypeRows() {}

    /** The rows to write, head first. */
    public static List<Row> changed(@Nullable TypeState before, TypeState after) {
        List<Row> rows = new ArrayList<>();
        WireOut head = new WireOut(256).tag(VERSION);
        StateCodec.writeHead(after, head);
        Target untargeted = after.targets.get("");
        rows.add(new Row("", untargeted != null && untargeted.failing, head.toBytes()));
        for (Target target : after.targets.notIn(before == null ? Targets.NONE : before.targets)) {
            if (!target.name.isEmpty()) {
                WireOut out = new WireOut().tag(VERSION);
                StateCodec.writeTarget(target, out);
                rows.add(new Row(target.name, target.failing, out.toBytes()));
            }
        }
        return rows;
    }

    /** The targets whose rows are to go. */
    public static List<String> removed(@Nullable TypeState before, TypeState after) {
        return before == null ? List.of() : before.targets.goneFrom(after.targets);
    }

    /** A state without its named targets. It is enough for everything that is said of a type as a whole. */
    public static TypeState readHead(String type, byte[] bytes) {
        return StateCodec.readHead(type, open(bytes));
    }

    public static TypeState withTarget(TypeState state, String target, byte[] bytes) {
        TypeState grown = state.copy();
        grown.targets = state.targets.with(StateCodec.readTarget(target, open(bytes)));
        return grown;
    }

    private static WireIn open(byte[] bytes) {
        return new WireIn(bytes).version(VERSION, "alert");
    }
}
