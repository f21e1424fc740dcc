package io.tallyline.launcher.client;

import io.tallyline.launcher.CommandError;

/** The server answered a request with an error. */
public final class Refused extends CommandError {
    public Refused(String problem) {
        super(problem);
    }
}
