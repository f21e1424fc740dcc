package io.tallyline.launcher.crontab;

import io.tallyline.events.InvalidField;
import io.tallyline.service.config.CronLine;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a crontab from top to bottom, as cron does. A line that cannot be imported stays as it is, and is named. */
final class CrontabImport {
    // Debian's cron refuses a longer command.
    private static final int LONGEST_COMMAND = 998;
    private static final Pattern VARIABLE = Pattern.compile("(?s)\\s*+([\"']?)([A-Za-z_][\\w.-]*+)\\1\\s*+=(.*)");

    record Monitor(String type, String schedule, ZoneId timezone) {
        String yaml() {
            return "{type: \"%s\", schedule: \"%s\", timezone: %s}".formatted(type, schedule, timezone);
        }
    }

    record Result(List<String> lines, List<Monitor> monitors, List<String> problems) {
        /** The monitors as a part of the settings file. */
        String settings() {
            return "alerts:\n  monitors:" + (monitors.isEmpty() ? " []" : "")
                    + monitors.stream()
                            .map(monitor -> "\n    - " + monitor.yaml())
                            .collect(Collectors.joining());
        }
    }

    private final Wrapping wrapping;
    private final boolean withUser;
    private final ZoneId machineZone;
    private final JobNames names = new JobNames();
    private final List<Monitor> monitors = new ArrayList<>();
    private String shell = "/bin/sh";
    private String cronZone = "";

    private CrontabImport(Wrapping wrapping, boolean withUser, ZoneId machineZone) {
        this.wrapping = wrapping;
        this.withUser = withUser;
        this.machineZone = machineZone;
    }

    static Result of(String crontab, Wrapping wrapping, boolean withUser, ZoneId machineZone) {
        // Some editors start a file with a byte order mark.
        List<String> lines = crontab.replaceFirst("^\uFEFF+", "").lines().toList();
        return new CrontabImport(wrapping, withUser, machineZone).convert(lines);
    }

    private Result convert(List<String> original) {
        original.forEach(
                line -> Wrapping.typeWord(line).map(CrontabImport::unquoted).ifPresent(names::reserve));
        var lines = new ArrayList<String>();
        var problems = new ArrayList<String>();
        for (String line : original) {
            try {
                lines.add(convert(line));
            } catch (InvalidField e) {
                lines.add(line);
                problems.add("line " + lines.size() + " is left as it is: " + e.getMessage());
            }
        }
        return new Result(lines, monitors, problems);
    }

    private String convert(String line) {
        if (line.isBlank() || line.strip().startsWith("#")) {
            return line;
        }
        Matcher variable = VARIABLE.matcher(line);
        if (!variable.matches()) {
            return convertJob(line);
        }
        switch (variable.group(2)) {
            case "SHELL" -> shell = unquoted(variable.group(3));
            case "CRON_TZ" -> cronZone = unquoted(variable.group(3));
            default -> {}
        }
        return line;
    }

    private String convertJob(String line) {
        CronJob job = CronJob.parse(line, withUser)
                .orElseThrow(() -> new InvalidField(
                        "job", "needs five time fields" + (withUser ? ", a user" : "") + " and a command"));
        if (job.command().startsWith("* ") || job.command().startsWith("? ")) {
            throw new InvalidField("schedule", "has a sixth field, which cron would run as the command");
        }
        Optional<String> existing = Wrapping.typeWord(job.command()).map(Wrapping::type);
        ZoneId zone = zone();
        String schedule = job.runsAtBoot() ? "" : CronLine.parse(job.schedule()).toString();
        String type = existing.orElseGet(() -> names.next(job.command()));
        String wrapped = existing.isPresent() ? line : wrapping.line(job, type, shell);
        if (wrapped.length() - job.lead().length() > LONGEST_COMMAND) {
            throw new InvalidField("command", "would be too long for cron once wrapped; move it into a script");
        }
        if (job.runsAtBoot()) {
            return wrapped;
        }
        if (monitors.stream().anyMatch(monitor -> monitor.type().equals(type))) {
            throw new InvalidField("type", type + " is used by an earlier line, and a monitor has one schedule");
        }
        monitors.add(new Monitor(type, schedule, zone));
        return wrapped;
    }

    private static String unquoted(String value) {
        return value.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
    }

    private ZoneId zone() {
        try {
            return cronZone.isEmpty() ? machineZone : ZoneId.of(cronZone);
        } catch (DateTimeException e) {
            throw new InvalidField("CRON_TZ", cronZone + " is not a time zone such as Asia/Seoul");
        }
    }
}
