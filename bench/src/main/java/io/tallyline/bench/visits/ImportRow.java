package io.tallyline.bench.visits;

import io.tallyline.bench.Figure;
import io.tallyline.bench.Result;
import io.tallyline.bench.Rig;
import io.tallyline.bench.Row;
import io.tallyline.bench.Server;
import io.tallyline.events.EventJson;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Each run imports another day's log, and includes the start of the command. */
public final class ImportRow implements Row {
    private static final int LINES = 1_000_000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

    /** What Tallyline does not report either. GoAccess keeps its visitors, pages, referring sites and hours. */
    private static final List<String> UNNEEDED_PANELS = List.of(
            "REQUESTS_STATIC",
            "NOT_FOUND",
            "HOSTS",
            "OS",
            "BROWSERS",
            "VIRTUAL_HOSTS",
            "REFERRERS",
            "KEYPHRASES",
            "STATUS_CODES",
            "REMOTE_USER",
            "CACHE_STATUS",
            "GEO_LOCATION",
            "MIME_TYPE",
            "TLS_TYPE");

    @Override
    public String name() {
        return "import";
    }

    @Override
    public List<Result> measure(Rig rig) throws Exception {
        Path log = rig.folder("logs").resolve("access.log");
        AtomicInteger days = new AtomicInteger();
        Figure ours;
        try (Server server = new Server(rig, "")) {
            ours = rig.measureBriefly("Tallyline", () -> {
                write(log, days.incrementAndGet());
                return server.timeEvents("visits", () -> {
                    server.run("import", "--site", Traffic.SITE, log.toString());
                    return (long) LINES;
                });
            });
            Rig.check(
                    "the number counted",
                    server.settle("visits").at("/outcomes/counted").asLong(),
                    (long) LINES * days.get());
        }
        Path report = log.resolveSibling("report.json");
        Path settings = Files.write(
                log.resolveSibling("goaccess.conf"),
                UNNEEDED_PANELS.stream().map(panel -> "ignore-panel " + panel).toList());
        return List.of(new Result(
                "Log import, 1 million lines",
                "lines",
                1,
                2,
                ours,
                rig.unlessAlone(() -> List.of(rig.measureCold("GoAccess", () -> {
                    long started = System.nanoTime();
                    rig.run(
                            List.of(
                                    "goaccess",
                                    log.toString(),
                                    "--no-global-config",
                                    "--log-format=COMBINED",
                                    "--no-progress",
                                    "--config-file=" + settings,
                                    "--output=" + report),
                            Map.of());
                    double rate = Rig.rate(LINES, started);
                    Rig.check(
                            "GoAccess's total",
                            EventJson.MAPPER
                                    .readTree(report)
                                    .at("/general/valid_requests")
                                    .asLong(),
                            LINES);
                    return rate;
                }))),
                List.of()));
    }

    private static void write(Path log, int day) throws IOException {
        Traffic traffic = new Traffic();
        ZonedDateTime midnight =
                ZonedDateTime.of(2025, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC).plusDays(day);
        try (Writer out = Files.newBufferedWriter(log)) {
            for (long line = 0; line < LINES; line++) {
                out.write(traffic.logLine(TIME.format(midnight.plusSeconds(line * 86_400 / LINES))));
            }
        }
    }
}
