package io.tallyline.counter.read;

import io.tallyline.counter.Tables;
import io.tallyline.counter.sheet.SheetRow;
import io.tallyline.counter.sheet.SheetTable;
import io.tallyline.counter.sheet.rules.Counts;
import io.tallyline.counter.sheet.rules.Figures;
import io.tallyline.counter.sheet.rules.Grain;
import io.tallyline.counter.sheet.rules.Place;
import io.tallyline.counter.sheet.rules.Sheet;
import io.tallyline.counter.sheet.rules.SheetId;
import io.tallyline.service.visit.Hours;
import io.tallyline.service.visit.Hours.Hour;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one page or site over time, from MySQL.
 *
 * @param place null for a page that was never seen
 */
record History(Tables tables, Hours hours, @Nullable Place place) {
    private static final int PERIODS_PER_MERGE = 32;

    record Point(String start, long visits, long visitors, long bots) {
        static Point of(String start, Figures figures) {
            return new Point(start, figures.visits(), figures.visitors(), figures.bots());
        }
    }

    /** @param expired by hour only: days whose hours have been removed in whole or in part, and so read too low */
    record Series(List<Point> points, List<String> expired) {}

    Series byHour(LocalDate from, LocalDate to) {
        // Days are read first, so that visits which arrive in between cannot make their hours look short.
        Map<Integer, Long> unexplained = new TreeMap<>();
        figures(Grain.DAY, days(from, to)).forEach((day, figures) -> unexplained.put(day, figures.visits()));
        List<Hour> all = hours.between(from, to);
        Map<Integer, Figures> stored =
                figures(Grain.HOUR, all.stream().map(Hour::start).toList());
        List<Point> points = new ArrayList<>();
        for (Hour hour : all) {
            Figures figures = stored.getOrDefault(hour.start(), Figures.NONE);
            unexplained.merge(hour.day(), -figures.visits(), Long::sum);
            points.add(Point.of(
                    DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                            Hours.startOf(hour.start()).atZone(hours.zone())),
                    figures));
        }
        unexplained.values().removeIf(visits -> visits <= 0);
        return new Series(
                points,
                unexplained.keySet().stream()
                        .map(day -> LocalDate.ofEpochDay(day).toString())
                        .toList());
    }

    Series byDay(LocalDate from, LocalDate to) {
        return addedUp(from, to, day -> day);
    }

    /** A month at either end holds only the days in the range. Its visitors are the sum of its days'. */
    Series byMonth(LocalDate from, LocalDate to) {
        return addedUp(from, to, day -> day.withDayOfMonth(1));
    }

    Figures in(Grain grain, int period) {
        return figures(grain, List.of(period)).getOrDefault(period, Figures.NONE);
    }

    private Series addedUp(LocalDate from, LocalDate to, UnaryOperator<LocalDate> startOf) {
        List<Integer> days = days(from, to);
        Map<Integer, Figures> stored = figures(Grain.DAY, days);
        Map<LocalDate, Figures> sums = new TreeMap<>();
        days.forEach(day -> sums.merge(
                startOf.apply(LocalDate.ofEpochDay(day)), stored.getOrDefault(day, Figures.NONE), Figures::plus));
        return new Series(
                sums.entrySet().stream()
                        .map(sum -> Point.of(sum.getKey().toString(), sum.getValue()))
                        .toList(),
                List.of());
    }

    private Map<Integer, Figures> figures(Grain grain, List<Integer> periods) {
        Place of = place;
        if (of == null) {
            return Map.of();
        }
        Map<Integer, Figures> figures = new HashMap<>();
        Set<SheetId> shared = new HashSet<>();
        for (SheetRow row : tables.sheets()
                .counts(periods.stream().map(period -> of.sheet(grain, period)).toList())) {
            Figures more = Counts.line(row.counts(), of.line());
            Figures before = figures.getOrDefault(row.id().period(), Figures.NONE);
            figures.put(row.id().period(), before.plus(more));
            if (before.visitors() > 0 && more.visitors() > 0) {
                shared.add(row.id());
            }
        }
        // Several partitions may have seen the same visitor, which only their sketches can tell.
        shared.stream().gather(Gatherers.windowFixed(PERIODS_PER_MERGE)).forEach(ids -> {
            Map<Integer, List<Sheet>> sheets = new HashMap<>();
            tables.sheets()
                    .load(ids, SheetTable.ANY_WRITER)
                    .forEach((key, sheet) -> sheets.computeIfAbsent(key.id().period(), _ -> new ArrayList<>())
                            .add(sheet));
            sheets.forEach((period, several) -> figures.put(period, Sheet.merge(several, of.line())));
        });
        return Map.copyOf(figures);
    }

    private static List<Integer> days(LocalDate from, LocalDate to) {
        return IntStream.rangeClosed(Hours.dayOf(from), Hours.dayOf(to)).boxed().toList();
    }
}
