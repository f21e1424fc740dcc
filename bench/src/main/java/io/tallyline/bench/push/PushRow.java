package io.tallyline.bench.push;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Peer;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.standins.FcmStandIn;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A campaign to users with one device each, timed from {@code send} until all are recorded as sent. */
public final class PushRow implements Row {
    private final AtomicLong received = new AtomicLong();

    @Override
    public String name() {
        return "push";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        int users = rig.scaled(1_000_000);
        Path folder = rig.folder("push");
        Path audience = Campaigns.write(folder.resolve("audience.csv"), "userId", users, Sample::user);
        Path devices = Campaigns.write(
                folder.resolve("devices.csv"), "userId,token", users, i -> Sample.user(i) + "," + Sample.token(i));
        try (FcmStandIn fcm = new FcmStandIn((_, _) -> received.incrementAndGet())) {
            String provider = fcm.settings(fcm.writeCredentials(folder.resolve("key.json"), true));
            AtomicInteger campaigns = new AtomicInteger();
            Rig.Match match;
            Figure imported;
            Result cost;
            try (Server server = new Server(rig, "push: {providers: {fcm: " + provider + ", rate-per-second: 0}}}")) {
                imported = Figure.of(
                        "importing the devices", Campaigns.upload(server.api(), "/v1/devices", devices, users));
                match = rig.match(
                        0.5,
                        () -> {
                            String path = "/v1/campaigns/run-" + campaigns.incrementAndGet();
                            Campaigns.create(server, path, "fcm");
                            Campaigns.upload(server.api(), path + "/audience", audience, users);
                            return server.time(() -> checked(Campaigns.send(server, path, users)));
                        },
                        () -> new Peer(
                                "bare HTTP/2 loop",
                                () -> {
                                    BareLoop.send(fcm, users);
                                    return checked(users);
                                },
                                () -> {}));
                cost = server.cost("a push");
            }
            Rig.check("the number of broken rules", fcm.violations().size(), 0);
            return List.of(
                    new Result(
                            "Push to %,d devices".formatted(users),
                            "devices",
                            0.6,
                            0.9,
                            match.ours(),
                            match.peers(),
                            List.of(imported)),
                    cost);
        }
    }

    private long checked(long sent) {
        Rig.check("the number that the stand-in received", received.getAndSet(0), sent);
        return sent;
    }
}
