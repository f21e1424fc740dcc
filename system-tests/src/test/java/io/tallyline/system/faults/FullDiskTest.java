package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tallyline.launcher.Tallyline;
import io.tallyline.servers.Ports;
import io.tallyline.servers.PrivateFiles;
import io.tallyline.system.Cli;
import io.tallyline.system.Patience;
import io.tallyline.system.Scratch;
import io.tallyline.system.TestTallyline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code tallyline up} on a small file system of its own, which fills up under load and is then given room again. */
@Tag("long")
class FullDiskTest {
    private final Path folder = Scratch.folder().toAbsolutePath();
    private final Path disk = PrivateFiles.folder(folder.resolve("disk"));
    private final int port = Ports.free();
    private final int kafkaPort = Ports.free();

    @Test
    void nothingThatWasAcceptedIsLost() throws Exception {
        // The mount exists only in this process's namespace, and ends with it.
        List<String> mount = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=1g disk \"$0\" && echo mounted && exec cat",
                disk.toString());
        try (Traffic traffic = new Traffic();
                Cli holder = Cli.start(Scratch.folder(), mount, Map.of())) {
            Patience.await("the small disk")
                    .until(() -> !holder.isAlive() || holder.out().contains("mounted"));
            assumeTrue(holder.isAlive(), "this user cannot mount a file system in a namespace");
            Path filler = Path.of("/proc/" + holder.handle().pid() + "/root" + disk, "filler");
            Files.writeString(folder.resolve("tallyline.yaml"), traffic.settings());

            List<ProcessHandle> servers;
            try (Cli first = up(holder)) {
                traffic.start(_ -> List.of(port), new SplittableRandom(1));
                traffic.probe();
                servers = first.handle().descendants().toList();
                assertThatThrownBy(() -> fill(filler)).hasMessageContaining("No space left");

                assertThat(first.awaitExit().status()).isNotZero();
                assertThat(first.out() + first.err()).contains("No space left on device");
            }
            Files.delete(filler);
            try (Cli _ = up(holder)) {
                traffic.probe();
                traffic.finish(Duration.ofMinutes(1));
                System.out.println("After a full disk, nothing lost and nothing doubled. " + traffic.summary());
            } finally {
                servers.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private Cli up(Cli holder) {
        List<String> command = new ArrayList<>(
                List.of("nsenter", "--target=" + holder.handle().pid(), "--user", "--mount", "--preserve-credentials"));
        command.addAll(Cli.java(Tallyline.class));
        return Cli.start(
                Scratch.folder(),
                command,
                Map.of("TALLYLINE_ADMIN_KEY", TestTallyline.ADMIN_KEY),
                "up",
                "--port=" + port,
                "--kafka-port=" + kafkaPort,
                "--data=" + disk.resolve("data"),
                "--config=" + folder.resolve("tallyline.yaml"));
    }

    private static void fill(Path file) throws IOException {
        try (var out = Files.newOutputStream(file)) {
            for (int mebibytes = 0; mebibytes <= 1024; mebibytes++) {
                out.write(new byte[1 << 20]);
            }
        }
    }
}
