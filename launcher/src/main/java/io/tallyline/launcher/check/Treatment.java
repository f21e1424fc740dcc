package io.tallyline.launcher.check;

import static io.tallyline.launcher.check.Explanation.line;

import io.tallyline.events.Alert.Severity;
import io.tallyline.events.Durations;
import io.tallyline.service.Spelling;
import io.tallyline.service.config.AlertPolicy;
import io.tallyline.service.config.AlertSettings;
import io.tallyline.service.config.MonitorSettings;
import io.tallyline.service.config.NamePattern;
import io.tallyline.service.config.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What would become of a failure, in the words of the settings file. */
record Treatment(
        String type,
        Severity severity,
        @Nullable Rule rule,
        List<String> to,
        boolean suppress,
        String per,
        Duration window,
        List<String> heldBy,
        @Nullable Duration resolveAfter) {

    /** @param number its place in the file, from 1 */
    record Rule(int number, String type) {}

    /** @param given null for the severity that the type's monitor gives its failures, or else the default */
    static Treatment of(Settings settings, String type, @Nullable Severity given) {
        AlertSettings alerts = settings.alerts();
        Severity severity = given != null
                ? given
                : alerts.monitors().stream()
                        .filter(monitor -> monitor.type().equals(type))
                        .map(MonitorSettings::severity)
                        .findFirst()
                        .orElse(Severity.ERROR);
        AlertPolicy policy =
                AlertPolicy.of(alerts, List.copyOf(settings.channels().keySet()), type, severity);
        int index = policy.rule();
        return new Treatment(
                type,
                severity,
                index < 0
                        ? null
                        : new Rule(index + 1, alerts.rules().get(index).type().text()),
                policy.to(),
                !policy.urgent(),
                policy.perTarget() ? "target" : "type",
                policy.window(),
                policy.heldBy().stream().map(NamePattern::text).toList(),
                policy.resolveAfter());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(line("Failure", type + ", severity " + Spelling.kebab(severity.name())));
        lines.add(line("Rule", rule == null ? "none matches" : "number " + rule.number() + ", for " + rule.type()));
        lines.add(line("Goes to", to.isEmpty() ? "the log" : String.join(", ", to)));
        String counted = "counted per " + per + ", with a summary every " + Durations.format(window);
        lines.add(line("Repeats", suppress ? counted : "each is sent at once"));
        if (!heldBy.isEmpty()) {
            lines.add(line("Held", "while any of these fails: " + String.join(", ", heldBy)));
        }
        if (resolveAfter != null) {
            lines.add(line("Recovers", "after " + Durations.format(resolveAfter) + " without a failure"));
        }
        return lines;
    }
}
