package io.tallyline.notifier.alert.rules;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Follows one thing that alerts depend on, and says when its absence, or its return, is news. */
public final class Outage {
    private final String name;
    private final Phrase away;
    private final Phrase why;
    private final Phrase back;
    private long awaySince = Turn.NEVER;
    private boolean told;

    private Outage(String name, Phrase away, Phrase why, Phrase back) {
        this.name = name;
        this.away = away;
        this.why = why;
        this.back = back;
    }

    /** @param name as people write it, such as "MySQL" */
    public static Outage ofServer(String name) {
        return new Outage(name, Phrase.SERVER_AWAY, Phrase.SERVER_AWAY_WHY, Phrase.SERVER_BACK);
    }

    /** The way from ingest through the log to the rules. */
    public static Outage ofFlow() {
        return new Outage("stalled", Phrase.STALLED, Phrase.STALLED_WHY, Phrase.MOVING);
    }

    public Optional<Notice> observe(boolean well, long now, Policies policies) {
        Wording wording = policies.wording();
        long since = Math.min(awaySince, now);
        awaySince = well ? Turn.NEVER : since;
        if (well && told) {
            told = false;
            String text = wording.say(Phrase.LASTED, wording.span(now - since));
            return Optional.of(notice(Notice.Kind.RECOVERY, now, wording.say(back, name), text));
        }
        if (!well && !told && now - since >= policies.settings().watchdog().toMillis()) {
            told = true;
            String text = wording.say(why, wording.time(since));
            return Optional.of(notice(Notice.Kind.FAILURE, now, wording.say(away, name), text));
        }
        return Optional.empty();
    }

    /** Another outage explains this one, so its time does not count. */
    public void excuse() {
        if (!told) {
            awaySince = Turn.NEVER;
        }
    }

    /** There is nowhere to keep a counter, so the time is the sequence. */
    private Notice notice(Notice.Kind kind, long now, String title, String text) {
        String type = "tallyline:" + name.toLowerCase(Locale.ROOT);
        String id = UUID.nameUUIDFromBytes((type + now).getBytes(StandardCharsets.UTF_8))
                .toString();
        return new Notice(id, now, kind, type, null, null, 0, title, text, Severity.CRITICAL, false, type);
    }
}
