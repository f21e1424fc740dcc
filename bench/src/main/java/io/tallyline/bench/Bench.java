package io.tallyline.bench;

import io.tallyline.bench.alerts.FailureRow;
import io.tallyline.bench.alerts.NoticeLatencyRow;
import io.tallyline.bench.alerts.OperatorRow;
import io.tallyline.bench.jobs.IdleJobRow;
import io.tallyline.bench.jobs.JobScaleRow;
import io.tallyline.bench.jobs.PollLatencyRow;
import io.tallyline.bench.jobs.ReportedStepsRow;
import io.tallyline.bench.jobs.WorkerStepsRow;
import io.tallyline.bench.push.AudienceScaleRow;
import io.tallyline.bench.push.PushRow;
import io.tallyline.bench.visits.AmqpRow;
import io.tallyline.bench.visits.ImportRow;
import io.tallyline.bench.visits.ReadRow;
import io.tallyline.bench.visits.UrlScaleRow;
import io.tallyline.bench.visits.VisitLatencyRow;
import io.tallyline.bench.visits.VisitRow;
import io.tallyline.bench.visits.WaysInRow;
import io.tallyline.events.EventJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        description = "Measures Tallyline beside its peers, on loopback, and checks the totals.")
public final class Bench implements Callable<Integer> {
    static final int SECONDS = 3;

    private static final List<Row> ROWS = List.of(
            new VisitRow(1),
            new VisitRow(100),
            new ImportRow(),
            new ReadRow(),
            new ReportedStepsRow(),
            new WorkerStepsRow(),
            new IdleJobRow(),
            new FailureRow(64),
            new FailureRow(1),
            new PushRow(),
            new WaysInRow(),
            new AmqpRow(),
            new OperatorRow(),
            new StartRow(),
            new VisitLatencyRow(),
            new PollLatencyRow(),
            new NoticeLatencyRow(),
            new UrlScaleRow(),
            new JobScaleRow(),
            new AudienceScaleRow());

    @Parameters(
            paramLabel = "ROW",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--seconds", description = "The length of a run. Default: ${DEFAULT-VALUE}.")
    private int seconds = SECONDS;

    @Option(names = "--runs", description = "How many runs the median is taken of. Default: ${DEFAULT-VALUE}.")
    private int runs = 3;

    @Option(names = "--warm-ups", description = "Runs before those that count. Default: ${DEFAULT-VALUE}.")
    private int warmUps = 8;

    @Option(names = "--alone", description = "Leaves the peers and the variants out, as when profiling.")
    private boolean alone;

    @Option(names = "--json", description = "Prints the figures as JSON.")
    private boolean json;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draws the ratios, as SVG.")
    private @Nullable Path chart;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ROWS.stream().map(Row::name).iterator();
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    /** Exits with 1 if a row fails, or misses the ratio that it must reach. The other rows still run. */
    @Override
    public Integer call() throws Exception {
        List<Row> chosen = ROWS.stream()
                .filter(row -> names.isEmpty() || names.contains(row.name()))
                .toList();
        if (chosen.size() < Set.copyOf(names).size()) {
            System.err.println("The rows are " + String.join(", ", new Names()) + ".");
            return 2;
        }
        List<Result> results = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        for (Row row : chosen) {
            System.err.println(row.name());
            try (Rig rig = new Rig(Duration.ofSeconds(seconds), warmUps, runs, alone)) {
                List<Result> measured = row.measure(rig);
                System.err.print(chosen.size() > 1 ? Table.of(measured) : "");
                results.addAll(measured);
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                e.printStackTrace(System.err);
                failed.add(row.name());
            }
        }
        if (chart != null) {
            Files.writeString(chart, Chart.of(results));
        }
        System.out.println(
                json
                        ? EventJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(results)
                        : Table.of(results));
        failed.forEach(name -> System.err.println("The row " + name + " failed, and has no figures."));
        return !failed.isEmpty() || results.stream().anyMatch(Result::misses) ? 1 : 0;
    }
}
