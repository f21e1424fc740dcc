package io.tallyline.system.faults;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The kinds of fault, each with how often it is in the usual deck of 33, and in a quick one of 100. */
enum Fault {
    INGEST_KILLED(2, 2),
    COUNTER_KILLED(2, 2),
    PIPELINE_KILLED(2, 2),
    NOTIFIER_KILLED(2, 2),
    INGEST_FROZEN(1, 1),
    COUNTER_FROZEN(1, 1),
    PIPELINE_FROZEN(1, 1),
    NOTIFIER_FROZEN(1, 1),
    BROKER_KILLED(2, 2),
    ALL_BROKERS_KILLED(1, 1),
    MYSQL_KILLED(2, 2),
    REDIS_KILLED(2, 14),
    REDIS_EMPTIED(2, 16),
    REDIS_BACK_WITH_OLD_DATA(2, 14),
    CUT_AFTER_MYSQL_COMMITS(3, 14),
    CUT_AFTER_KAFKA_APPENDS(3, 21),
    COPY_JOINS_AND_LEAVES(1, 1),
    ROLLING_RESTART(1, 1),
    CLOCK_OF_A_COPY_OFF(1, 1),
    CLOCK_OF_A_BROKER_OFF(1, 1);

    private final int cards;

    private final int quickCards;

    Fault(int cards, int quickCards) {
        this.cards = cards;
        this.quickCards = quickCards;
    }

    /** Whole decks, each shuffled, so that one deck's worth of faults holds every kind. */
    static List<Fault> deal(int count, boolean quick, SplittableRandom random) {
        List<Fault> dealt = new ArrayList<>();
        while (dealt.size() < count) {
            List<Fault> deck = new ArrayList<>();
            Arrays.stream(values())
                    .forEach(fault -> deck.addAll(Collections.nCopies(quick ? fault.quickCards : fault.cards, fault)));
            Collections.shuffle(deck, random);
            dealt.addAll(deck);
        }
        return dealt.subList(0, count);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
