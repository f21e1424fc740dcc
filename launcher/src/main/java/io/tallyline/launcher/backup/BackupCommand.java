package io.tallyline.launcher.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tallyline.launcher.CommandError;
import io.tallyline.launcher.DataLayout;
import io.tallyline.launcher.Output;
import io.tallyline.servers.LocalKafka;
import io.tallyline.servers.LocalMysql;
import io.tallyline.servers.ServerLogs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "backup",
        description = {
            "Writes a running Tallyline's data to one file.",
            "The file holds every event that was accepted before this command began, and the folder's secrets."
        })
public final class BackupCommand implements Callable<Integer> {
    private record Written(String file, long bytes, Instant time, boolean settled) {
        void print() {
            System.out.printf(
                    "Wrote %s (%,d bytes). %s%n",
                    file,
                    bytes,
                    settled
                            ? "Nothing was pending, so it can also be restored onto a new log."
                            : "Events were under way; they are in it too.");
        }
    }

    @Parameters(paramLabel = "FILE", description = "The file to write, such as monday.zip. It must not exist.")
    private Path file = Path.of("");

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder. Default: ${DEFAULT-VALUE}.")
    private Path data = DataLayout.byDefault().folder();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        ServerLogs.quieten();
        if (Files.exists(file)) {
            throw new CommandError(file + " exists already.");
        }
        if (!Files.isDirectory(LocalKafka.dataIn(data)) || !Files.isDirectory(LocalMysql.dataIn(data))) {
            throw new CommandError(data + " does not hold both the log and the database of a Tallyline. Pass --data,"
                    + " or back up servers of your own with their tools.");
        }
        Path folder = file.toAbsolutePath().resolveSibling(".").toRealPath();
        // A temporary file is private, as one that holds secrets must be.
        Path draft = Files.createTempFile(folder, ".backup", "");
        draft.toFile().deleteOnExit();
        try {
            Manifest manifest = write(draft);
            Files.move(draft, file, ATOMIC_MOVE);
            var written = new Written(file.toString(), Files.size(file), manifest.time(), manifest.settled());
            output.result(written, written::print);
            return 0;
        } catch (SQLException e) {
            throw new CommandError("The database could not be read: " + e.getMessage(), e);
        }
    }

    private Manifest write(Path draft) throws IOException, SQLException {
        try (var channel = FileChannel.open(draft, WRITE);
                var zip = new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16))) {
            zip.setLevel(Deflater.BEST_SPEED);
            Manifest manifest = copy(zip);
            zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
            zip.write(JsonMapper.shared().writeValueAsBytes(manifest));
            zip.finish();
            zip.flush();
            channel.force(true);
            return manifest;
        }
    }

    /**
     * Nothing is paused. Instead each part is read after the parts that point into it: consumer offsets, then tables,
     * then the logs. The copy is thus a state that a crash could have left, and a start on it catches up.
     */
    private Manifest copy(ZipOutputStream zip) throws IOException, SQLException {
        var layout = new DataLayout(data);
        Instant time = Instant.now();
        var activity = new Activity(layout);
        Activity.Reading before = activity.read();
        for (Path own : List.of(layout.settings(), layout.adminKey(), layout.secret(), layout.instance())) {
            if (Files.exists(own)) {
                zip.putNextEntry(new ZipEntry(data.relativize(own).toString()));
                Files.copy(own, zip);
            }
        }
        var log = new LogCopy(data, zip);
        log.copyConsumerOffsets();
        try (var connection = LocalMysql.runningIn(data).connect()) {
            var tables = TableDump.ofThisMoment(connection);
            log.copyTheRest();
            boolean settled = before.waiting() == 0 && before.equals(activity.read());
            tables.writeTo(zip);
            return new Manifest(Manifest.VERSION, time, settled);
        }
    }
}
