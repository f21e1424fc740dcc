package io.tallyline.system.faults;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One stream's clients, and their own record of what they sent. They know Tallyline only by its public API and its
 * outward calls.
 */
sealed interface Load permits VisitLoad, JobLoad, AlertLoad, PushLoad {
    /** So many keys all but surely reach each of four partitions. */
    int PROBES = 16;

    /** Something that one thread does over and over, at most once in each period. */
    record Routine(Duration period, Consumer<SplittableRandom> action) {}

    List<Routine> routines();

    /** Sends fresh events to every partition, and returns when the API shows their effect. */
    void probe();

    /** How many distinct events were confirmed. */
    long events();

    /** Call it once the routines have stopped. Work that is still under way shows as a finding until it is done. */
    Stream<Finding> check();
}
