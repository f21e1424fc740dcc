package io.tallyline.counter.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.counter.sheet.SheetRow;
import io.tallyline.counter.sheet.rules.SheetId;
import io.tallyline.processing.redis.Redis;
import io.tallyline.processing.redis.TextCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.redisson.api.RBatch;
import org.redisson.api.RScript;
import org.redisson.client.codec.Codec;
import org.springframework.core.io.ClassPathResource;

/**
 * The sheets that reads need most, in Redis: a hash per sheet, with a field per partition. Every method throws
 * {@link Redis.Away}.
 *
 * <p>Redis may come back with old data and no sign of it. So a hash is believed only for a few seconds after a reader
 * has checked it against MySQL, and a value's version holds off lower ones only for as long.
 */
final class RedisSheets {
    private static final Duration TRUSTED = Duration.ofSeconds(4);
    private static final Duration KEPT = Duration.ofDays(1);
    private static final String CHECKED = "checked";
    private static final int VERSION_DIGITS = 19;
    private static final int TIME_DIGITS = 15;
    private static final int ROWS_PER_PIPELINE = 500;

    /** One character for each byte, so that counts pass through unchanged. */
    private static final Codec BYTES = new TextCodec(ISO_8859_1);

    /** @param whole whether it was ever checked against MySQL, and so has every partition's field */
    record Copy(boolean whole, boolean trusted, List<byte[]> counts) {}

    private final Redis redis;
    private final Clock clock;
    private final String merge;

    RedisSheets(Redis redis, Clock clock) {
        this.redis = redis;
        this.clock = clock;
        try {
            this.merge = new ClassPathResource("merge.lua", RedisSheets.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Copy read(SheetId id) {
        return copyOf(redis.call(
                client -> client.<String, String>getMap(key(id), BYTES).readAllMap()));
    }

    void write(List<SheetRow> rows) {
        rows.stream()
                .gather(Gatherers.windowFixed(ROWS_PER_PIPELINE))
                .forEach(part -> redis.call(client -> {
                    RBatch batch = client.createBatch();
                    for (SheetRow row : part) {
                        var _ = batch.getScript(BYTES)
                                .evalAsync(
                                        key(row.id()),
                                        RScript.Mode.READ_WRITE,
                                        merge,
                                        RScript.ReturnType.LIST,
                                        List.of(key(row.id())),
                                        arguments(false, List.of(row)));
                    }
                    return batch.execute();
                }));
    }

    /** Takes all that MySQL has of a sheet, and returns that or whatever is newer. */
    Copy check(SheetId id, List<SheetRow> stored) {
        List<String> flat = redis.call(client -> client.getScript(BYTES)
                .<List<String>>eval(
                        key(id),
                        RScript.Mode.READ_WRITE,
                        merge,
                        RScript.ReturnType.LIST,
                        List.of(key(id)),
                        arguments(true, stored)));
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i < flat.size(); i += 2) {
            fields.put(flat.get(i), flat.get(i + 1));
        }
        return copyOf(fields);
    }

    private Object[] arguments(boolean whole, List<SheetRow> rows) {
        long now = clock.millis();
        List<String> arguments =
                new ArrayList<>(List.of("" + now, "" + TRUSTED.toMillis(), "" + KEPT.toMillis(), whole ? "1" : "0"));
        for (SheetRow row : rows) {
            arguments.add("" + row.writer());
            arguments.add(padded(row.version(), VERSION_DIGITS)
                    + padded(now, TIME_DIGITS)
                    + new String(row.counts(), ISO_8859_1));
        }
        return arguments.toArray();
    }

    private Copy copyOf(Map<String, String> fields) {
        long checked = Long.parseLong(fields.getOrDefault(CHECKED, "0"));
        return new Copy(
                checked != 0,
                Math.abs(clock.millis() - checked) <= TRUSTED.toMillis(),
                fields.entrySet().stream()
                        .filter(field -> !field.getKey().equals(CHECKED))
                        .map(field -> field.getValue()
                                .substring(VERSION_DIGITS + TIME_DIGITS)
                                .getBytes(ISO_8859_1))
                        .toList());
    }

    private String key(SheetId id) {
        return redis.key(
                "visits:" + Long.toHexString(id.site()) + ":" + id.grain().code() + id.period() + ":" + id.block());
    }

    private static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(digits - text.length()) + text;
    }
}
