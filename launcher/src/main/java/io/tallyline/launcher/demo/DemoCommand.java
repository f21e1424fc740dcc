package io.tallyline.launcher.demo;

import io.tallyline.events.client.FinishedJob;
import io.tallyline.events.client.TallylineClient;
import io.tallyline.events.client.TallylineException;
import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.Output;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.ServerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = {
            "Fills a running Tallyline with sample visits, jobs, alerts and a campaign.",
            "Every name starts with \"demo\". The campaign reaches nobody, but the alerts go to your channels."
                    + " It needs the admin key."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Callable<Integer> {
    private record Shown(String console, String site, int jobs, long jobsSucceeded) {}

    private static final Duration TICK = Duration.ofMillis(250);
    private static final int TICKS_PER_JOB = 40;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ServerOptions server;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            defaultValue = "60",
            description = "How long the live traffic lasts. Default: ${DEFAULT-VALUE}.")
    private int seconds;

    @Option(names = "--clean", description = "Delete the demo's counts and monitors, and resolve its alerts.")
    private boolean clean;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws InterruptedException {
        if (seconds < 0) {
            throw new ParameterException(spec.commandLine(), "--seconds must not be negative.");
        }
        ApiClient api = server.client();
        if (clean) {
            Cleanup.run(api);
            System.out.println(
                    "The demo's counts and monitors are deleted, and its alerts resolved. Jobs and campaigns stay listed.");
            output.result(Map.of("cleaned", true));
            return 0;
        }
        try {
            output.result(show(api));
        } catch (CompletionException | TallylineException e) {
            throw new CommandError("The demo's jobs could not run. " + e.getMessage(), e);
        }
        System.out.println(
                "Done. The demo's monitors will miss their next run; \"tallyline demo --clean\" removes them.");
        return 0;
    }

    private Shown show(ApiClient api) throws InterruptedException {
        var visits = new SampleVisits(api);
        visits.sendHistory();
        System.out.println("Watch it in the console: " + api.url() + "/");
        System.out.println("  Visits     a month of traffic on " + SampleVisits.SITE);
        new SampleAlerts(api).send();
        System.out.println("  Alerts     a batch with 40 failures and one notice, a recovery, and two monitors");
        new SampleCampaigns(api).send(Duration.ofSeconds(seconds));
        System.out.printf("  Campaigns  a dry run to %,d users, and one for you to send%n", SampleCampaigns.USERS);

        try (var client = TallylineClient.http(api.url().toString(), server.key());
                var jobs = new SampleJobs(client)) {
            Duration stepTime = Duration.ofMillis(Math.clamp(50L * seconds, 20, 2_500));
            jobs.submitBadInvoice(stepTime);
            System.out.println("  Jobs       tracks being mastered, and an invoice that fails");
            System.out.println("Sending live traffic for " + seconds + " s.");
            long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
            for (long tick = 0; tick == 0 || System.nanoTime() - end < 0; tick++) {
                if (tick % TICKS_PER_JOB == 0) {
                    jobs.submitTrack(stepTime);
                }
                visits.sendSome();
                Thread.sleep(TICK);
            }
            List<FinishedJob> ended = jobs.awaitAll();
            long succeeded = ended.stream()
                    .filter(job -> job.status() == FinishedJob.Status.SUCCEEDED)
                    .count();
            System.out.println(succeeded + " of " + ended.size() + " jobs succeeded.");
            return new Shown(api.url() + "/", SampleVisits.SITE, ended.size(), succeeded);
        }
    }
}
