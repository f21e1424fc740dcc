package io.tallyline.ingest.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.InvalidField;
import io.tallyline.ingest.EventKind;
import io.tallyline.service.Addresses;
import io.tallyline.service.Causes;
import io.tallyline.service.Limits;
import io.tallyline.service.Spelling;
import io.tallyline.service.json.RequestJson;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Turns the messages of the intake topic and queue into log entries. One that cannot be taken is set aside. */
@Component
public final class Intake {
    private static final int KEPT_BYTES = 1 << 20;
    private static final int FULL_BYTES = 2 << 20;
    private static final Pattern KIND = Pattern.compile("\"kind\"\\s*:\\s*\"([a-z-]{1,20})\"");

    private final Map<String, EventKind<?>> kinds = new HashMap<>();
    private final EventLog log;

    record Message(@Nullable String kind, @Nullable JsonNode data) {}

    Intake(ObjectProvider<EventKind<?>> kinds, EventLog log) {
        kinds.forEach(kind -> this.kinds.put(kind.name(), kind));
        this.log = log;
    }

    public Load newLoad() {
        return new Load();
    }

    /** Messages that are appended together. Not thread-safe. */
    public final class Load {
        private final Map<Stream, Batch> batches = new HashMap<>();

        private Load() {}

        /** @param source an ordered source as {@link Batch#from} takes it, or 0 for none */
        public void add(byte[] message, long source, long place) {
            try {
                if (message.length > Limits.BODY_BYTES) {
                    throw new InvalidField("", "the message is larger than the limit of 8 MiB");
                }
                Message envelope = RequestJson.read(message, Message.class);
                EventKind<?> kind = kindOf(envelope);
                add(kind, envelope.data(), batch(kind.stream()).from(source, place));
            } catch (RuntimeException e) {
                setAside(
                        message,
                        e instanceof InvalidField ? String.valueOf(e.getMessage()) : Causes.describe(e),
                        source,
                        place);
            }
        }

        private static <T> void add(EventKind<T> kind, @Nullable JsonNode data, Batch batch) {
            if (data == null || !data.isObject()) {
                throw new InvalidField("data", "must be a JSON object");
            }
            try {
                kind.add(RequestJson.read(data, kind.type()), batch);
            } catch (InvalidField e) {
                throw e.within("data");
            }
        }

        /** Goes to the stream of the kind that the message seems to name, or else to visits. */
        private void setAside(byte[] message, String reason, long source, long place) {
            String text = new String(message, 0, Math.min(message.length, KEPT_BYTES), UTF_8);
            Matcher named = KIND.matcher(text);
            Stream stream = named.find() && kinds.get(named.group(1)) instanceof EventKind<?> kind
                    ? kind.stream()
                    : Stream.VISITS;
            UnaryOperator<String> shown = stream == Stream.VISITS ? Addresses::mask : UnaryOperator.identity();
            batch(stream).from(source, place).addUnreadable(shown.apply(reason), shown.apply(text));
        }

        public boolean isFull() {
            return batches.values().stream().anyMatch(batch -> batch.bytes() >= FULL_BYTES);
        }

        /** Completes when everything is on disk. After a failure it may be called again. */
        public CompletableFuture<Void> append() {
            return CompletableFuture.allOf(
                    batches.values().stream().map(log::append).toArray(CompletableFuture<?>[]::new));
        }

        private Batch batch(Stream stream) {
            return batches.computeIfAbsent(stream, Batch::new);
        }
    }

    private EventKind<?> kindOf(Message message) {
        EventKind<?> kind = kinds.get(message.kind());
        if (kind == null) {
            throw new InvalidField(
                    "kind",
                    (message.kind() == null ? "is required; " : "unknown value; ")
                            + Spelling.suggest(String.valueOf(message.kind()), kinds.keySet()));
        }
        return kind;
    }
}
