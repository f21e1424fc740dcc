package io.tallyline.launcher.push;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Refused;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.Unreachable;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The steps of {@code tallyline push}. Each calls the API and says what happened. */
final class RemoteCampaign {
    private static final Duration LARGE_AUDIENCE = Duration.ofHours(2);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final ApiClient api;
    private final String id;
    private final String path;

    RemoteCampaign(ApiClient api, String id) {
        this.api = api;
        this.id = id;
        this.path = "/v1/campaigns/" + ApiClient.escape(id);
    }

    JsonNode state() {
        return api.get(path).orFail();
    }

    void describe(Map<String, Object> plan) {
        api.put(path, plan).orFail();
    }

    void upload(Path file, @Nullable String column, boolean header) throws IOException {
        System.out.printf("Uploading %s (%,d bytes)%n", file, Files.size(file));
        String query = "?header=" + header + (column == null ? "" : "&column=" + ApiClient.escape(column));
        Reply reply = api.send(api.request(path + "/audience" + query)
                .timeout(LARGE_AUDIENCE)
                .header("Content-Type", "text/csv")
                .POST(BodyPublishers.ofFile(file)));
        if (!reply.succeeded()) {
            throw new Refused(reply.problem().replace("?column=", "--column=").replace("?header=false", "--no-header"));
        }
        long without = reply.json().path("rowsWithoutId").asLong(0);
        System.out.printf(
                "Read %,d ids%s%n",
                reply.json().path("accepted").asLong(), without == 0 ? "" : "; %,d rows have none".formatted(without));
    }

    boolean tryOn(String user) {
        JsonNode result = api.post(path + "/test", Map.of("userId", user)).orFail();
        String outcome = result.path("outcome").asString();
        System.out.println("Trial on " + user + ": " + outcome + reasonOf(result));
        return outcome.equals("sent");
    }

    long showReach(JsonNode state) {
        JsonNode reach = api.send(api.request(path + "/audience").timeout(LARGE_AUDIENCE))
                .orFail();
        System.out.println("Title: " + state.path("title").asString());
        System.out.println("Body:  " + state.path("body").asString());
        System.out.printf(
                "Audience: %,d users, of whom %,d are reachable, %,d opted out and %,d have no device%n",
                reach.path("size").asLong(),
                reach.path("reachable").asLong(),
                reach.path("optedOut").asLong(),
                reach.path("noDevice").asLong());
        return reach.path("reachable").asLong();
    }

    void send() {
        api.post(path + "/send").orFail();
    }

    /** Prints each change until the campaign needs no more watching, and gives it as it is then. */
    JsonNode follow() throws InterruptedException {
        String shown = "";
        while (true) {
            JsonNode state = stateUnlessAway();
            String line = state == null ? "Tallyline is away; the campaign goes on when it is back" : progress(state);
            if (!line.equals(shown)) {
                System.out.println(line);
                shown = line;
            }
            String status = state == null ? "" : state.path("status").asString();
            if (state != null && status.equals("scheduled") && state.hasNonNull("sendAt")) {
                System.out.println("It will be sent at " + state.path("sendAt").asString()
                        + ". To follow it then: tallyline push " + id);
                return state;
            }
            if (state != null && !status.equals("sending") && !status.equals("scheduled")) {
                System.out.println("Results: GET " + path + "/results");
                return state;
            }
            Thread.sleep(POLL);
        }
    }

    private @Nullable JsonNode stateUnlessAway() {
        try {
            return api.sendUnlessAway(api.request(path)).orFail();
        } catch (Unreachable e) {
            return null;
        }
    }

    private static String progress(JsonNode state) {
        return "%s%s: %,d sent, %,d failed, %,d skipped, %,d pending"
                .formatted(
                        state.path("status").asString(),
                        reasonOf(state),
                        state.path("sent").asLong(),
                        state.path("failed").asLong(),
                        state.path("skipped").asLong(),
                        state.path("pending").asLong());
    }

    private static String reasonOf(JsonNode result) {
        return result.hasNonNull("reason") ? " (" + result.path("reason").asString() + ")" : "";
    }
}
