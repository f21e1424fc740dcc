package io.tallyline.service.config;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A second opinion on a cron line. It knows only cron's plain grammar, and tries one day after another. */
record CronByTheDay(List<BitSet> fields, boolean eitherDay) {
    private static final Pattern ITEM =
            Pattern.compile("(?<only>\\w+)|(?:\\*|(?<from>\\w+)-(?<to>\\w+))(?:/(?<step>\\d{1,10}))?");
    private static final int[] LOWEST = {0, 0, 1, 1, 0};
    private static final int[] HIGHEST = {59, 23, 31, 12, 7};
    private static final List<List<String>> NAMES = List.of(
            List.of(),
            List.of(),
            List.of(),
            List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ")),
            List.of("sun mon tue wed thu fri sat".split(" ")));

    /** A date meets each weekday within so many years. */
    private static final int YEARS = 40;

    static Optional<CronByTheDay> parse(String line) {
        String[] texts = line.toLowerCase(Locale.ROOT).split(" ", -1);
        if (texts.length != LOWEST.length) {
            return Optional.empty();
        }
        List<BitSet> fields = new ArrayList<>();
        for (String text : texts) {
            BitSet values = new BitSet();
            for (String item : text.split(",", -1)) {
                if (!add(item, fields.size(), values)) {
                    return Optional.empty();
                }
            }
            fields.add(values);
        }
        return Optional.of(new CronByTheDay(fields, !texts[2].startsWith("*") && !texts[4].startsWith("*")));
    }

    Optional<LocalDateTime> next(LocalDateTime after) {
        for (LocalDate day = after.toLocalDate(); day.getYear() <= after.getYear() + YEARS; day = day.plusDays(1)) {
            for (int minute = runsOn(day) ? 0 : 24 * 60; minute < 24 * 60; minute++) {
                if (fields.get(0).get(minute % 60) && fields.get(1).get(minute / 60)) {
                    LocalDateTime time = day.atTime(minute / 60, minute % 60);
                    if (time.isAfter(after)) {
                        return Optional.of(time);
                    }
                }
            }
        }
        return Optional.empty();
    }

    private boolean runsOn(LocalDate day) {
        int number = day.getDayOfWeek().getValue();
        boolean date = fields.get(2).get(day.getDayOfMonth());
        boolean weekday = fields.get(4).get(number) || fields.get(4).get(number % 7);
        return fields.get(3).get(day.getMonthValue()) && (eitherDay ? date || weekday : date && weekday);
    }

    private static boolean add(String item, int field, BitSet values) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            return false;
        }
        int from = value(parts.group("only"), field, value(parts.group("from"), field, LOWEST[field]));
        int to = value(parts.group("only"), field, value(parts.group("to"), field, HIGHEST[field]));
        long step = parts.group("step") == null ? 1 : Long.parseLong(parts.group("step"));
        if (from < LOWEST[field] || to > HIGHEST[field] || from > to || step < 1 || step > Integer.MAX_VALUE) {
            return false;
        }
        for (long value = from; value <= to; value += step) {
            values.set((int) value);
        }
        return true;
    }

    /** An unknown word gives a value below the field's range. */
    private static int value(String word, int field, int whenAbsent) {
        if (word == null) {
            return whenAbsent;
        }
        return word.matches("\\d{1,3}")
                ? Integer.parseInt(word)
                : LOWEST[field] + NAMES.get(field).indexOf(word);
    }
}
