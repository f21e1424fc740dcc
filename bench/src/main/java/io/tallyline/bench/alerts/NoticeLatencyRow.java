package io.tallyline.bench.alerts;

import com.sun.net.httpserver.HttpServer;
import io.tallyline.bench.Latency;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.events.EventJson;
import io.tallyline.servers.Ports;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Each probe is the first failure of a type, which is followed until a webhook has its notice. */
public final class NoticeLatencyRow implements Row {
    private final Map<String, CompletableFuture<Boolean>> notices = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "notice-latency";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        HttpServer webhook =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        noticeOf(EventJson.MAPPER
                                        .readTree(exchange.getRequestBody())
                                        .path("type")
                                        .asString())
                                .complete(true);
                        exchange.sendResponseHeaders(204, -1);
                    }
                });
        webhook.start();
        SplittableRandom random = new SplittableRandom(1);
        try (Server server = new Server(
                rig,
                "channels: {ops: {kind: webhook, url: 'http://%s:%d/'}}"
                        .formatted(Ports.LOOPBACK, webhook.getAddress().getPort()))) {
            return Latency.atHalfPeak(
                    rig,
                    server,
                    "alerts",
                    256,
                    1,
                    body -> {
                        body.add(FailureRow.failure(random.nextInt(FailureRow.TYPES), ""));
                        return "POST /v1/alerts";
                    },
                    (number, latency) -> {
                        String type = "probe" + number;
                        long started = System.nanoTime();
                        server.api().post("/v1/alerts", Map.of("type", type)).orFail();
                        latency.reached("A failure, to its acknowledgement", started);
                        noticeOf(type).orTimeout(2, TimeUnit.MINUTES).join();
                        latency.reached("A failure, to a sent notice", started);
                    });
        } finally {
            webhook.stop(0);
        }
    }

    private CompletableFuture<Boolean> noticeOf(String type) {
        return notices.computeIfAbsent(type, _ -> new CompletableFuture<>());
    }
}
