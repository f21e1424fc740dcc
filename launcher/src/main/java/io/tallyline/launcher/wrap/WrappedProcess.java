package io.tallyline.launcher.wrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.launcher.CallersLocale;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs a command so that, to its caller, it behaves as if it had been run directly. */
record WrappedProcess(List<String> command, OutputTail output) {
    // What a shell answers.
    private static final int NOT_EXECUTABLE = 126;
    private static final int NOT_FOUND = 127;

    /** Gives the exit status, which is 128 plus the signal's number if a signal ended the command. */
    int run() throws InterruptedException {
        var builder = new ProcessBuilder(command).redirectInput(Redirect.INHERIT);
        CallersLocale.restore(builder.environment());
        var started = new CompletableFuture<Process>();
        Signals.forwardTo(started);
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            String message = "tallyline: " + e.getMessage();
            System.err.println(message);
            byte[] bytes = message.getBytes(UTF_8);
            output.add(bytes, bytes.length);
            return Files.exists(Path.of(command.getFirst())) ? NOT_EXECUTABLE : NOT_FOUND;
        }
        started.complete(process);
        var out = new OutputRelay(process.getInputStream(), FileDescriptor.out, output);
        var err = new OutputRelay(process.getErrorStream(), FileDescriptor.err, output);
        int status = process.waitFor();
        out.awaitEnd();
        err.awaitEnd();
        return status;
    }
}
