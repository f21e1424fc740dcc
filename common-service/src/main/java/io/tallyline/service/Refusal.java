package io.tallyline.service;

import org.jspecify.annotations.Nullable;

/** A request that will not be served, as its RFC 9457 status and detail. */
public final class Refusal extends RuntimeException {
    private final int status;
    private final String detail;

    public Refusal(int status, String detail) {
        this(status, detail, null);
    }

    private Refusal(int status, String detail, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.status = status;
        this.detail = detail;
    }

    public static Refusal notFound(String detail) {
        return new Refusal(404, detail);
    }

    public static Refusal conflict(String detail) {
        return new Refusal(409, detail);
    }

    public static Refusal tooLarge(String detail) {
        return new Refusal(413, detail);
    }

    /** The reply carries {@code Retry-After}. */
    public static Refusal unavailable(String detail) {
        return new Refusal(503, detail);
    }

    public static Refusal unavailable(String detail, Throwable cause) {
        return new Refusal(503, detail, cause);
    }

    public static Refusal unacknowledged() {
        return unavailable(
                "The log did not acknowledge in time, so these events may or may not be in it. Resend them with the same ids.");
    }

    public int status() {
        return status;
    }

    public String detail() {
        return detail;
    }
}
