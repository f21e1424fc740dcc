package io.tallyline.launcher.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.events.EventJson;
import io.tallyline.events.Job;
import io.tallyline.events.StepReport;
import io.tallyline.launcher.CallersLocale;
import io.tallyline.launcher.DataLayout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The command, running for one step. Its pipes are served by threads of their own, so that none can block another. */
final class StepProcess {
    /** EX_DATAERR of sysexits.h. */
    private static final int BAD_INPUT = 65;
    // Room for indentation, which does not count against the output's limit.
    private static final int MAX_PRINTED = 16 * Job.MAX_VALUE_BYTES;
    private static final int MAX_LINE = 1000;
    private static final int ERROR_TAIL = 1500;
    private static final Duration TO_TERMINATE = Duration.ofSeconds(5);
    private static final Pattern PROGRESS = Pattern.compile("progress: *(100|\\d{1,2}(?:\\.\\d+)?)%?");

    private final ClaimedStep step;
    private final Process process;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private final List<Thread> readers;
    private volatile String errorTail = "";
    private volatile @Nullable Double progress;

    private interface Pipe {
        void serve() throws IOException;
    }

    StepProcess(List<String> command, ClaimedStep step) throws IOException {
        this.step = step;
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        environment.keySet().removeAll(List.of("TALLYLINE_KEY", DataLayout.ADMIN_KEY_VARIABLE));
        CallersLocale.restore(environment);
        environment.put("TALLYLINE_JOB_ID", step.jobId());
        environment.put("TALLYLINE_STEP", step.step());
        environment.put("TALLYLINE_ATTEMPT", String.valueOf(step.attempt()));
        process = builder.start();
        serve(this::writeInput);
        readers = List.of(serve(this::readOutput), serve(this::readErrors));
    }

    boolean awaitExit(Duration atMost) throws InterruptedException {
        return process.waitFor(atMost);
    }

    @Nullable
    Double progress() {
        return progress;
    }

    /** Whether SIGINT or SIGTERM ended it. */
    boolean wasInterrupted() {
        return process.exitValue() == 130 || process.exitValue() == 143;
    }

    /** Ends the command and what it started: politely, and after a few seconds by force. */
    void end() throws InterruptedException {
        List<ProcessHandle> family = new ArrayList<>(List.of(process.toHandle()));
        process.descendants().forEach(family::add);
        family.forEach(ProcessHandle::destroy);
        process.waitFor(TO_TERMINATE);
        family.forEach(ProcessHandle::destroyForcibly);
    }

    /** Call after the exit. */
    StepReport result() throws InterruptedException {
        for (Thread reader : readers) {
            // Something that the command left in the background may keep the pipe open for ever.
            reader.join(TO_TERMINATE);
        }
        int status = process.exitValue();
        if (status != 0) {
            String tail = errorTail.strip();
            return step.failed("exit status " + status + (tail.isEmpty() ? "" : ": " + tail), status != BAD_INPUT);
        }
        if (printed.size() > MAX_PRINTED) {
            return step.failed("output: the command printed far more than the limit of 256 KiB", false);
        }
        try {
            return step.succeeded(
                    printed.toString(UTF_8).isBlank() ? null : EventJson.MAPPER.readTree(printed.toByteArray()));
        } catch (JacksonException e) {
            return step.failed(
                    "the command printed no single JSON value; logs belong on the standard error. "
                            + e.getOriginalMessage(),
                    false);
        }
    }

    private void writeInput() throws IOException {
        try (OutputStream input = process.getOutputStream()) {
            input.write(EventJson.MAPPER.writeValueAsBytes(step.json()));
            input.write('\n');
        }
    }

    private void readOutput() throws IOException {
        try (InputStream output = process.getInputStream()) {
            byte[] chunk = new byte[8192];
            for (int read; (read = output.read(chunk)) >= 0; ) {
                if (printed.size() <= MAX_PRINTED) {
                    printed.write(chunk, 0, read);
                }
            }
        }
    }

    private void readErrors() throws IOException {
        StringBuilder line = new StringBuilder();
        try (var errors = process.errorReader(UTF_8)) {
            for (int c; (c = errors.read()) >= 0; ) {
                boolean ends = c == '\n' || c == '\r';
                if (!ends) {
                    line.append((char) c);
                }
                if (ends || line.length() >= MAX_LINE) {
                    onErrorLine(line.toString());
                    line.setLength(0);
                }
            }
        }
        onErrorLine(line.toString());
    }

    private void onErrorLine(String line) {
        Matcher percent = PROGRESS.matcher(line.strip());
        if (percent.matches()) {
            progress = Double.valueOf(percent.group(1));
        } else if (!line.isEmpty()) {
            System.err.println(line);
            String all = errorTail + line + "\n";
            errorTail = all.substring(Math.max(0, all.length() - ERROR_TAIL));
        }
    }

    private static Thread serve(Pipe pipe) {
        return Thread.ofPlatform().daemon().start(() -> {
            try {
                pipe.serve();
            } catch (IOException closedByTheCommand) {
                // A command need not read its input, and its exit status tells the rest.
            }
        });
    }
}
