package io.tallyline.launcher.check;

import io.tallyline.events.Alert;
import io.tallyline.launcher.DataLayout;
import io.tallyline.launcher.Output;
import io.tallyline.service.config.Settings;
import io.tallyline.service.config.SettingsFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads a settings file as a server would, but needs none. */
@Command(
        name = "check",
        description = "Checks a settings file, and shows what an alert would do.",
        exitCodeList = {"0:The file is valid", "1:It is not", "2:Wrong usage"})
public final class CheckCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: the data folder's settings file.")
    private @Nullable Path file;

    @Option(names = "--config", paramLabel = "FILE", description = "The same as FILE.")
    private Path config = DataLayout.byDefault().settings();

    @Option(names = "--type", paramLabel = "TYPE", description = "Show what a failure of this type would do.")
    private @Nullable String type;

    @Option(names = "--severity", description = "Its severity: info, warning, error or critical.")
    private Alert.@Nullable Severity severity;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        Path path = file == null ? config : file;
        Settings settings = SettingsFile.open(path, System.getenv()).current();
        Explanation explanation = Explanation.of(path.toString(), settings, Instant.now(), type, severity);
        output.result(explanation, () -> explanation.lines().forEach(System.out::println));
        return 0;
    }
}
