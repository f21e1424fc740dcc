package io.tallyline.bench.visits;

import io.tallyline.bench.Child;
import io.tallyline.bench.HttpLoad;
import io.tallyline.bench.Peer;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.servers.Ports;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

public final class ReadRow implements Row {
    private static final int CONNECTIONS = 256;

    @Override
    public String name() {
        return "reads";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        try (Server server = new Server(rig, "")) {
            visitEveryPage(server.load(1), "POST /v1/visits");
            server.settle("visits");
            Callable<Long> reads = reads(rig, server.load(CONNECTIONS), "GET /v1/counts?url=");
            Rig.Match match = rig.match(1, () -> server.time(reads), () -> plain(rig));
            Rig.check(
                    "a page's total",
                    server.api()
                            .get("/v1/counts?url=" + ApiClient.escape(Traffic.url(7)))
                            .orFail()
                            .path("total")
                            .asLong(),
                    1);
            return List.of(
                    new Result("Count reads", "reads", 1.5, 3, match.ours(), match.peers(), List.of()),
                    server.cost("a count read"));
        }
    }

    private static Peer plain(Rig rig) throws IOException {
        int port = Ports.free();
        Child child = PlainCounter.start(rig, rig.redis(), port);
        visitEveryPage(new HttpLoad(port, 1, ""), "POST /visits");
        return new Peer(
                PlainCounter.NAME, reads(rig, new HttpLoad(port, CONNECTIONS, ""), "GET /count?url="), child::close);
    }

    private static void visitEveryPage(HttpLoad load, String target) throws IOException {
        AtomicBoolean sent = new AtomicBoolean();
        load.run(body -> {
            body.array(Traffic.PAGES, page -> body.add("{\"url\":\"" + Traffic.url(page) + "\"}"));
            return sent.getAndSet(true) ? null : target;
        });
    }

    private static Callable<Long> reads(Rig rig, HttpLoad load, String target) {
        Traffic traffic = new Traffic();
        List<String> targets = IntStream.range(0, Traffic.PAGES)
                .mapToObj(page -> target + ApiClient.escape(Traffic.url(page)))
                .toList();
        return () -> load.run(rig.runLength(), _ -> targets.get(traffic.page()));
    }
}
