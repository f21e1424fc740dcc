package io.tallyline.launcher.backup;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.DataLayout;
import io.tallyline.launcher.Output;
import io.tallyline.launcher.server.DataFolder;
import io.tallyline.launcher.server.GivenProperties;
import io.tallyline.servers.DatabaseLogin;
import io.tallyline.servers.LocalKafka;
import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.servers.ServerLogs;
import io.tallyline.service.config.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {
            "Makes a new data folder from a backup.",
            "Where the address of a MySQL is given, as for up, the tables go there. It overwrites nothing."
        })
public final class RestoreCommand implements Callable<Integer> {
    private record Restored(String data, Instant time, boolean withLog) {
        void print() {
            System.out.println(
                    "Restored the backup of " + time.truncatedTo(ChronoUnit.SECONDS) + " into " + data + ".");
        }
    }

    @Parameters(paramLabel = "FILE", description = "What tallyline backup wrote.")
    private Path file = Path.of("");

    @Option(names = "--data", paramLabel = "DIR", description = "A new or empty folder. Default: ${DEFAULT-VALUE}.")
    private Path data = DataLayout.byDefault().folder();

    @Option(names = "--config", paramLabel = "FILE", description = "Settings that name existing servers.")
    private @Nullable Path config;

    @Option(
            names = "--new-log",
            description = "Leave the log out, so that the next start makes new topics. Implied by an existing Kafka.")
    private boolean newLog;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        ServerLogs.quieten();
        var given = new GivenProperties(SettingsFile.open(config, System.getenv()));
        boolean withLog = !newLog && !given.hasKafka();
        requireEmptyFolder();
        try (var backup = BackupFile.open(file)) {
            Manifest manifest = backup.verify();
            if (!withLog && !manifest.settled()) {
                throw new CommandError(
                        "Events were under way when " + file + " was taken, and a new log would lose"
                                + " them. Stop the senders, wait until tallyline status shows nothing pending, and back up again.");
            }
            restore(backup, withLog, existingDatabase(given));
            var restored = new Restored(data.toString(), manifest.time(), withLog);
            output.result(restored, restored::print);
            return 0;
        } catch (SQLException e) {
            throw new CommandError("The tables could not be restored: " + e.getMessage(), e);
        }
    }

    private void restore(BackupFile backup, boolean withLog, Optional<DatabaseLogin> existing)
            throws IOException, SQLException {
        if (existing.isPresent()) {
            try (var tables = new TableLoad(existing.get())) {
                tables.requireEmpty();
            }
        }
        try (var folder = DataFolder.open(data)) {
            DataLayout layout = folder.layout();
            PrivateFiles.write(layout.restoring(), "");
            Path log = LocalKafka.dataIn(layout.folder());
            backup.unpackFiles(layout.folder(), path -> withLog || !path.startsWith(log));
            if (existing.isPresent()) {
                load(backup, withLog, existing.get());
            } else {
                var mysql = new LocalMysql(layout.folder());
                // The hook also covers Ctrl-C and failures.
                Runtime.getRuntime().addShutdownHook(new Thread(mysql::stop));
                mysql.start();
                load(backup, withLog, mysql.database(LocalMysql.DATABASE));
                mysql.stop();
            }
            Files.delete(layout.restoring());
        }
    }

    private static void load(BackupFile backup, boolean withLog, DatabaseLogin database)
            throws IOException, SQLException {
        try (var tables = new TableLoad(database)) {
            backup.loadTables(tables);
            if (!withLog) {
                tables.releaseFromLog();
            }
        }
    }

    private static Optional<DatabaseLogin> existingDatabase(GivenProperties given) {
        return given.value("spring.datasource.url")
                .map(url -> new DatabaseLogin(
                        url,
                        given.value("spring.datasource.username").orElse(""),
                        given.value("spring.datasource.password").orElse("")));
    }

    private void requireEmptyFolder() throws IOException {
        if (Files.isDirectory(data)) {
            try (var contents = Files.list(data)) {
                if (contents.findAny().isPresent()) {
                    throw new CommandError(data + " is not empty. Move it away, or pass another --data.");
                }
            }
        }
    }
}
