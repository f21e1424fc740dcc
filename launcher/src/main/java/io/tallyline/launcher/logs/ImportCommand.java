package io.tallyline.launcher.logs;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.Output;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.ServerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Counts the visits in access logs of Apache, nginx or Caddy. No line is ever counted twice.",
        exitCodeList = {"0:Read to the end", "1:Failed, or no line could be read", "2:Wrong usage"})
public final class ImportCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @Mixin
    private ServerOptions server = new ServerOptions();

    @Option(names = "--site", required = true, paramLabel = "HOST", description = "The site that the log is of.")
    private String site = "";

    @Option(names = "--all", description = "Take every request, not only successful GETs of pages.")
    private boolean all;

    @Option(names = "--follow", description = "Keep reading as the files grow and are rotated.")
    private boolean follow;

    @Option(
            names = "--since",
            paramLabel = "DATE",
            description = "The first day to take, or a time on a quarter hour such as 2026-05-17T09:30:00Z.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "DATE", description = "The last day to take, or the time to stop before.")
    private @Nullable String until;

    @Option(
            names = "--tag",
            paramLabel = "NAME",
            description = "Treat the files as new unless they were imported with this tag: after deleting a site, or"
                    + " for two servers whose logs begin with the same line.")
    private @Nullable String tag;

    @Parameters(paramLabel = "FILE", description = "Plain or gzipped. None, or -, is the standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws InterruptedException {
        List<String> names = files.isEmpty()
                ? List.of(STANDARD_INPUT)
                : files.stream().map(Path::toString).toList();
        for (String name : names) {
            if (!name.equals(STANDARD_INPUT)
                    && (!Files.isReadable(Path.of(name)) || Files.isDirectory(Path.of(name)))) {
                throw new CommandError(name + " is not a file that can be read.");
            }
        }
        ApiClient api = server.client();
        Summary summary = new Summary(all);
        Upload upload = new Upload(api, route(), follow, summary);
        upload.checkOptions();
        LedgerMark ledger = LedgerMark.take(api);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            summary.print();
            output.result(summary.result(null));
        }));
        try {
            importAll(names, upload);
        } finally {
            summary.print();
        }
        output.result(summary.result(ledger.awaitAndPrintChange()));
        return summary.isWhollyUnreadable() ? 1 : 0;
    }

    private void importAll(List<String> names, Upload upload) throws InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(
                follow ? names.size() : 1, Thread.ofPlatform().daemon().factory());
        ExecutorCompletionService<String> done = new ExecutorCompletionService<>(threads);
        try {
            for (String name : names) {
                var _ = done.submit(() -> {
                    boolean again = true;
                    while (again) {
                        LogLines lines = name.equals(STANDARD_INPUT)
                                ? LogLines.ofStandardInput()
                                : LogLines.of(Path.of(name), follow);
                        upload.send(name, lines);
                        again = lines.isFollowed();
                    }
                    return name;
                });
            }
            for (int i = 0; i < names.size(); i++) {
                done.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CommandError error
                    ? error
                    : new CommandError(String.valueOf(e.getCause()), e);
        } finally {
            threads.shutdownNow();
        }
    }

    private String route() {
        return "/v1/visits/log?all=" + all + parameter("site", site) + parameter("since", since)
                + parameter("until", until) + parameter("tag", tag);
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + ApiClient.escape(value);
    }
}
