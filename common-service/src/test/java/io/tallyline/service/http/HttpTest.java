package io.tallyline.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.Application;
import io.tallyline.service.Limits;
import io.tallyline.service.access.Caller;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Open;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.json.RequestJson;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Hot routes and controllers keep the same rules. */
class HttpTest {
    @AutoClose
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    static final ConfigurableApplicationContext SERVICE = Application.start(
            SettingsFile.of(
                    "{secret: s, admin-key: root, keys: [{name: shop, key: sender, scopes: [send]}, {name: wall, key: reader, scopes: [read]}]}",
                    Map.of()),
            Map.of(
                    "server.port",
                    0,
                    "spring.kafka.bootstrap-servers",
                    SharedServers.get().kafkaAddress()));

    static final CompletableFuture<Reply> SLOW_REPLY = new CompletableFuture<>();

    record Note(String text) {}

    @RestController
    static class Routes {
        @Bean
        HotRoute hot() {
            return HotRoute.keyed(
                    "POST",
                    "/hot",
                    List.of(Scope.SEND),
                    request -> CompletableFuture.supplyAsync(
                            () -> Reply.json(200, RequestJson.read(request.body(), Note.class))));
        }

        @Bean
        HotRoute slow() {
            return HotRoute.keyed("POST", "/slow", List.of(Scope.SEND), _ -> {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
                return SLOW_REPLY;
            });
        }

        @Needs(Scope.SEND)
        @PostMapping("/plain")
        Note plain(@RequestBody Note note) {
            return note;
        }

        @Open
        @GetMapping("/open")
        Note open(Caller caller, @RequestParam Duration wait) {
            return new Note(caller.name() + " " + wait.toSeconds() + " "
                    + Thread.currentThread().isVirtual());
        }

        @Open
        @GetMapping("/cut-off")
        Note cutOff() {
            throw new CannotCreateTransactionException(
                    "no connection", new SQLException("link failure", new EOFException()));
        }

        @Open
        @GetMapping("/named/{name}/note")
        Note named(@PathVariable String name) {
            return new Note(name);
        }

        @Bean
        HotRoute unsendable() {
            return HotRoute.open(
                    "GET",
                    "/unsendable",
                    _ -> CompletableFuture.completedFuture(Reply.json(200, "").with("Note", "a\nb")));
        }

