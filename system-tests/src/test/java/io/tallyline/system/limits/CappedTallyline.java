package io.tallyline.system.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.Reply;
import io.tallyline.system.TallylineProcess;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** {@code tallyline up} with well under half its usual heap, which ends if that runs out, and requests with a deadline. */
final class CappedTallyline implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(20);

    /** Unlike JAVA_TOOL_OPTIONS, this variable overrides the command line. */
    final TallylineProcess process = TallylineProcess.start(
            "sites: [{host: public.example, public: true}]",
            Map.of("_JAVA_OPTIONS", "-Xmx384m -XX:+ExitOnOutOfMemoryError"));

    Reply get(String path) {
        return process.api().send(process.api().request(path).timeout(DEADLINE));
    }

    /** @param body text as it is, or any value as JSON */
    Reply post(String path, Object body) {
        return send("POST", path, "application/json", body);
    }

    Reply send(String method, String path, String type, Object body) {
        String text = body instanceof String plain ? plain : JsonMapper.shared().writeValueAsString(body);
        return process.api().send(request(path, type).method(method, BodyPublishers.ofString(text)));
    }

    HttpRequest.Builder request(String path, String type) {
        return process.api().request(path).timeout(DEADLINE).header("Content-Type", type);
    }

    /** Whatever was accepted has also been applied: a limit that only the first hop can bear is no limit. */
    void assertHealthy() {
        assertThat(process.process().isAlive()).as(process::output).isTrue();
        assertThat(get("/health").orFail().path("status").asString()).isEqualTo("up");
        for (String stream : List.of("visits", "jobs", "alerts", "push")) {
            assertThat(process.awaitSettled(stream).outcome("dead"))
                    .as(process::output)
                    .isZero();
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
