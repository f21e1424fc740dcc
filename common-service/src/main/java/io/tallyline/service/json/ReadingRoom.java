package io.tallyline.service.json;

import io.tallyline.service.Limits;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Lets in only so much JSON at a time. A body of tiny values takes thirty times its size while it is read, so a few
 * large ones side by side would fill the heap. The work must be computation alone, since event loops wait for it, and
 * must not enter again.
 */
final class ReadingRoom {
    private static final int SMALL_BYTES = 128 << 10;
    private static final Semaphore BYTES = new Semaphore(Limits.BODY_BYTES, true);

    private ReadingRoom() {}

    static <T> T enter(int bytes, Supplier<T> work) {
        if (bytes <= SMALL_BYTES) {
            return work.get();
        }
        int share = Math.min(bytes, Limits.BODY_BYTES);
        BYTES.acquireUninterruptibly(share);
        try {
            return work.get();
        } finally {
            BYTES.release(share);
        }
    }
}
