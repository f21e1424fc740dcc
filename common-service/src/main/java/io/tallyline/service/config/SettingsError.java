package io.tallyline.service.config;

/** A configuration that cannot be used. The message is one line, and never holds a secret. */
public final class SettingsError extends RuntimeException {
    public SettingsError(String message) {
        super(message);
    }
}
