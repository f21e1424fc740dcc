package io.tallyline.service;

import java.time.Duration;

/** The limits that every route shares. */
public final class Limits {
    public static final int BODY_BYTES = 8 << 20;
    public static final int EVENTS_PER_REQUEST = 10_000;
    public static final int JSON_DEPTH = 64;

    /** How long events may wait for the log. It leaves room under the promised 4 s for noticing and replying. */
    public static final Duration ACKNOWLEDGEMENT = Duration.ofMillis(3_600);

    private Limits() {}
}
