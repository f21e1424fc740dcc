package io.tallyline.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a scale row measures at each size, gathered into one result for each kind of work. */
public final class Readings {
    private record Work(String name, String unit) {}

    private final Map<Work, List<Figure>> figures = new LinkedHashMap<>();
    private String size = "";

    public interface AtSize {
        void measure(int size, Readings readings) throws Exception;
    }

    private Readings() {}

    /** @param things what the sizes count */
    public static List<Result> atSizes(List<Integer> sizes, String things, AtSize work) throws Exception {
        Readings readings = new Readings();
        for (int size : sizes) {
            readings.size = String.format(Locale.ROOT, "%,d %s", size, things);
            work.measure(size, readings);
        }
        return readings.figures.entrySet().stream()
                .map(each -> Result.alone(each.getKey().name(), each.getKey().unit(), each.getValue()))
                .toList();
    }

    public void add(String work, String unit, double figure) {
        System.err.printf(Locale.ROOT, "  %s, %s: %,.1f%n", size, work, figure);
        figures.computeIfAbsent(new Work(work, unit), _ -> new ArrayList<>()).add(Figure.of(size, figure));
    }
}
