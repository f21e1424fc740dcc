package io.tallyline.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results as Markdown: one table for the work that has peers, and one for the rest. */
final class Table {
    private Table() {}

    static String of(List<Result> results) {
        return table(
                        "| Work | Tallyline | Peer | Ratio | Must reach | Aim | Also |\n|---|---|---|---|---|---|---|\n",
                        results.stream()
                                .filter(result -> result.aim() > 0)
                                .map(Table::besidePeers)
                                .toList())
                + table(
                        "| Work | Tallyline |\n|---|---|\n",
                        results.stream()
                                .filter(result -> result.aim() == 0)
                                .map(Table::alone)
                                .toList());
    }

    private static String table(String head, List<String> rows) {
        return rows.isEmpty() ? "" : "\n" + head + String.join("", rows);
    }

    private static String besidePeers(Result result) {
        return row(
                result.work(),
                amount(result.ours(), result),
                named(result.peers().stream().limit(1), result),
                result.ratio() instanceof Double ratio
                        ? String.format(Locale.ROOT, result.misses() ? "%.2f× (missed)" : "%.2f×", ratio)
                        : "",
                result.mustReach() == 0 ? "" : times(result.mustReach()),
                times(result.aim()),
                named(
                        Stream.concat(
                                result.variants().stream(),
                                result.peers().stream().skip(1)),
                        result));
    }

    private static String alone(Result result) {
        return row(result.work(), named(Stream.concat(Stream.of(result.ours()), result.variants().stream()), result));
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String named(Stream<Figure> figures, Result result) {
        return figures.map(figure -> (figure.side().isEmpty() ? "" : figure.side() + ": ") + amount(figure, result))
                .collect(Collectors.joining("; "));
    }

    /** Three digits, which is more than the machine's noise allows. */
    private static String amount(Figure figure, Result result) {
        double rounded =
                BigDecimal.valueOf(figure.median()).round(new MathContext(3)).doubleValue();
        return String.format(Locale.ROOT, rounded < 10 ? "%.1f" : "%,.0f", rounded)
                + (result.countsPerSecond() ? "/s" : " " + result.unit());
    }

    static String times(double ratio) {
        return BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString() + "×";
    }
}
