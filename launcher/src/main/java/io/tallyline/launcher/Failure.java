package io.tallyline.launcher;

import io.tallyline.launcher.client.Refused;
import io.tallyline.launcher.client.Unreachable;
import io.tallyline.servers.ServerError;
import io.tallyline.service.config.SettingsError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Why a command has no result. */
record Failure(Kind error, @Nullable String detail) {
    enum Kind {
        USAGE,
        SETTINGS,
        UNREACHABLE,
        REFUSED,
        FAILED,
        /** A fault in Tallyline itself, which is worth a stack trace. */
        INTERNAL
    }

    static Failure of(Throwable thrown) {
        return switch (thrown) {
            case UncheckedIOException e when e.getCause() instanceof IOException cause -> of(cause);
            case Unreachable e -> new Failure(Kind.UNREACHABLE, e.getMessage());
            case Refused e -> new Failure(Kind.REFUSED, e.getMessage());
            case SettingsError e -> new Failure(Kind.SETTINGS, e.getMessage());
            case NoSuchFileException e -> failed(e.getFile() + " does not exist.");
            case AccessDeniedException e -> failed("Permission denied: " + e.getFile());
            case FileAlreadyExistsException e -> failed("A file is in the way: " + e.getFile());
            case CharacterCodingException _ -> failed("The file is not UTF-8 text. Save it as UTF-8.");
            case CommandError _, ServerError _, IOException _ -> failed(thrown.getMessage());
            default -> new Failure(Kind.INTERNAL, thrown.toString());
        };
    }

    private static Failure failed(@Nullable String detail) {
        return new Failure(Kind.FAILED, detail);
    }
}
