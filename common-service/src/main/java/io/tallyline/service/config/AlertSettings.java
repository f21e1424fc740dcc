package io.tallyline.service.config;

import io.tallyline.events.Alert;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Spelling;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code alerts} section.
 *
 * @param to the channels that get what no rule sends elsewhere; empty means every channel
 * @param watchdog how long MySQL or Kafka may be away before the channels are told
 */
public record AlertSettings(
        List<String> to,
        @Default("1h") Duration window,
        @Default("09:00") DigestTime digest,
        @Default("en") Language language,
        List<Rule> rules,
        List<MonitorSettings> monitors,
        @Default("1m") Duration watchdog,
        @Nullable Heartbeat heartbeat) {

    public enum Language {
        EN,
        KO
    }

    /** The unit of suppression. */
    public enum Per {
        TYPE,
        TARGET
    }

    /**
     * @param severity makes the rule match failures of this severity only
     * @param heldBy types whose failing holds this one back
     * @param resolveAfter how long without a failure counts as a recovery, for senders that never report one
     */
    public record Rule(
            @Default("'*'") NamePattern type,
            Alert.@Nullable Severity severity,
            @Default("true") boolean suppress,
            @Default("type") Per per,
            @Nullable Duration window,
            List<String> to,
            List<NamePattern> heldBy,
            @Nullable Duration resolveAfter) {
        public Rule {
            checkSpan("window", window);
            checkSpan("resolve-after", resolveAfter);
            if (!suppress && !heldBy.isEmpty()) {
                throw new InvalidField("held-by", "cannot hold back a type that has suppress: false");
            }
        }
    }

    /** An address elsewhere that is called while Tallyline is well. It usually holds a token. */
    public record Heartbeat(Secret url, @Default("1m") Duration every) {
        public Heartbeat {
            ChannelSettings.checkAddress(url.reveal());
            checkSpan("every", every);
        }
    }

    /** @param at null when there is no digest */
    public record DigestTime(@Nullable LocalTime at) {
        public static DigestTime parse(String text) {
            if (Set.of("none", "off", "false").contains(text.toLowerCase(Locale.ROOT))) {
                return new DigestTime(null);
            }
            try {
                return new DigestTime(LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT)));
            } catch (DateTimeParseException e) {
                throw new InvalidField("", "\"" + text + "\" must be a 24-hour time such as 18:30, or none");
            }
        }
    }

    public AlertSettings {
        checkSpan("window", window);
        checkSpan("watchdog", watchdog);
        Set<String> types = new HashSet<>();
        Set<String> uuids = new HashSet<>();
        for (int i = 0; i < monitors.size(); i++) {
            MonitorSettings monitor = monitors.get(i);
            if (!types.add(monitor.type())) {
                throw new InvalidField("monitors[" + i + "].type", monitor.type() + " already has a monitor");
            }
            String uuid = monitor.lowerCaseUuid();
            if (uuid != null && !uuids.add(uuid)) {
                throw new InvalidField("monitors[" + i + "].uuid", "already belongs to another monitor");
            }
        }
    }

    /** Refuses a route to a channel that the file does not define, since its notices would reach nobody. */
    public void checkChannels(Set<String> channels) {
        checkRoute("alerts.to", to, channels);
        for (int i = 0; i < rules.size(); i++) {
            checkRoute("alerts.rules[" + i + "].to", rules.get(i).to(), channels);
        }
    }

    private static void checkRoute(String field, List<String> route, Set<String> channels) {
        for (String name : route) {
            if (!channels.contains(name)) {
                throw new InvalidField(
                        field, "there is no channel \"" + name + "\"; " + Spelling.suggest(name, channels));
            }
        }
    }

    static void checkSpan(String field, @Nullable Duration span) {
        if (span != null && (span.compareTo(Duration.ofMillis(100)) < 0 || span.toDays() > 3660)) {
            throw new InvalidField(field, "must be between 100ms and 10 years");
        }
    }
}
