package io.tallyline.notifier.alert.rules;

import io.tallyline.notifier.alert.rules.Report.Standing;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.service.Excerpt;
import io.tallyline.service.config.AlertPolicy;
import java.util.ArrayList;
import java.util.List;

/** Puts a report into words for a small screen. The facts come before a long message, which a channel may cut. */
record NoticeText(Wording wording, String type, Report report, AlertPolicy policy) {
    private static final int SAMPLE_LENGTH = 160;
    private static final int TARGET_LENGTH = 80;

    String title() {
        String subject = report.target().isEmpty() ? type : type + " (" + shortName(report.target()) + ")";
        return switch (report.kind()) {
            case FAILURE -> wording.say(Phrase.FAILED, subject);
            case FLAPPING -> wording.say(Phrase.FLAPPING, subject);
            case RECOVERY -> wording.say(Phrase.RECOVERED, subject);
            case SUMMARY, DIGEST -> summaryTitle(subject);
        };
    }

    String body() {
        List<String> facts = new ArrayList<>();
        addStanding(facts);
        if (report.suppressed() > 0) {
            addHeld(facts);
        }
        String message = report.kind() == Kind.SUMMARY ? "" : report.message().strip();
        if (!message.isEmpty()) {
            facts.add(message.length() > Failures.EXCERPT_LENGTH ? facts.size() : 0, message);
        }
        return String.join("\n", facts);
    }

    private String summaryTitle(String subject) {
        if (report.suppressed() == 0) {
            return wording.say(Phrase.STILL_FAILING, subject);
        }
        boolean over = !report.standing().failing() && !report.standing().flapping();
        return wording.say(over ? Phrase.FAILED_MEANWHILE : Phrase.FAILED_MORE, subject, report.suppressed());
    }

    private void addStanding(List<String> lines) {
        Standing standing = report.standing();
        String length = wording.span(standing.until() - standing.since());
        if (report.kind() == Kind.RECOVERY) {
            lines.add(wording.say(Phrase.WAS_FAILING, length, standing.failures()));
        } else if (standing.flapping() && !policy.urgent()) {
            lines.add(wording.say(
                    Phrase.KEEPS_CHANGING, wording.span(policy.window().toMillis())));
        } else if (!standing.failing()) {
            lines.add(wording.say(Phrase.WELL_SINCE, wording.time(standing.until())));
        } else if (standing.failures() == 1) {
            lines.add(wording.time(standing.since()));
        } else {
            lines.add(wording.say(Phrase.FAILING_SINCE, wording.time(standing.since()), standing.failures()));
        }
        boolean aboutAll = report.kind() == Kind.SUMMARY && report.target().isEmpty();
        if (standing.othersFailing() > (aboutAll ? 1 : 0)) {
            lines.add(wording.say(aboutAll ? Phrase.TARGETS_FAILING : Phrase.OTHERS_FAILING, standing.othersFailing()));
        }
    }

    private void addHeld(List<String> lines) {
        Report.Held held = report.held();
        if (report.kind() != Kind.SUMMARY) {
            lines.add(wording.say(Phrase.NOT_YET_REPORTED, report.suppressed()));
        }
        for (Messages.Sample sample : held.messages().samples()) {
            if (!sample.text().isBlank()) {
                String text = Excerpt.ends(Wording.oneLine(sample.text()), SAMPLE_LENGTH);
                lines.add(wording.say(sample.similar() ? Phrase.SIMILAR : Phrase.SAMPLE, sample.count(), text));
            }
        }
        if (held.messages().unsampled() > 0) {
            lines.add(wording.say(Phrase.OTHER_MESSAGES, held.messages().unsampled()));
        }
        List<String> names = held.named().stream()
                .filter(name -> !name.isEmpty())
                .map(NoticeText::shortName)
                .toList();
        if (!names.isEmpty() && (held.targets() > 1 || !held.named().contains(report.target()))) {
            int unnamed = held.targets() - held.named().size();
            lines.add(wording.say(Phrase.TARGETS, wording.list(names, unnamed)));
        }
    }

    private static String shortName(String target) {
        return Excerpt.ends(Wording.oneLine(target), TARGET_LENGTH);
    }
}
