package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the day's digest from every type in turn. */
public final class Digest {
    public static final String TYPE = "tallyline:digest";

    /** A type that nothing monitors and nobody has mentioned for this long is no longer counted as healthy. */
    private static final long RETIRED_AFTER = Duration.ofDays(35).toMillis();

    private static final int MAX_LISTED = 15;

    private record Entry(String type, long value) {}

    private final Policies policies;
    private final Wording wording;
    private final long now;
    private final List<Entry> failingSince = new ArrayList<>();
    private final List<Entry> failuresYesterday = new ArrayList<>();
    private long types;

    public Digest(Policies policies, long now) {
        this.policies = policies;
        this.wording = policies.wording();
        this.now = now;
    }

    /**
     * The day whose digest is the latest to have fallen due. A time that the clocks skip or repeat still gives one
     * instant a day.
     *
     * @param notBefore when Tallyline first ran, so that a new one does not open with a digest
     * @return null if there is none
     */
    public static @Nullable LocalDate dueDay(Policies policies, long notBefore, long now) {
        LocalTime at = policies.settings().digest().at();
        if (at == null) {
            return null;
        }
        LocalDate today = policies.day(now);
        long dueAt = today.atTime(at).atZone(policies.zone()).toInstant().toEpochMilli();
        return notBefore <= dueAt && dueAt <= now ? today : null;
    }

    public void add(TypeState state) {
        if (state.failing() || state.monitored() || now - state.heardAt < RETIRED_AFTER) {
            types++;
        }
        if (state.failing() || state.shared.flapping()) {
            failingSince.add(new Entry(state.type, state.since));
        }
        long yesterday = state.dayEndsAt == policies.startOfDay(now, 0)
                ? state.failuresOfDay
                : state.dayEndsAt == policies.startOfDay(now, 1) ? state.failuresOfDayBefore : 0;
        if (yesterday > 0) {
            failuresYesterday.add(new Entry(state.type, yesterday));
        }
    }

    /** @param undelivered how many notices each channel has yet to take, or never took */
    public Notice notice(String id, List<Silence> silences, Map<String, Long> undelivered) {
        failingSince.sort(Comparator.comparingLong(Entry::value));
        failuresYesterday.sort(Comparator.comparingLong(Entry::value).reversed());
        long yesterday = failuresYesterday.stream().mapToLong(Entry::value).sum();

        List<String> lines = new ArrayList<>();
        lines.add(wording.say(Phrase.HEALTHY, types - failingSince.size(), types));
        addSection(lines, wording.say(Phrase.FAILING_NOW), failingSince, this::sinceWhen);
        addSection(lines, wording.say(Phrase.YESTERDAY, yesterday), failuresYesterday, this::howMany);
        if (yesterday == 0) {
            lines.add(wording.say(Phrase.NONE_YESTERDAY));
        }
        addSection(lines, wording.say(Phrase.SILENCED), silences, this::untilWhen);
        addSection(
                lines,
                wording.say(Phrase.UNDELIVERED),
                List.copyOf(undelivered.entrySet()),
                channel -> howMany(new Entry(channel.getKey(), channel.getValue())));

        String title = failingSince.isEmpty()
                ? wording.say(undelivered.isEmpty() ? Phrase.DIGEST_WELL : Phrase.DIGEST_UNDELIVERED)
                : wording.say(Phrase.DIGEST_FAILING, failingSince.size());
        return new Notice(
                id,
                policies.day(now).toEpochDay(),
                Notice.Kind.DIGEST,
                TYPE,
                null,
                null,
                0,
                title,
                String.join("\n", lines),
                Severity.INFO,
                false,
                null);
    }

    private <T> void addSection(List<String> lines, String heading, List<T> items, Function<T, String> describe) {
        if (items.isEmpty()) {
            return;
        }
        lines.add("\n" + heading);
        items.stream().limit(MAX_LISTED).forEach(item -> lines.add("• " + Wording.oneLine(describe.apply(item))));
        if (items.size() > MAX_LISTED) {
            lines.add("• " + wording.say(Phrase.MORE, items.size() - MAX_LISTED));
        }
    }

    private String sinceWhen(Entry entry) {
        return wording.say(Phrase.SINCE, entry.type, wording.time(entry.value));
    }

    private String howMany(Entry entry) {
        return wording.say(Phrase.COUNTED, entry.type, entry.value);
    }

    private String untilWhen(Silence silence) {
        String what = silence.target() == null ? silence.type().text() : silence.type() + " (" + silence.target() + ")";
        return wording.say(Phrase.UNTIL, what, wording.time(silence.endsAt()));
    }
}