        @GetMapping("/forgotten")
        Note forgotten() {
            return new Note("leak");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/hot", "/plain"})
    void keysAndScopesAreChecked(String path) throws Exception {
        HttpResponse<String> none = post(path, null, "{}");
        assertThat(none.statusCode()).isEqualTo(401);
        assertThat(none.headers().firstValue("WWW-Authenticate")).contains("Bearer");
        assertThat(none.headers().firstValue("Content-Type")).contains("application/problem+json");
        assertThat(post(path, "wrong", "{}").statusCode()).isEqualTo(401);
        assertThat(post(path, "reader", "{}").body()).contains("\"status\":403", "lacks the scope send");
        assertThat(post(path, "sender", "{\"text\":\"글\"}").body()).isEqualTo("{\"text\":\"글\"}");
        assertThat(post(path, "root", "{}").statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/hot", "/plain"})
    void badBodiesNameTheFieldAndTheCause(String path) throws Exception {
        assertThat(post(path, "sender", "{\"txet\":1}").body())
                .contains("\"status\":400", "\"field\":\"txet\"", "did you mean \\\"text\\\"?");
        assertThat(post(path, "sender", "{\"text\"").body()).contains("\"status\":400", "not valid JSON");
        assertThat(post(path, "sender", "").body()).contains("\"status\":400", "the body is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/hot", "/plain"})
    void theBodyLimitIsExactWithAndWithoutALength(String path) throws Exception {
        String full = "{}" + " ".repeat(Limits.BODY_BYTES - 2);
        // More in all than the shared budget, which each must have given back.
        for (int i = 0; i < 8; i++) {
            assertThat(post(path, "sender", full).statusCode()).isEqualTo(200);
            assertThat(send(request(path, "sender")
                                    .POST(BodyPublishers.ofInputStream(
                                            () -> new ByteArrayInputStream((full + " ").getBytes(UTF_8)))))
                            .statusCode())
                    .isEqualTo(413);
        }
        assertThat(post(path, "sender", full + " ").body()).contains("\"status\":413", "8 MiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /open?wait=30s  |        | 200 | anonymous 30 true
            /open?wait=1m   | reader | 200 | wall 60 true
            /open?wait=1m   | wrong  | 401 | not known
            /open           |        | 400 | wait: is required
            /open?wait=soon |        | 400 | wait: must be a duration
            /named/a;b/note |        | 200 | "a;b"
            /unsendable     |        | 500 | Its log has the cause
            /forgotten      | root   | 403 | closed
            /nowhere        | root   | 404 | no such route
            /plain          | root   | 405 | GET
            /hot            | root   | 405 | GET
            /health         |        | 200 | "kafka":"up"
            /metrics        |        | 401 | needs a key
            /metrics        | reader | 200 | tallyline_appended_events_total
            """)
    void routesAreClosedUnlessTheySayOtherwise(String path, String key, int status, String text) throws Exception {
        HttpResponse<String> reply = send(request(path, key));
        assertThat(reply.body()).contains(text);
        assertThat(reply.statusCode()).isEqualTo(status);
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrderWhoeverServesThem() throws IOException {
        List<String> paths = List.of("/hot", "/plain", "/hot", "/hot", "/plain", "/plain", "/hot");
        StringBuilder requests = new StringBuilder();
        for (int i = 0; i < paths.size(); i++) {
            requests.append(
                    "POST %s HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer %s\r\nConnection: %s\r\nContent-Length: 12\r\n\r\n{\"text\":\"%d\"}"
                            .formatted(
                                    paths.get(i),
                                    i == 2 ? "wrong" : "sender",
                                    i == paths.size() - 1 ? "close" : "keep-alive",
                                    i));
        }
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                SERVICE.getEnvironment().getProperty("local.server.port", Integer.class))) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(requests.toString().getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .containsSubsequence("\"0\"", "\"1\"", "not known", "\"3\"", "\"4\"", "\"5\"", "\"6\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/hot", "/plain"})
    void aClientThatWaitsForLeaveGetsItOrItsRefusal(String path) throws Exception {
        assertThat(send(request(path, "sender").expectContinue(true).POST(BodyPublishers.ofString("{}")))
                        .statusCode())
                .isEqualTo(200);
        assertThat(send(request(path, "wrong").expectContinue(true).POST(BodyPublishers.ofString("{}")))
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void aClientThatClosesAfterOneRequestStillGetsAnEarlyRefusal() throws Exception {
        int port = SERVICE.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            byte[] body = new byte[Limits.BODY_BYTES];
            socket.getOutputStream()
                    .write(
                            ("POST /hot HTTP/1.1\r\nHost: x\r\nConnection: close\r\nAuthorization: Bearer wrong\r\nContent-Length: "
                                            + body.length + "\r\n\r\n")
                                    .getBytes(UTF_8));
            socket.getOutputStream().write(body);

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 401");
        }
    }

    @Test
    void batchesThatWaitToBeReadAreRefusedByTheirAge() {
        HttpRequest batch = request("/slow", "sender")
                .POST(BodyPublishers.ofByteArray(new byte[BatchQueue.SMALL_BYTES + 1]))
                .build();
        List<CompletableFuture<HttpResponse<String>>> replies = Stream.generate(
                        () -> CLIENT.sendAsync(batch, HttpResponse.BodyHandlers.ofString()))
                .limit(16L * Runtime.getRuntime().availableProcessors())
                .toList();

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(replies)
                        .filteredOn(CompletableFuture::isDone)
                        .map(reply -> reply.join().body())
                        .anyMatch(body -> body.contains("faster than this copy can read them"))
                        .anyMatch(body -> body.contains("did not acknowledge in time")));
        SLOW_REPLY.complete(Reply.json(202, Map.of()));

        assertThat(replies).map(reply -> reply.join().statusCode()).containsOnly(202, 503);
    }

    @Test
    void aConnectionToMysqlThatWasCutIsNotTakenForTheClientsOwn() throws Exception {
        HttpResponse<String> reply = send(request("/cut-off", null));

        assertThat(reply.statusCode()).isEqualTo(503);
        assertThat(reply.headers().firstValue("Retry-After")).isPresent();
    }

    /** Sent as {@code curl -d} sends it. */
    private static HttpResponse<String> post(String path, String key, String body) throws Exception {
        return send(request(path, key)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(body)));
    }

    private static HttpRequest.Builder request(String path, String key) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(
                        "http://127.0.0.1:" + SERVICE.getEnvironment().getProperty("local.server.port") + path))
                .timeout(Duration.ofSeconds(60));
        return key == null ? request : request.header("Authorization", "Bearer " + key);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
