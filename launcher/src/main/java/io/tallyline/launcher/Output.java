package io.tallyline.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.EventJson;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * How a command gives its result: as text, or with {@code --json} as one JSON document. Use it as a {@code @Mixin}.
 * Progress and questions go to {@code System.out} either way.
 */
@Command(
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:Done", "1:Failed", "2:Wrong usage"})
public final class Output {
    private static final String OPTION = "--json";

    private static boolean written;

    private boolean json;

    /** Moving {@code System.out} itself also keeps the libraries' logs out of the JSON. */
    @Option(
            names = OPTION,
            description = "Print the result, or the error, as one line of JSON. All else goes to the standard error.")
    void useJson(boolean wanted) {
        json = wanted;
        if (wanted) {
            System.setOut(System.err);
        }
    }

    public void result(Object value, Runnable printText) {
        if (json) {
            write(value);
        } else {
            printText.run();
        }
    }

    /** For a command whose progress has already told a person everything. */
    public void result(Object value) {
        result(value, () -> {});
    }

    /** It looks at the arguments themselves, since a parser that fails may not have come as far as the option. */
    static void failure(String[] arguments, Failure failure) {
        if (Arrays.stream(arguments).takeWhile(word -> !word.equals("--")).anyMatch(OPTION::equals)) {
            write(failure);
        }
    }

    /** Only the first document counts, so a shutdown hook may offer a result without knowing how the command ended. */
    private static synchronized void write(Object value) {
        if (!written) {
            written = true;
            new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8)
                    .println(EventJson.MAPPER.writeValueAsString(value));
        }
    }
}
