package io.tallyline.bench.visits;

import io.tallyline.bench.Latency;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Each probe is the second visit to a page of its own, whose count is then polled. */
public final class VisitLatencyRow implements Row {
    @Override
    public String name() {
        return "visit-latency";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Traffic traffic = new Traffic();
        try (Server server = new Server(rig, "")) {
            // Probes are numbered from 1, and those that warm up from -1.
            int probes = rig.amountAt(200);
            server.api()
                    .post(
                            "/v1/visits",
                            IntStream.range(-probes, probes)
                                    .mapToObj(number -> Map.of("url", url(number)))
                                    .toList())
                    .orFail();
            return Latency.atHalfPeak(
                    rig,
                    server,
                    "visits",
                    256,
                    1,
                    body -> {
                        traffic.visit(body, false);
                        return "POST /v1/visits";
                    },
                    (number, latency) -> {
                        String url = url(number);
                        long started = System.nanoTime();
                        server.api().post("/v1/visits", Map.of("url", url)).orFail();
                        latency.reached("A visit, to its acknowledgement", started);
                        Rig.await(
                                "the count",
                                () -> server.api()
                                                .get("/v1/counts?url=" + ApiClient.escape(url))
                                                .orFail()
                                                .path("total")
                                                .asInt()
                                        == 2);
                        latency.reached("A visit, to a visible count", started);
                    });
        }
    }

    private static String url(long probe) {
        return "https://probe.example.com/" + probe;
    }
}
