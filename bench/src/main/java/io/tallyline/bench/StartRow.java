package io.tallyline.bench;

import io.tallyline.servers.Programs;
import java.time.Duration;
import java.util.List;

/** From the command to a healthy reply, and the memory that is resident once it has been idle for ten seconds. */
final class StartRow implements Row {
    private static final Duration IDLE = Duration.ofSeconds(10);

    @Override
    public String name() {
        return "start";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        long started = System.nanoTime();
        try (Server server = new Server(rig, "")) {
            Figure first = Figure.of("first, with an empty data folder", Rig.millisSince(started));
            Figure later = rig.measureWarm("later", () -> {
                server.close();
                long again = System.nanoTime();
                server.start();
                return Rig.millisSince(again);
            });
            Thread.sleep(IDLE);
            return List.of(
                    Result.alone("Start-up", Result.MILLIS, first, later),
                    Result.alone(
                            "Resident memory when idle",
                            Result.MEBIBYTES,
                            Figure.of("services and broker", resident(List.of(server.process()))),
                            Figure.of(
                                    "MySQL and Redis",
                                    resident(server.process().children().toList()))));
        }
    }

    private static double resident(List<ProcessHandle> processes) {
        return processes.stream()
                .map(process -> Programs.run(List.of("ps", "-o", "rss=", "-p", String.valueOf(process.pid()))))
                .mapToDouble(kibibytes -> Double.parseDouble(kibibytes) / 1024)
                .sum();
    }
}
