package io.tallyline.bench.push;

import io.tallyline.bench.Readings;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;

/** Campaigns of a small, a large and a ten times larger audience, through the dry-run provider. */
public final class AudienceScaleRow implements Row {
    @Override
    public String name() {
        return "scale-audience";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Path csv = rig.folder("push").resolve("audience.csv");
        try (Server server = new Server(rig, "");
                HttpClient http = HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()) {
            return Readings.atSizes(
                    List.of(10_000, rig.scaled(1_000_000), rig.scaled(10_000_000)), "users", (size, readings) -> {
                        String path = "/v1/campaigns/of-" + size;
                        Campaigns.create(server, path, "log");
                        Campaigns.write(csv, "userId", size, Sample::user);
                        readings.add(
                                "Uploading an audience as CSV",
                                "users",
                                Campaigns.upload(server.api(), path + "/audience", csv, size));
                        readings.add(
                                "Sending it as a dry run",
                                "users",
                                server.time(() -> Campaigns.send(server, path, size)));
                        readings.add("Exporting its results as CSV", "users", server.time(() -> {
                            var request = server.api()
                                    .request(path + "/results")
                                    .timeout(Campaigns.PATIENCE)
                                    .build();
                            Rig.check(
                                    "the number of lines",
                                    http.send(request, HttpResponse.BodyHandlers.ofLines())
                                            .body()
                                            .count(),
                                    size + 1);
                            return (long) size;
                        }));
                    });
        }
    }
}
