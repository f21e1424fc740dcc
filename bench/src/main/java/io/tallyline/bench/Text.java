package io.tallyline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** A request body that is put together from pieces which were encoded beforehand. */
public final class Text {
    private byte[] bytes = new byte[1 << 16];
    private int size;

    public Text add(byte[] piece) {
        if (size + piece.length > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + piece.length));
        }
        System.arraycopy(piece, 0, bytes, size, piece.length);
        size += piece.length;
        return this;
    }

    public Text add(String piece) {
        return add(piece.getBytes(UTF_8));
    }

    /** Adds a JSON array of so many items. */
    public Text array(int count, IntConsumer item) {
        for (int i = 0; i < count; i++) {
            add(i == 0 ? "[" : ",");
            item.accept(i);
        }
        return add("]");
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    byte[] buffer() {
        return bytes;
    }
}
