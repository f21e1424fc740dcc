package io.tallyline.launcher.wrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** The ping routes, over HttpURLConnection, which loads in a fraction of the time that the API client does. */
record PingClient(URI server, String key) {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final Duration LATE = Duration.ofMinutes(1);

    /** Gives the HTTP status. */
    int started(String type, UUID run) throws IOException {
        return post(type, "start?rid=" + run, "");
    }

    int finished(FinishedRun run) throws IOException {
        String note = run.end().plus(LATE).isBefore(Instant.now())
                ? "\n(Reported late: the run ended at " + run.end().truncatedTo(ChronoUnit.SECONDS) + ".)"
                : "";
        String signal = run.status() + "?rid=" + run.id() + "&duration="
                + run.duration().toMillis() + "ms";
        return post(run.type(), signal, run.output() + note);
    }

    private int post(String type, String signal, String body) throws IOException {
        URI address = URI.create(server + "/ping/-/" + segment(type) + "/" + signal);
        var connection = (HttpURLConnection) address.toURL().openConnection();
        try {
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Content-Type", "text/plain; charset=utf-8");
            connection.setRequestProperty("Authorization", "Bearer " + key);
            connection.setDoOutput(true);
            try (var request = connection.getOutputStream()) {
                request.write(body.getBytes(UTF_8));
            }
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    private static String segment(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
