package io.tallyline.system.faults;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The kinds of fault, each with how often it is in a deck of 33. */
enum Fault {
    INGEST_KILLED(2),
    COUNTER_KILLED(2),
    PIPELINE_KILLED(2),
    NOTIFIER_KILLED(2),
    INGEST_FROZEN(1),
    COUNTER_FROZEN(1),
    PIPELINE_FROZEN(1),
    NOTIFIER_FROZEN(1),
    BROKER_KILLED(2),
    ALL_BROKERS_KILLED(1),
    MYSQL_KILLED(2),
    REDIS_KILLED(2),
    REDIS_EMPTIED(2),
    REDIS_BACK_WITH_OLD_DATA(2),
    CUT_AFTER_MYSQL_COMMITS(3),
    CUT_AFTER_KAFKA_APPENDS(3),
    COPY_JOINS_AND_LEAVES(1),
    ROLLING_RESTART(1),
    CLOCK_OF_A_COPY_OFF(1),
    CLOCK_OF_A_BROKER_OFF(1);

    private final int cards;

    Fault(int cards) {
        this.cards = cards;
    }

    /** Whole decks, each shuffled, so that 33 faults hold every kind. */
    static List<Fault> deal(int count, SplittableRandom random) {
        List<Fault> dealt = new ArrayList<>();
        while (dealt.size() < count) {
            List<Fault> deck = new ArrayList<>();
            Arrays.stream(values()).forEach(fault -> deck.addAll(Collections.nCopies(fault.cards, fault)));
            Collections.shuffle(deck, random);
            dealt.addAll(deck);
        }
        return dealt.subList(0, count);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
