package io.tallyline.launcher.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Unreachable;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Sends a file's lines in order, one request at a time, each until it is acknowledged. That is what lets the server
 * recognise a repeat by its line number alone.
 */
record Upload(ApiClient api, String route, boolean patient, Summary summary) {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final int TRIES = 60;

    /** So that a wrong address, key or date is reported at once, and not retried. */
    void checkOptions() {
        api.send(post(route, new byte[0])).orFail();
    }

    void send(String name, LogLines log) throws InterruptedException {
        long firstLine = 1;
        String source = "";
        try {
            for (List<String> lines = log.next(); !lines.isEmpty(); lines = log.next()) {
                byte[] body = String.join("\n", lines).getBytes(ISO_8859_1);
                JsonNode report = deliver(route + source + "&firstLine=" + firstLine, body);
                source = report.path("source").isString()
                        ? "&source=" + report.path("source").asString()
                        : "";
                firstLine += lines.size();
                summary.add(name, lines.size(), report);
            }
        } catch (IOException e) {
            throw new CommandError(name + " cannot be read past line " + (firstLine - 1) + ": " + e.getMessage(), e);
        }
    }

    private JsonNode deliver(String path, byte[] body) throws InterruptedException {
        for (long tries = 1; ; tries++) {
            String trouble;
            try {
                return api.sendUnlessAway(post(path, body)).orFail();
            } catch (Unreachable e) {
                trouble = String.valueOf(e.getMessage());
            }
            if (tries == TRIES && !patient) {
                throw new CommandError(trouble + " Run the same command again later; nothing will be counted twice.");
            }
            if (tries == 1) {
                summary.note(trouble + " Trying again.");
            }
            Thread.sleep(PAUSE);
        }
    }

    private HttpRequest.Builder post(String path, byte[] body) {
        return api.request(path).header("Content-Type", "text/plain").POST(BodyPublishers.ofByteArray(body));
    }
}
