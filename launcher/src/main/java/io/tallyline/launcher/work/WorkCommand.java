package io.tallyline.launcher.work;

import io.tallyline.events.Durations;
import io.tallyline.launcher.client.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "work",
        description = "Runs a command for each step of a queue: tallyline work QUEUE -- COMMAND",
        footer = {
            "",
            "The command reads {jobId, step, attempt, input, outputs} on its standard input, and prints the step's output"
                    + " as JSON. Exit status 0 is success, 65 is a failure that is not retried, and any other is one that"
                    + " may be. A line such as \"progress: 40\" on the standard error reports progress."
        })
public final class WorkCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue to claim steps from.")
    private String queue = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "COMMAND", description = "The program and its arguments.")
    private List<String> command = new ArrayList<>();

    @Option(names = "--concurrency", paramLabel = "N", description = "How many steps to run at once. Default: 1.")
    private int concurrency = 1;

    @Option(
            names = "--lease",
            paramLabel = "DURATION",
            description = "How soon a step goes to another worker if this one dies. Default: 30s.")
    private String lease = "30s";

    @Option(
            names = "--grace",
            paramLabel = "DURATION",
            description = "How long running commands may go on after SIGTERM. Default: 25s.")
    private String grace = "25s";

    @Option(names = "--steps", paramLabel = "N", description = "End after this many steps. Default: never.")
    private long steps = Long.MAX_VALUE;

    @Override
    public Integer call() {
        if (concurrency < 1 || concurrency > 1000) {
            throw new ParameterException(spec.commandLine(), "--concurrency must be from 1 to 1000.");
        }
        Duration graceLength = duration("--grace", grace);
        Worker worker =
                new Worker(new QueueClient(server.client(), queue, duration("--lease", lease)), command, concurrency);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> worker.stop(graceLength)));
        worker.run(steps);
        return 0;
    }

    private Duration duration(String option, String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException fault) {
            throw new ParameterException(spec.commandLine(), option + " " + fault.getMessage() + ".", fault);
        }
    }
}
