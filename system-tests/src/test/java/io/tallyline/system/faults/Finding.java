package io.tallyline.system.faults;

import java.util.function.Supplier;
import java.util.stream.Stream;

/** A difference between what clients were told and what Tallyline did. */
record Finding(Kind kind, long count, String detail) {
    enum Kind {
        LOST,
        DOUBLED,
        STUCK,
        EARLY,
        UNBALANCED,
        WRONG_ANSWER
    }

    static Stream<Finding> compare(String what, long found, long told) {
        return when(
                found != told,
                found < told ? Kind.LOST : Kind.DOUBLED,
                Math.abs(found - told),
                () -> what + ": " + found + ", not " + told);
    }

    static Stream<Finding> when(boolean wrong, Kind kind, long count, Supplier<String> detail) {
        return wrong ? Stream.of(new Finding(kind, count, detail.get())) : Stream.empty();
    }
}
