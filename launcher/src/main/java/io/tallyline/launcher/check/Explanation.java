package io.tallyline.launcher.check;

import io.tallyline.events.Alert.Severity;
import io.tallyline.service.config.Settings;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a valid file's alert settings mean.
 *
 * @param failure what would become of the failure that was asked about, if one was
 */
record Explanation(
        String file,
        List<String> channels,
        int rules,
        @Nullable LocalTime digest,
        ZoneId timezone,
        List<Expectation> monitors,
        @Nullable Treatment failure) {

    static Explanation of(
            String file, Settings settings, Instant now, @Nullable String type, @Nullable Severity severity) {
        return new Explanation(
                file,
                List.copyOf(settings.channels().keySet()),
                settings.alerts().rules().size(),
                settings.alerts().digest().at(),
                settings.timezone(),
                settings.alerts().monitors().stream()
                        .map(monitor -> Expectation.of(monitor, settings.timezone(), now))
                        .toList(),
                type == null ? null : Treatment.of(settings, type, severity));
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(file + " is valid."));
        if (failure == null) {
            lines.add(line(
                    "Channels", channels.isEmpty() ? "none, so notices go to the log" : String.join(", ", channels)));
            lines.add(line("Rules", String.valueOf(rules)));
            lines.add(line("Digest", digest == null ? "none" : digest + " " + timezone));
            monitors.forEach(monitor -> lines.add(line("Monitor", monitor.type() + ", " + monitor.text())));
        } else {
            String type = failure.type();
            lines.addAll(failure.lines());
            monitors.stream()
                    .filter(monitor -> monitor.type().equals(type))
                    .forEach(monitor -> lines.add(line("Monitor", monitor.text())));
        }
        return lines;
    }

    static String line(String label, String text) {
        return "%-10s%s".formatted(label + ":", text);
    }
}
