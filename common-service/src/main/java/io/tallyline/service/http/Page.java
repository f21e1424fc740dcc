package io.tallyline.service.http;

import io.tallyline.events.InvalidField;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The {@code cursor} and {@code limit} of a listing that runs from the highest id down. */
public record Page(long before, int limit) {
    private static final int MOST = 500;

    public static Page of(@Nullable Long cursor, @Nullable Integer limit) {
        return new Page(cursor == null ? Long.MAX_VALUE : cursor, limit == null ? 50 : checkLimit(limit, MOST));
    }

    public static int checkLimit(int limit, int most) {
        if (limit < 1 || limit > most) {
            throw new InvalidField("limit", "must be from 1 to " + most);
        }
        return limit;
    }

    /** The cursor of the next page, if there may be one. */
    public <T> @Nullable Long next(List<T> items, ToLongFunction<T> id) {
        return items.size() < limit ? null : id.applyAsLong(items.getLast());
    }
}
