package io.tallyline.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The figures for one kind of work.
 *
 * @param unit one of the constants, of which less is better; otherwise what is counted per second
 * @param mustReach the least ratio to the first peer, or 0
 * @param aim 0 for work that has no peer
 * @param variants Tallyline again, under other conditions
 */
public record Result(
        String work,
        String unit,
        double mustReach,
        double aim,
        Figure ours,
        List<Figure> peers,
        List<Figure> variants) {
    public static final String MILLIS = "ms";
    public static final String MICROS = "µs";
    public static final String MEBIBYTES = "MiB";

    /** For work that has no peer. */
    public static Result alone(String work, String unit, List<Figure> figures) {
        return new Result(work, unit, 0, 0, figures.getFirst(), List.of(), figures.subList(1, figures.size()));
    }

    public static Result alone(String work, String unit, Figure... figures) {
        return alone(work, unit, List.of(figures));
    }

    /** How many times as fast as the first peer Tallyline is. */
    @JsonProperty
    public @Nullable Double ratio() {
        if (peers.isEmpty()) {
            return null;
        }
        double quotient = ours.median() / peers.getFirst().median();
        return countsPerSecond() ? quotient : 1 / quotient;
    }

    boolean countsPerSecond() {
        return !Set.of(MILLIS, MICROS, MEBIBYTES).contains(unit);
    }

    boolean misses() {
        return ratio() instanceof Double ratio && ratio < mustReach;
    }
}
