package io.tallyline.service.http;

import io.netty.buffer.ByteBuf;
import io.tallyline.service.Limits;
import io.tallyline.service.Refusal;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Gathers one request's body, within its own limit and within a budget that all requests share. */
final class BodyCollector {
    private static final long BUDGET_BYTES = 96 << 20;
    private static final byte[] NONE = {};

    private final AtomicLong held;
    private byte[] bytes = NONE;
    private int size;

    BodyCollector(AtomicLong held) {
        this.held = held;
    }

    static void checkLength(long length) {
        if (length > Limits.BODY_BYTES) {
            throw Refusal.tooLarge(Problems.BODY_TOO_LARGE);
        }
    }

    void add(ByteBuf chunk) {
        int length = chunk.readableBytes();
        checkLength((long) size + length);
        if (size + length > bytes.length) {
            int before = bytes.length;
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * before, size + length, Limits.BODY_BYTES));
            if (held.addAndGet(bytes.length - before) > BUDGET_BYTES) {
                throw Refusal.unavailable("Too many large requests are arriving at once. Try again shortly.");
            }
        }
        chunk.getBytes(chunk.readerIndex(), bytes, size, length);
        size += length;
    }

    int size() {
        return size;
    }

    /** Gives the body and returns its share of the budget. A second call gives nothing. */
    byte[] take() {
        byte[] body = size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        held.addAndGet(-bytes.length);
        bytes = NONE;
        size = 0;
        return body;
    }
}
