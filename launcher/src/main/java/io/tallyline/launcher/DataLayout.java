package io.tallyline.launcher;

import java.nio.file.Path;

/** The files in a data folder that {@code tallyline up} writes and other commands read. */
public record DataLayout(Path folder) {
    public static final String ADMIN_KEY_VARIABLE = "TALLYLINE_ADMIN_KEY";

    /** The folder that TALLYLINE_DATA names, or else {@code data} in the working folder. */
    public static DataLayout byDefault() {
        return new DataLayout(Path.of(System.getenv().getOrDefault("TALLYLINE_DATA", "data")));
    }

    public Path settings() {
        return folder.resolve("tallyline.yaml");
    }

    public Path adminKey() {
        return folder.resolve("admin.key");
    }

    public Path secret() {
        return folder.resolve("secret");
    }

    public Path instance() {
        return folder.resolve("instance");
    }

    /** Exists until a restore into the folder has finished. */
    public Path restoring() {
        return folder.resolve("restoring");
    }

    /** Holds the address at which the folder was last served. */
    public Path url() {
        return folder.resolve("url");
    }
}
