package io.tallyline.launcher;

import java.util.Map;

/** Undoes, for a user's command, the locale that bin/tallyline sets for the JVM's sake. */
public final class CallersLocale {
    private CallersLocale() {}

    public static void restore(Map<String, String> environment) {
        String callers = environment.remove("TALLYLINE_CALLER_LC_ALL");
        if (callers != null) {
            environment.compute("LC_ALL", (_, _) -> callers.isEmpty() ? null : callers);
        }
    }
}
