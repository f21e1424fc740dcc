package io.tallyline.launcher.channel;

import io.tallyline.launcher.Output;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.ServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "test-channel",
        description = "Sends a trial notice, and shows what the service answered.",
        exitCodeList = {"0:Every notice was delivered", "1:One was not, or the command failed", "2:Wrong usage"})
public final class TestChannelCommand implements Callable<Integer> {
    private record Trial(
            String channel,
            @Nullable String recipient,
            boolean delivered,
            @Nullable String reason) {
        String text() {
            return channel
                    + (recipient == null ? "" : " (" + recipient + ")")
                    + (delivered ? ": delivered" : ": failed: " + reason);
        }
    }

    @Parameters(
            paramLabel = "CHANNEL",
            arity = "0..*",
            description = "Names from the settings. Default: every channel.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        ApiClient api = server.client();
        if (names.isEmpty()) {
            api.get("/v1/channels")
                    .orFail()
                    .path("channels")
                    .forEach(channel -> names.add(channel.path("name").asString()));
        }
        List<Trial> trials = new ArrayList<>();
        for (String name : names) {
            for (JsonNode result : api.post("/v1/channels/" + ApiClient.escape(name) + "/test")
                    .orFail()
                    .path("results")) {
                var trial = new Trial(
                        name,
                        result.path("recipient").stringValue(null),
                        result.path("delivered").asBoolean(),
                        result.path("reason").stringValue(null));
                System.out.println(trial.text());
                trials.add(trial);
            }
        }
        output.result(Map.of("results", trials));
        return trials.stream().allMatch(Trial::delivered) ? 0 : 1;
    }
}
