package io.tallyline.service.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Events on their way to one stream. Those that share a partition are written in one record, in order, all or none.
 * Not thread-safe, and not to be changed once appended; it may be appended again after a failure.
 */
public final class Batch {
    private static final int ENTRIES_PER_ITEM_BITS = 12;

    private final Stream stream;
    private final WireOut out;
    private long events;
    private long source;
    private long sequence;

    public Batch(Stream stream) {
        this(stream, 128);
    }

    public Batch(Stream stream, int expectedBytes) {
        this.stream = stream;
        this.out = new WireOut(expectedBytes);
    }

    /** The id of an ordered source, from whatever names it for good. */
    public static long source(String name) {
        return Hashing.xxh3_64().hashBytesToLong(name.getBytes(UTF_8)) | 1;
    }

    /**
     * Says that what is added next is item {@code place} of an ordered source, so the owner drops it as a duplicate if
     * it has seen that place or a later one. This is exact only with one batch in flight per source, retried until it
     * is acknowledged.
     */
    public Batch from(long source, long place) {
        this.source = source;
        this.sequence = place << ENTRIES_PER_ITEM_BITS;
        return this;
    }

    /** @param key what the event changes; all events of one key reach the same owner, in order */
    public <E> Batch add(String key, Codec<E> codec, E event) {
        return add(Slots.of(key), 1, codec, event);
    }

    /** @param events how many events this is in the ledger */
    public <E> Batch add(int slot, int events, Codec<E> codec, E event) {
        int start = begin(Entry.Kind.EVENT, slot, events);
        try {
            codec.write(event, out);
        } catch (RuntimeException e) {
            out.resize(start);
            throw e;
        }
        return end(start, events);
    }

    /** Adds an entry whose payload is encoded already. */
    public Batch add(Entry.Kind kind, int slot, int events, byte[] payload) {
        int start = begin(kind, slot, events);
        out.raw(payload, 0, payload.length);
        return end(start, events);
    }

    /** Adds a message that could not be taken, which the owner sets aside. */
    public Batch addUnreadable(String reason, String message) {
        return add(
                Entry.Kind.UNREADABLE,
                0,
                1,
                new WireOut().string(reason).string(message).toBytes());
    }

    /** Names the item of an ordered source that is being added, the same each time it is delivered; null without one. */
    public @Nullable String origin() {
        return source == 0 ? null : source + ":" + (sequence >> ENTRIES_PER_ITEM_BITS);
    }

    public Stream stream() {
        return stream;
    }

    public long events() {
        return events;
    }

    public int bytes() {
        return out.size();
    }

    byte[] buffer() {
        return out.buffer();
    }

    private int begin(Entry.Kind kind, int slot, int events) {
        int start = out.size();
        out.tag(kind.code).tag(slot >>> 8).tag(slot);
        out.resize(start + Entry.ENTRY_HEAD);
        out.number(events).number(source);
        if (source != 0) {
            out.number(sequence++);
        }
        return start;
    }

    private Batch end(int start, int added) {
        WireOut.INT.set(out.buffer(), start + 3, out.size() - start - Entry.ENTRY_HEAD);
        events += added;
        return this;
    }
}
