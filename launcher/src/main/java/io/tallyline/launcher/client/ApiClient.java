package io.tallyline.launcher.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.launcher.CommandError;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Tallyline's public API. It is safe for many threads, and throws {@link Unreachable} when no answer comes. */
public final class ApiClient {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    // Longer than any wait that a route may be asked for.
    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    private final URI url;
    private final @Nullable String key;

    public ApiClient(URI url, @Nullable String key) {
        this.url = url;
        this.key = key;
    }

    /** Makes any text safe as one path segment or query value. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public URI url() {
        return url;
    }

    /** The same server with another key, or with none. */
    public ApiClient withKey(@Nullable String otherKey) {
        return new ApiClient(url, otherKey);
    }

    public Reply get(String path) {
        return send(request(path));
    }

    public Reply post(String path) {
        return send(request(path).POST(BodyPublishers.noBody()));
    }

    /** @param body JSON text as a string or bytes, or any value to write as JSON */
    public Reply post(String path, Object body) {
        return sendJson("POST", path, body);
    }

    /** @param body as for {@link #post(String, Object)} */
    public Reply put(String path, Object body) {
        return sendJson("PUT", path, body);
    }

    public Reply delete(String path) {
        return send(request(path).DELETE());
    }

    /** The start of a request with other headers, another body or another timeout, for {@link #send}. */
    public HttpRequest.Builder request(String path) {
        var request = HttpRequest.newBuilder(URI.create(url + path)).timeout(TIMEOUT);
        return key == null ? request : request.header("Authorization", "Bearer " + key);
    }

    public Reply send(HttpRequest.Builder request) {
        try {
            var response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new Unreachable(url, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandError("Interrupted while waiting for " + url + ".", e);
        }
    }

    /** Like {@link #send}, and also throws {@link Unreachable} for an answer that says to try again. */
    public Reply sendUnlessAway(HttpRequest.Builder request) {
        Reply reply = send(request);
        if (reply.status() >= 500 || reply.status() == 429) {
            throw new Unreachable(reply);
        }
        return reply;
    }

    private Reply sendJson(String method, String path, Object body) {
        byte[] json = switch (body) {
            case byte[] bytes -> bytes;
            case String text -> text.getBytes(UTF_8);
            default -> JsonMapper.shared().writeValueAsBytes(body);
        };
        return send(request(path)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofByteArray(json)));
    }
}
