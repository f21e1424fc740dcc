package io.tallyline.launcher.push;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.Output;
import io.tallyline.launcher.client.ServerOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

@Command(
        name = "push",
        description =
                "Creates a push campaign, uploads its audience, and sends it after asking. Given only the name of a"
                        + " campaign that was sent, follows its progress.",
        exitCodeList = {
            "0:Scheduled, or done in time with no failed user",
            "1:Not sent, paused, cancelled, expired, or failed for some users",
            "2:Wrong usage"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class PushCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ServerOptions server;

    @Parameters(index = "0", paramLabel = "CAMPAIGN", description = "A name of your choice, such as spring-sale.")
    private String id;

    @Parameters(index = "1..*", paramLabel = "CSV", description = "Files of user ids to add to the audience.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--title", description = "With --body, creates the campaign or replaces its whole description.")
    private @Nullable String title;

    @Option(names = "--body", description = "The notification's text.")
    private @Nullable String body;

    @Option(names = "--data", paramLabel = "KEY=VALUE", description = "A value for the app. May be repeated.")
    private @Nullable Map<String, String> data;

    @Option(names = "--provider", description = "A provider from the settings.")
    private @Nullable String provider;

    @Option(names = "--send-at", paramLabel = "TIME", description = "Such as 2027-03-01T09:00:00+09:00.")
    private @Nullable String sendAt;

    @Option(names = "--expires-at", paramLabel = "TIME", description = "Users not reached by then are skipped.")
    private @Nullable String expiresAt;

    @Option(names = "--rate", paramLabel = "N", description = "At most this many users a second.")
    private @Nullable Integer rate;

    @Option(names = "--column", description = "The heading of the ids' column, where there are several.")
    private @Nullable String column;

    @Option(names = "--no-header", description = "The first row is an id, whatever it looks like.")
    private boolean noHeader;

    @Option(names = "--try", paramLabel = "USER", description = "Send to this one user before asking.")
    private @Nullable String trialUser;

    @Option(
            names = {"-y", "--yes"},
            description = "Send without asking.")
    private boolean yes;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, Object> plan = plan();
        for (Path file : files) {
            if (!Files.isRegularFile(file)) {
                throw new CommandError("There is no file " + file + ".");
            }
        }
        RemoteCampaign campaign = new RemoteCampaign(server.client(), id);
        if (!plan.isEmpty()) {
            campaign.describe(plan);
        }
        for (Path file : files) {
            campaign.upload(file, column, !noHeader);
        }
        boolean reached = trialUser == null || campaign.tryOn(trialUser);
        JsonNode state = campaign.state();
        if (state.path("status").asString().equals("collecting")) {
            long reachable = campaign.showReach(state);
            if (!reached || reachable == 0) {
                throw new CommandError("Not sent: " + (reached ? "nobody can be reached." : "the trial failed."));
            }
            if (!yes && !confirmed(reachable)) {
                System.out.println(
                        "Not sent. The campaign and its audience are kept; to send it: tallyline push " + id);
                output.result(state);
                return 1;
            }
            campaign.send();
        }
        JsonNode end = campaign.follow();
        output.result(end);
        return wentWell(end) ? 0 : 1;
    }

    private static boolean wentWell(JsonNode campaign) {
        return switch (campaign.path("status").asString()) {
            case "scheduled" -> true;
            case "done" -> campaign.path("failed").asLong() == 0 && !campaign.hasNonNull("reason");
            default -> false;
        };
    }

    private Map<String, Object> plan() {
        Map<String, Object> plan = new LinkedHashMap<>();
        plan.compute("title", (_, _) -> title);
        plan.compute("body", (_, _) -> body);
        plan.compute("data", (_, _) -> data);
        plan.compute("provider", (_, _) -> provider);
        plan.compute("sendAt", (_, _) -> sendAt);
        plan.compute("expiresAt", (_, _) -> expiresAt);
        plan.compute("ratePerSecond", (_, _) -> rate);
        if (!plan.isEmpty() && (title == null || body == null)) {
            throw new ParameterException(
                    spec.commandLine(), "To create or change a campaign, give both --title and --body.");
        }
        return plan;
    }

    private static boolean confirmed(long users) throws IOException {
        System.out.printf("Send to %,d users? [y/N] ", users).flush();
        String answer = new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset())).readLine();
        return answer != null && answer.strip().matches("(?i)y|yes");
    }
}
