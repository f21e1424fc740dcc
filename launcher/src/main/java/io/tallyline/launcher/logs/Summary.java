package io.tallyline.launcher.logs;

import java.io.Console;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows an import's progress on the standard error, and in the end what became of the lines. */
final class Summary {
    private static final int MOST_LISTED = 100;
    private static final Map<String, String> REASONS = Map.of(
            "not-get", "not a GET",
            "not-successful", "errors and redirects",
            "not-a-page", "images, styles and other files",
            "no-url", "no URL in the request",
            "other-site", "for another host than --site",
            "outside-dates", "outside --since and --until");

    /** @param outcomes the ledger's change, if it is known */
    record Result(
            long lines,
            long accepted,
            Map<String, Long> skipped,
            List<Unreadable> unreadable,
            @Nullable Map<String, Long> outcomes) {}

    /** @param lines the numbers of the first few */
    record Unreadable(String file, String detail, long count, List<Long> lines) {}

    private record Cause(String file, String detail) {}

    private static final class Fault {
        final List<Long> lines = new ArrayList<>();
        long count;
    }

    private final boolean all;
    private final boolean terminal = System.console() instanceof Console console && console.isTerminal();
    private final long started = System.nanoTime();
    private final Map<String, Long> skipped = new TreeMap<>();
    private final Map<Cause, Fault> faults = new LinkedHashMap<>();
    private long lines;
    private long accepted;
    private long unreadable;
    private long shown = started;
    private boolean printed;

    Summary(boolean all) {
        this.all = all;
    }

    synchronized void add(String file, int sent, JsonNode report) {
        lines += sent;
        accepted += report.path("accepted").asLong();
        report.path("skipped").forEachEntry((reason, count) -> skipped.merge(reason, count.asLong(), Long::sum));
        for (JsonNode line : report.path("unreadable")) {
            Fault fault =
                    faults.computeIfAbsent(new Cause(file, line.path("detail").asString()), _ -> new Fault());
            unreadable++;
            if (fault.count++ < MOST_LISTED) {
                fault.lines.add(line.path("line").asLong());
            }
        }
        if (System.nanoTime() - shown > (terminal ? 200_000_000L : 5_000_000_000L)) {
            shown = System.nanoTime();
            System.err.printf(
                    Locale.ROOT, terminal ? "\r\033[K%s: %,d lines so far" : "%s: %,d lines so far%n", file, lines);
        }
    }

    synchronized void note(String text) {
        clearProgress();
        System.err.println(text);
    }

    synchronized boolean isWhollyUnreadable() {
        return unreadable > 0 && accepted == 0 && skipped.isEmpty();
    }

    /** Prints once, whether the import ends, fails or is interrupted. */
    synchronized void print() {
        if (printed) {
            return;
        }
        printed = true;
        clearProgress();
        long passedOver = skipped.values().stream().mapToLong(Long::longValue).sum();
        System.out.printf(Locale.ROOT, "Read %,d lines in %.1f s.%n", lines, (System.nanoTime() - started) / 1e9);
        row(accepted, "accepted");
        row(passedOver, passedOver == 0 || all ? "skipped" : "skipped (--all takes more than pages)");
        skipped.forEach((reason, count) -> row(count, "  " + REASONS.getOrDefault(reason, reason)));
        row(unreadable, "unreadable");
        for (Unreadable fault : causes()) {
            String numbers = fault.lines().stream().map(String::valueOf).collect(Collectors.joining(", "));
            row(
                    fault.count(),
                    "  " + fault.file() + ": " + fault.detail() + (fault.count() == 1 ? " (line " : " (lines ")
                            + numbers + (fault.count() > MOST_LISTED ? ", ...)" : ")"));
        }
    }

    synchronized Result result(@Nullable Map<String, Long> outcomes) {
        return new Result(lines, accepted, new TreeMap<>(skipped), causes(), outcomes);
    }

    private List<Unreadable> causes() {
        List<Unreadable> causes = new ArrayList<>();
        faults.forEach((cause, fault) ->
                causes.add(new Unreadable(cause.file(), cause.detail(), fault.count, List.copyOf(fault.lines))));
        return causes;
    }

    static void row(long count, String what) {
        System.out.printf(Locale.ROOT, "%,12d  %s%n", count, what);
    }

    private void clearProgress() {
        if (terminal) {
            System.err.print("\r\033[K");
        }
    }
}
