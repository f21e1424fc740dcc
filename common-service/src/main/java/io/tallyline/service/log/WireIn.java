package io.tallyline.service.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.EventJson;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WireOut} wrote. Reading past the end throws, whatever a damaged length claims. */
public final class WireIn {
    private final byte[] bytes;
    private final int end;
    private int at;

    public WireIn(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public WireIn(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.at = from;
        this.end = end;
    }

    /** Lets a later release append fields that older data lacks. */
    public boolean hasMore() {
        return at < end;
    }

    public int tag() {
        return bytes[skip(1)] & 0xFF;
    }

    /** Reads the byte with which stored data starts. */
    public WireIn version(int known, String what) {
        int version = tag();
        if (version != known) {
            throw new IllegalStateException("a later release stored this " + what + ", in format " + version);
        }
        return this;
    }

    public boolean flag() {
        return tag() != 0;
    }

    public long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[skip(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int integer() {
        return Math.toIntExact(number());
    }

    public long fixed() {
        return (long) WireOut.LONG.get(bytes, skip(8));
    }

    public String string() {
        return string(integer());
    }

    public @Nullable String optionalString() {
        int length = integer() - 1;
        return length < 0 ? null : string(length);
    }

    public byte[] bytes() {
        return raw(integer());
    }

    public byte @Nullable [] optionalBytes() {
        int length = integer() - 1;
        return length < 0 ? null : raw(length);
    }

    public <T> T json(Class<T> type) {
        int length = integer();
        return EventJson.MAPPER.readValue(bytes, skip(length), length, type);
    }

    public byte[] raw(int length) {
        int from = skip(length);
        return Arrays.copyOfRange(bytes, from, from + length);
    }

    /** Passes over bytes, and returns where they start. */
    public int skip(int length) {
        int from = Objects.checkFromIndexSize(at, length, end);
        at += length;
        return from;
    }

    private String string(int length) {
        return new String(bytes, skip(length), length, UTF_8);
    }
}
