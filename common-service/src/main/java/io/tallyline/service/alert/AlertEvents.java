package io.tallyline.service.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import io.tallyline.events.Alert;
import io.tallyline.service.Excerpt;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Slots;
import io.tallyline.service.log.Stream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Puts alert events into a batch of the alerts stream. Over-long text is shortened, since a refusal would lose an alert. */
public final class AlertEvents {
    public static final int MAX_MESSAGE_LENGTH = 10_000;
    public static final int MAX_TARGET_LENGTH = 500;

    private static final int HASH_LENGTH = 16;

    private AlertEvents() {}

    public static void add(Batch batch, Alert alert) {
        String target = target(alert.target());
        String message = message(alert.message());
        add(
                batch,
                alert.status() == Alert.Status.OK
                        ? new AlertEvent.Recovered(alert.type(), target, message, alert.id())
                        : new AlertEvent.Failed(alert.type(), target, message, alert.severity(), alert.id()));
    }

    /** Tallyline's own note about a monitor's settings is nothing that it accepted, so the ledger leaves it out. */
    public static void add(Batch batch, AlertEvent event) {
        int counted = event instanceof AlertEvent.MonitorChanged ? 0 : 1;
        batch.add(Slots.of(event.type()), counted, AlertCodec.INSTANCE, event);
    }

    public static Batch batchOf(AlertEvent event) {
        Batch batch = new Batch(Stream.ALERTS);
        add(batch, event);
        return batch;
    }

    public static String message(@Nullable String text) {
        return text == null ? "" : Excerpt.ends(text, MAX_MESSAGE_LENGTH);
    }

    /** A shortened target ends in a hash of the whole, so two that differ only near their ends stay two. */
    public static String target(@Nullable String text) {
        if (text == null || text.length() <= MAX_TARGET_LENGTH) {
            return text == null ? "" : text;
        }
        long hash = Hashing.xxh3_64().hashBytesToLong(text.getBytes(UTF_8));
        return Excerpt.start(text, MAX_TARGET_LENGTH - HASH_LENGTH)
                + HexFormat.of().toHexDigits(hash);
    }
}
