package io.tallyline.notifier.alert.store;

import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;

/** A record as a version byte and its JSON, for rows that are written once and rarely read. */
final class StoredJson {
    private static final int VERSION = 1;

    private StoredJson() {}

    static byte[] write(Object value) {
        return new WireOut().tag(VERSION).json(value).toBytes();
    }

    static <T> T read(byte[] bytes, Class<T> type) {
        return new WireIn(bytes).version(VERSION, type.getSimpleName()).json(type);
    }
}
