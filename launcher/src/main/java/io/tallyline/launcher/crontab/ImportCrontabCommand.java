package io.tallyline.launcher.crontab;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.launcher.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import-crontab",
        description = {"Turns a crontab into monitors and wrapped lines.", "It prints both and changes nothing."},
        exitCodeList = {"0:Every job was imported", "1:A line was left as it is, or the command failed", "2:Wrong usage"
        })
public final class ImportCrontabCommand implements Callable<Integer> {
    enum Part {
        MONITORS,
        CRONTAB
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "The crontab. Default: standard input, as in crontab -l | tallyline import-crontab.")
    private Path file = Path.of("-");

    @Option(
            names = "--only",
            paramLabel = "PART",
            description = "Print only the monitors, or only the crontab. JSON always has both.")
    private @Nullable Part only;

    @Option(
            names = "--system",
            description = "Each line names a user. This is assumed for /etc/crontab and the files in cron.d.")
    private boolean system;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of the machine that runs the crontab. Default: this one's, ${DEFAULT-VALUE}.")
    private ZoneId timezone = ZoneId.systemDefault();

    @Option(
            names = "--command",
            paramLabel = "PATH",
            description = "Where that machine has the tallyline command. Default: ${DEFAULT-VALUE}.")
    private String program = System.getProperty("tallyline.command", "tallyline");

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        var result = CrontabImport.of(read(), new Wrapping(program), system || isSystemFile(), timezone);
        output.result(result, () -> print(result));
        result.problems().forEach(problem -> System.err.println("tallyline: " + problem));
        return result.problems().isEmpty() ? 0 : 1;
    }

    private void print(CrontabImport.Result result) {
        var out = new PrintWriter(System.out, true, UTF_8);
        if (only == null) {
            out.println("# ---- For Tallyline's settings file ----");
        }
        if (only != Part.CRONTAB) {
            out.println(result.settings());
        }
        if (only == null) {
            out.println("\n# ---- The crontab. Set TALLYLINE_URL and TALLYLINE_KEY (scope: ping) at its top ----");
        }
        if (only != Part.MONITORS) {
            result.lines().forEach(out::println);
        }
    }

    /** Strictly, since a replaced byte would change a command. */
    private String read() throws IOException {
        byte[] bytes = file.toString().equals("-") ? System.in.readAllBytes() : Files.readAllBytes(file);
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }

    private boolean isSystemFile() {
        Path path = file.toAbsolutePath().normalize();
        return path.endsWith("etc/crontab") || path.resolveSibling("").endsWith("cron.d");
    }
}
