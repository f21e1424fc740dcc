package io.tallyline.system.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.servers.Ports;
import io.tallyline.system.Cli;
import io.tallyline.system.InProcessTallyline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The protocols of Healthchecks and Alertmanager, as their clients speak them. */
class SendersTest {
    private static final String KEY = "ping-key-0123456789abcdef";
    private static final String READ_KEY = "read-key-0123456789abcdef";
    private static final String UUID = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea278";

    @AutoClose
    static final Readers readers = new Readers();

    @AutoClose
    static final InProcessTallyline tallyline = InProcessTallyline.start(
            """
            keys:
              - {name: cron, key: %s, scopes: [ping]}
              - {name: screen, key: %s, scopes: [read]}
            channels:
              %s
            alerts:
              digest: none
              rules:
                - {type: backup, per: target, window: 10m}
              monitors:
                - {type: backup, every: 1d, uuid: %s}
                - {type: never, every: 1s, grace: 1s}
                - {type: hangs, every: 1d, max-runtime: 1s}
            """.formatted(KEY, READ_KEY, readers.channel(), UUID), Service.INGEST, Service.NOTIFIER);

    private final ApiClient job = tallyline.anonymous();

    @ParameterizedTest
    @CsvSource({
        "HEAD, /" + KEY + "/plain, 200",
        "GET, /" + KEY + "/plain/, 200",
        "POST, /" + KEY + "/plain/log, 200",
        "GET, /" + KEY + "/plain/0, 200",
        "GET, /" + KEY + "/plain/256, 400",
        "GET, /" + KEY + "/plain/begin, 400",
        "GET, /" + KEY + ", 404",
        "GET, /wrong-key/plain, 401",
        "GET, /" + READ_KEY + "/plain, 403",
        "GET, /00000000-0000-0000-0000-000000000000/start, 404"
    })
    void answersPings(String method, String path, int status) {
        Reply reply = job.send(job.request("/ping" + path).method(method, BodyPublishers.noBody()));
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.body()).doesNotContain(KEY, READ_KEY);
        assertThat(reply.header("Ping-Body-Limit").isPresent()).isEqualTo(status == 200);
    }

    @Test
    void aFailedRunKeepsTheEndOfItsOutputWhateverItsBytes() {
        String run = "?rid=0a4e2c0e-7f1b-4c55-9d0a-3c1f6f0b9a11";
        byte[] output = ("x".repeat(300_000) + "\u00ff no space left").getBytes(StandardCharsets.ISO_8859_1);
        assertThat(job.get("/ping/" + UUID + "/start" + run).body()).isEqualTo("OK");
        for (int resends = 0; resends < 2; resends++) {
            assertThat(job.post("/ping/" + UUID + "/3" + run, output).status()).isEqualTo(200);
        }
        assertThat(job.withKey(null).get("/ping/-/backup").status()).isEqualTo(401);
        job.withKey(KEY).get("/ping/-/backup?duration=90s");

        assertThat(readers.awaitKinds(2, "backup")).containsExactly("failure 0", "recovery 0");
        assertThat(readers.notices("backup").getFirst().get("message").asString())
                .startsWith("Exit code 3 after ")
                .endsWith(" no space left");
        JsonNode runs = tallyline.api().get("/v1/monitors/backup/runs").orFail();
        assertThat(runs.findValuesAsString("result")).containsExactly("succeeded", "failed");
        assertThat(runs.at("/runs/0/duration").asString()).isEqualTo("1m30s");
        assertThat(tallyline.api().get("/v1/monitors").body())
                .contains("backup")
                .doesNotContain(UUID);
    }

    @Test
    void aBrokenPingLeavesNoKeyInTheLog() throws IOException {
        Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        root.addAppender(log);
        try {
            sendBroken("Transfer-Encoding: chunked\r\n\r\nzz\r\n");
            sendBroken("Content-Length: many\r\n\r\n");
            tallyline.api().post("/v1/alerts", "{\"type\": \"after-broken\"}").orFail();
            readers.await(1, "after-broken");
        } finally {
            root.detachAppender(log);
        }
        assertThat(log.list)
                .map(line -> line.getFormattedMessage() + ThrowableProxyUtil.asString(line.getThrowableProxy()))
                .noneMatch(line -> line.contains(KEY));
    }

    @Test
    void catchesAJobThatNeverRanAndOneThatHangs() {
        job.get("/ping/" + KEY + "/hangs/start");
        assertThat(readers.await(1, "never").getFirst().get("message").asString())
                .contains("none ever has");
        assertThat(readers.await(1, "hangs").getFirst().get("message").asString())
                .contains("not ended within 1 s");
    }

    @Test
    void aSemicolonInAPingsPathIsPartOfTheType() {
        job.post("/ping/" + KEY + "/export;eu/fail", "no route");

        assertThat(readers.await(1, "export;eu").getFirst().get("message").asString())
                .contains("no route");
    }

    @Test
    void aPingCreatesAMonitorThatAnOperatorMayDelete() {
        ApiClient api = tallyline.api();
        assertThat(job.get("/ping/" + KEY + "/created?create=1").status()).isEqualTo(201);
        assertThat(job.get("/ping/" + KEY + "/created?create=1").status()).isEqualTo(200);
        tallyline.awaitSettled("alerts");
        assertThat(api.get("/v1/monitors").orFail().findValuesAsString("type")).contains("created");
        assertThat(api.delete("/v1/monitors/created").status()).isEqualTo(202);
        assertThat(api.delete("/v1/monitors/created").status()).isEqualTo(404);
        assertThat(api.delete("/v1/monitors/backup").status()).isEqualTo(409);
    }

    @Test
    void prometheusRepeatsItselfWithoutNewFailures() {
        String alerts = """
                [{"labels": {"job": "node", "alertname": "Down", "instance": "db-1"},
                  "annotations": {"summary": "db-1 is down"}, "generatorURL": "",
                  "startsAt": "2026-01-01T00:00:00.123456789Z", "endsAt": "%s"},
                 {"labels": {"job": "nameless"}}]""";
        for (String end : List.of(
                "0001-01-01T00:00:00Z",
                "+999999999-01-01T00:00:00Z",
                Instant.now().plusSeconds(240).toString())) {
            assertThat(tallyline
                            .api()
                            .post("/api/v2/alerts", alerts.formatted(end))
                            .status())
                    .isEqualTo(200);
        }
        for (int repeats = 0; repeats < 2; repeats++) {
            tallyline.api().post("/api/v2/alerts", alerts.formatted("2026-01-01T00:05:00Z"));
        }
        assertThat(readers.awaitKinds(2, "Down")).containsExactly("failure 0", "recovery 0");
        JsonNode failure = readers.notices("Down").getFirst();
        assertThat(failure.get("target").asString()).isEqualTo("instance=db-1, job=node");
        assertThat(failure.get("message").asString()).isEqualTo("db-1 is down");
        assertThat(tallyline.api().post("/api/v2/alerts", "[]").status()).isEqualTo(200);
        assertThat(job.post("/api/v2/alerts", "[]").status()).isEqualTo(401);
    }

    @Test
    void checkShowsWhatAnAlertWouldDo() {
        Cli.Result result = Cli.run("check", tallyline.settingsFile().toString(), "--type", "backup");
        assertThat(result.out())
                .contains("is valid", "number 1, for backup", "Goes to:  ops", "per target", "every 10m", "every 1d");
        assertThat(Cli.run("check", "missing.yaml").status()).isEqualTo(1);
    }

    private static void sendBroken(String rest) throws IOException {
        try (Socket socket = new Socket(InetAddress.ofLiteral(Ports.LOOPBACK), tallyline.port())) {
            String request = "POST /ping/" + KEY + "/broken HTTP/1.1\r\nHost: a\r\n" + rest;
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            assertThat(socket.getInputStream().readNBytes(12))
                    .asString(StandardCharsets.US_ASCII)
                    .isEqualTo("HTTP/1.1 400");
        }
    }
}
