package io.tallyline.notifier.push.store;

import java.nio.ByteBuffer;
import java.util.UUID;

/** Device ids in binary columns. */
final class Columns {
    private Columns() {}

    static UUID uuid(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }
}
