package io.tallyline.service.config;

import io.tallyline.events.InvalidField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.scheduling.support.CronExpression;

/**
 * The five time fields of a crontab line, due exactly when Debian's cron would run it. Spring's parser reads the
 * fields; which days match and what happens when the clocks change differ from Spring's rules, and are decided here.
 */
public final class CronLine {
    private static final Map<String, String> NICKNAMES = Map.of(
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *",
            "@monthly", "0 0 1 * *",
            "@weekly", "0 0 * * 0",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@hourly", "0 * * * *");

    /** Spring's parser would pass over control characters, and take the digits of any script. */
    private static final Pattern CHARACTERS = Pattern.compile("[\\w@*?#/, -]*");

    /** All such steps pass the end of any field, but in Spring the largest overflow and come round again. */
    private static final Pattern LONG_STEP = Pattern.compile("/0*+\\d{3,}");

    /** Spring counts L-40 back from a month's last day into an earlier month, and so gives times in the past. */
    private static final Pattern BEFORE_THE_MONTH = Pattern.compile("L-0*+(2[89]|[3-9]\\d|\\d{3})");

    /** Two a year, for longer than the 40 years that a date can take to meet a weekday. */
    private static final int MOST_CLOCK_CHANGES = 100;

    private final String text;
    private final List<CronExpression> alternatives;
    private final boolean atFixedTimes;

    private CronLine(String text, String[] fields) {
        String time = "0 " + fields[0] + " " + fields[1] + " ";
        String monthDays = fields[2] + " " + fields[3];
        // Sunday is 0 in a crontab and 7 in Spring, which matters to steps and to a range that starts with it.
        String weekdays =
                fields[4].replace("*/", "0-6/").replaceAll("(?i)\\bsun-", "0-").replaceAll("(?i)\\b0+-sun", "0-0");
        boolean eitherDay = !fields[2].startsWith("*") && !fields[4].startsWith("*");
        List<String> lines = eitherDay
                ? List.of(time + monthDays + " *", time + "* " + fields[3] + " " + weekdays)
                : List.of(time + monthDays + " " + weekdays);
        this.text = text;
        this.alternatives = lines.stream().map(CronExpression::parse).toList();
        this.atFixedTimes = !fields[0].startsWith("*") && !fields[1].startsWith("*");
    }

    public static CronLine parse(String line) {
        String text = String.join(" ", line.strip().split("\\s+"));
        if (!CHARACTERS.matcher(text).matches()) {
            throw new InvalidField(
                    "", "\"" + text + "\" is not a cron line: it may hold only numbers, names and * / , -");
        }
        // Spring takes ? for *, so it has to count as one when the two day fields are joined.
        String spelled =
                NICKNAMES.getOrDefault(text.toLowerCase(Locale.ROOT), text).replace('?', '*');
        String[] fields = LONG_STEP.matcher(spelled).replaceAll("/100").split(" ");
        if (fields.length != 5) {
            throw new InvalidField(
                    "",
                    "\"" + text + "\" must have five fields (minute, hour, day, month, weekday), or be one of "
                            + "@hourly, @daily, @weekly, @monthly and @yearly");
        }
        if (BEFORE_THE_MONTH.matcher(fields[2]).find()) {
            throw new InvalidField("", "\"" + text + "\" counts back past the first day of a month");
        }
        CronLine parsed;
        try {
            parsed = new CronLine(text, fields);
        } catch (IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).replaceFirst(" in cron expression .*", "");
            throw new InvalidField("", "\"" + text + "\" is not a cron line: " + reason);
        }
        if (parsed.nextOnTheWall(LocalDateTime.of(2000, 1, 1, 0, 0)).isEmpty()) {
            throw new InvalidField("", "\"" + text + "\" names a day that never comes");
        }
        return parsed;
    }

    /** The first run that is later than {@code after}. */
    public Instant next(Instant after, ZoneId zone) {
        return atFixedTimes ? nextFixed(after, zone) : nextRepeating(after, zone);
    }

    /** A time that the clocks skip runs right after the gap, and one that they repeat runs the first time only. */
    private Instant nextFixed(Instant after, ZoneId zone) {
        LocalDateTime wall = LocalDateTime.ofInstant(after, zone);
        while (true) {
            wall = nextOnTheWall(wall).orElseThrow();
            ZoneOffsetTransition change = zone.getRules().getTransition(wall);
            Instant run = change != null && change.isGap()
                    ? change.getInstant()
                    : wall.atZone(zone).toInstant();
            if (run.isAfter(after)) {
                return run;
            }
        }
    }

    /**
     * A line whose minute or hour starts with a star follows the wall clock, wherever that jumps. One that names only
     * times which the clocks skip never runs, so it is due right after the gap, and its monitor says so.
     */
    private Instant nextRepeating(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant from = after;
        for (int changes = 0; changes < MOST_CLOCK_CHANGES; changes++) {
            Instant first = from.plusSeconds(1);
            ZoneOffset offset = rules.getOffset(first);
            Instant run = nextOnTheWall(LocalDateTime.ofInstant(from, offset))
                    .orElseThrow()
                    .toInstant(offset);
            ZoneOffsetTransition change = rules.nextTransition(first);
            if (change == null || run.isBefore(change.getInstant())) {
                return run;
            }
            from = change.getInstant().minusSeconds(1);
        }
        return nextFixed(after, zone);
    }

    private Optional<LocalDateTime> nextOnTheWall(LocalDateTime after) {
        return alternatives.stream()
                .map(line -> line.next(after))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CronLine line && text.equals(line.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
