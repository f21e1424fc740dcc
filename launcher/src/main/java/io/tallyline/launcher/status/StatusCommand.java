package io.tallyline.launcher.status;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.Output;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.client.ServerOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        description = "Shows the health of a running Tallyline, and each stream's ledger. Needs the scope read.",
        exitCodeList = {"0:Up", "1:Down, or no answer", "2:Wrong usage", "3:Degraded"})
public final class StatusCommand implements Callable<Integer> {
    private static final List<String> STREAMS = List.of("visits", "jobs", "alerts", "push");
    private static final String ROW = "%-8s %12s %10s  %s%n";

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        ApiClient api = server.client();
        Reply health = api.get("/health");
        if (!(health.json() instanceof ObjectNode status) || !status.has("checks")) {
            throw new CommandError(api.url() + " does not answer as a Tallyline does. " + health.problem());
        }
        ObjectNode ledgers = status.putObject("ledgers");
        for (String stream : STREAMS) {
            Reply ledger = api.get("/v1/ledger/" + stream);
            switch (ledger.status()) {
                // The stream's service does not run at this address.
                case 404 -> {}
                case 503 -> ledgers.putObject(stream).put("error", ledger.problem());
                default -> ledgers.set(stream, ledger.orFail());
            }
        }
        output.result(status, () -> print(api, status));
        return switch (status.path("status").asString()) {
            case "up" -> 0;
            case "degraded" -> 3;
            default -> 1;
        };
    }

    private static void print(ApiClient api, JsonNode status) {
        System.out.printf(
                "%s is %s: %s%n%n", api.url(), status.path("status").asString(), pairs(status.path("checks")));
        System.out.printf(ROW, "Stream", "Accepted", "Pending", "Outcomes");
        for (Map.Entry<String, JsonNode> stream : status.path("ledgers").properties()) {
            JsonNode ledger = stream.getValue();
            System.out.printf(
                    ROW,
                    stream.getKey(),
                    ledger.path("accepted").asString("?"),
                    ledger.path("pending").asString("?"),
                    ledger.path("error").asString(pairs(ledger.path("outcomes"))));
        }
    }

    private static String pairs(JsonNode object) {
        return object.propertyStream()
                .filter(pair -> !pair.getValue().asString().equals("0"))
                .map(pair -> pair.getKey() + " " + pair.getValue().asString())
                .collect(Collectors.joining(", "));
    }
}
