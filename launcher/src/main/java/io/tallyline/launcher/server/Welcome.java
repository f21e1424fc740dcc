package io.tallyline.launcher.server;

import io.tallyline.launcher.DataLayout;
import io.tallyline.launcher.ShellWords;
import java.nio.file.Path;

/** What {@code up} prints when it is ready. The key itself is left out, since this output often goes to a log. */
final class Welcome {
    private Welcome() {}

    static String text(String url, DataLayout data, Path settings, boolean keyInSettings) {
        String variable = DataLayout.ADMIN_KEY_VARIABLE;
        boolean keyGiven =
                keyInSettings || !System.getenv().getOrDefault(variable, "").isBlank();
        String place = keyInSettings
                ? "admin-key in the settings; put it in " + variable + " for the lines below and for other commands"
                : keyGiven ? "the variable " + variable : data.adminKey().toString();
        String key = keyGiven ? "$" + variable : "$(cat " + ShellWords.quote(place) + ")";
        return """

                Tallyline is ready at %1$s

                  Admin key  %2$s
                  Settings   %3$s

                Try it from another terminal:

                  auth="Authorization: Bearer %4$s"
                  curl -H "$auth" %1$s/v1/visits -H 'Content-Type: application/json' -d '{"url": "example.com/hello"}'
                  sleep 1
                  curl -H "$auth" '%1$s/v1/counts?url=example.com/hello'
                  curl -H "$auth" %1$s/v1/ledger/visits

                Ctrl-C stops everything.
                """.formatted(url, place, settings, key);
    }
}
