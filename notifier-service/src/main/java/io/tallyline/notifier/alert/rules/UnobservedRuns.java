package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The one notice that names every monitor whose runs fell into a gap. It reports no failure, so no recovery follows. */
public final class UnobservedRuns {
    public static final String TYPE = "tallyline:unobserved";

    /** Beyond this many, names without times still fit a chat message. */
    private static final int MAX_WITH_TIMES = 15;

    private UnobservedRuns() {}

    public static Notice notice(String id, List<Effect.Unobserved> runs, Wording wording) {
        Map<String, Long> firstDue = new TreeMap<>();
        long from = Long.MAX_VALUE;
        long to = 0;
        for (Effect.Unobserved run : runs) {
            firstDue.merge(Wording.oneLine(run.type()), run.dueAt(), Math::min);
            from = Math.min(from, run.gapFrom());
            to = Math.max(to, run.gapTo());
        }
        List<String> lines = new ArrayList<>();
        lines.add(wording.say(Phrase.UNOBSERVED_WHY, wording.time(from), wording.time(to)));
        if (firstDue.size() > MAX_WITH_TIMES) {
            lines.add(String.join(", ", firstDue.keySet()));
        } else {
            firstDue.forEach(
                    (type, at) -> lines.add("• " + wording.say(Phrase.UNOBSERVED_RUN, type, wording.time(at))));
        }
        return new Notice(
                id,
                to,
                Notice.Kind.SUMMARY,
                TYPE,
                null,
                null,
                0,
                wording.say(Phrase.UNOBSERVED, firstDue.size()),
                String.join("\n", lines),
                Severity.WARNING,
                false,
                null);
    }
}
