package io.tallyline.service.job;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Excerpt;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * What stands between <code>${</code> and <code>}</code> in a step's settings.
 *
 * @param step the step whose output is meant; empty for every other root
 * @param path field names and list positions below the root
 */
public record Reference(String text, Root root, String step, List<String> path) {
    public enum Root {
        INPUT,
        OUTPUT,
        ITEM,
        INDEX,
        JOB_ID,
        JOB_REF,
        CALLBACK_URL
    }

    private static final String STEPS = "steps.";
    private static final String OUTPUT = ".output";

    public static Reference parse(String text) {
        return switch (text) {
            case "index" -> plain(text, Root.INDEX);
            case "job.id" -> plain(text, Root.JOB_ID);
            case "job.ref" -> plain(text, Root.JOB_REF);
            case "callbackUrl" -> plain(text, Root.CALLBACK_URL);
            default -> withPath(text);
        };
    }

    /** The value at this reference's path, or a missing node. */
    public JsonNode select(JsonNode rootValue) {
        JsonNode value = rootValue;
        for (String part : path) {
            value = value.isArray() ? value.path(position(part)) : value.path(part);
        }
        return value;
    }

    @Override
    public String toString() {
        return "${" + text + "}";
    }

    /** The number that the text spells, or -1. */
    static int position(String text) {
        boolean digits = !text.isEmpty() && text.length() < 10 && text.chars().allMatch(c -> c >= '0' && c <= '9');
        return digits ? Integer.parseInt(text) : -1;
    }

    private static Reference plain(String text, Root root) {
        return new Reference(text, root, "", List.of());
    }

    private static Reference withPath(String text) {
        if (hasWord(text, 0, "input")) {
            return new Reference(text, Root.INPUT, "", path(text, "input".length()));
        }
        if (hasWord(text, 0, "item")) {
            return new Reference(text, Root.ITEM, "", path(text, "item".length()));
        }
        if (text.startsWith(STEPS)) {
            for (int at = text.indexOf(OUTPUT, STEPS.length()); at >= 0; at = text.indexOf(OUTPUT, at + 1)) {
                if (hasWord(text, at, OUTPUT)) {
                    String step = text.substring(STEPS.length(), at);
                    return new Reference(text, Root.OUTPUT, step, path(text, at + OUTPUT.length()));
                }
            }
        }
        throw malformed(text);
    }

    private static boolean hasWord(String text, int at, String word) {
        int end = at + word.length();
        return text.startsWith(word, at) && (end == text.length() || startsPart(text.charAt(end)));
    }

    private static boolean startsPart(char c) {
        return c == '.' || c == '[';
    }

    private static List<String> path(String text, int from) {
        List<String> parts = new ArrayList<>();
        for (int at = from; at < text.length(); ) {
            boolean bracket = text.charAt(at) == '[';
            int end = at + 1;
            while (end < text.length() && (bracket ? text.charAt(end) != ']' : !startsPart(text.charAt(end)))) {
                end++;
            }
            if (!startsPart(text.charAt(at)) || end == at + 1 || (bracket && end == text.length())) {
                throw malformed(text);
            }
            parts.add(text.substring(at + 1, end));
            at = bracket ? end + 1 : end;
        }
        return List.copyOf(parts);
    }

    private static InvalidField malformed(String text) {
        String shown = Excerpt.start(text, 100);
        return new InvalidField(
                "",
                "${" + shown + "} is no reference. Use input.PATH, steps.NAME.output.PATH, item.PATH, index, job.id,"
                        + " job.ref or callbackUrl; write $${ for a plain ${");
    }
}
