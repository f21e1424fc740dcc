package io.tallyline.bench.push;

import io.tallyline.bench.Rig;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;

/** The steps of a campaign, each checked. */
final class Campaigns {
    static final Duration PATIENCE = Duration.ofHours(1);
    private static final Duration POLL = Duration.ofMillis(100);

    private Campaigns() {}

    static void create(Server server, String path, String provider) {
        server.api()
                .put(
                        path,
                        Map.of(
                                "title",
                                Sample.TITLE,
                                "body",
                                Sample.BODY,
                                "data",
                                Map.of("url", Sample.URL),
                                "provider",
                                provider))
                .orFail();
    }

    /** Returns the number sent. */
    static long send(Server server, String path, int users) throws InterruptedException {
        JsonNode state = server.api().post(path + "/send").orFail();
        while (state.path("status").asString().equals("sending")) {
            Thread.sleep(POLL);
            state = server.api().get(path).orFail();
        }
        Rig.check("the number sent in " + state, state.path("sent").asLong(), users);
        server.settle("push");
        return users;
    }

    /** Returns the rows per second. */
    static double upload(ApiClient api, String path, Path csv, int rows) throws IOException {
        long started = System.nanoTime();
        JsonNode reply = api.send(api.request(path)
                        .timeout(PATIENCE)
                        .header("Content-Type", "text/csv")
                        .POST(BodyPublishers.ofFile(csv)))
                .orFail();
        Rig.check("the number of rows taken", reply.path("accepted").asLong(), rows);
        return Rig.rate(rows, started);
    }

    static Path write(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            out.write(header);
            for (int i = 0; i < rows; i++) {
                out.write("\n" + row.apply(i));
            }
        }
        return file;
    }
}
