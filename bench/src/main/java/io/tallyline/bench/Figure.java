package io.tallyline.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** One side's runs. */
public record Figure(String side, List<Double> runs) {
    /** For what is measured once. */
    public static Figure of(String side, double figure) {
        return new Figure(side, List.of(figure));
    }

    @JsonProperty
    public double median() {
        List<Double> sorted = runs.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    double percentile(int rank) {
        return runs.stream().sorted().toList().get(Math.ceilDiv(runs.size() * rank, 100) - 1);
    }
}
