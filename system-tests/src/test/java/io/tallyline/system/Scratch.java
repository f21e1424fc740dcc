package io.tallyline.system;

import io.tallyline.servers.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Folders under {@code target}, so that a failed test's settings and output are still there to read. */
public final class Scratch {
    private static final Path ROOT = Path.of("target", "scratch");

    static {
        PrivateFiles.delete(ROOT);
    }

    private Scratch() {}

    public static Path folder() {
        try {
            return Files.createTempDirectory(PrivateFiles.folder(ROOT), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
