package io.tallyline.launcher.client;

import io.tallyline.launcher.CommandError;
import java.io.IOException;
import java.net.URI;

/** A request got no answer, or one that says to try again. It may or may not have taken effect. */
public final class Unreachable extends CommandError {
    Unreachable(Reply busy) {
        super(busy.problem());
    }

    Unreachable(URI server, IOException cause) {
        super(
                "No answer from " + server + (cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")")
                        + ". Is Tallyline running there?",
                cause);
    }
}
