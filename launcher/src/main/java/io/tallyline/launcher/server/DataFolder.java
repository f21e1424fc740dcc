package io.tallyline.launcher.server;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.DataLayout;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.service.config.Secret;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** The folder that holds all of one Tallyline's data. One process at a time has it open. */
public final class DataFolder implements AutoCloseable {

    private static final String SECRET = "TALLYLINE_SECRET";

    private final DataLayout layout;
    private final FileChannel lock;

    private DataFolder(DataLayout layout, FileChannel lock) {
        this.layout = layout;
        this.lock = lock;
    }

    /** The lock is the operating system's, so it goes with the process however that ends. */
    public static DataFolder open(Path path) throws IOException {
        Path folder = PrivateFiles.folder(path);
        var lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new CommandError(
                    "The data folder " + folder + " is in use by another Tallyline. Stop it, or pass another --data.");
        }
        var layout = new DataLayout(folder);
        if (Files.exists(layout.restoring())) {
            lock.close();
            throw new CommandError(
                    "A restore into " + folder + " did not finish. Delete the folder and restore again.");
        }
        return new DataFolder(layout, lock);
    }

    public DataLayout layout() {
        return layout;
    }

    /** The variables, with the admin key and the secret taken from this folder where they are not given. */
    public Map<String, String> withSecrets(Map<String, String> variables) {
        var all = new HashMap<>(variables);
        Map.of(DataLayout.ADMIN_KEY_VARIABLE, layout.adminKey(), SECRET, layout.secret())
                .forEach((name, file) -> {
                    if (all.getOrDefault(name, "").isBlank()) {
                        all.put(name, PrivateFiles.secret(file));
                    }
                });
        return all;
    }

    /** Other commands would send a generated key that the settings have replaced. */
    void dropAdminKeyUnless(Secret inUse) throws IOException {
        if (Files.exists(layout.adminKey())
                && !PrivateFiles.secret(layout.adminKey()).equals(inUse.reveal())) {
            Files.delete(layout.adminKey());
        }
    }

    /** The same at every start, so that Kafka hands the partitions back without waiting for the dead process. */
    String instanceId() {
        return PrivateFiles.secret(layout.instance()).substring(0, 12);
    }

    /** The folder's own settings file, which the first start writes. */
    Path settings() {
        if (!Files.exists(layout.settings())) {
            PrivateFiles.write(
                    layout.settings(), """
                    # Tallyline's settings. All are optional; docs/configuration.md lists them.

                    # Decides where a day begins, for counts, monitors and the digest.
                    timezone: %s

                    # Where alerts go. Without a channel they go to the log.
                    # channels:
                    #   ops: {kind: webhook, url: "https://hooks.example.com/ops"}

                    # Sites whose pages may report visits from a browser.
                    # sites:
                    #   - {host: example.com}
                    """.formatted(ZoneId.systemDefault().getId()));
        }
        return layout.settings();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
