package io.tallyline.pipeline.executor.http;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes credentials out of an answer, which is stored. Some services repeat a request's headers in it. */
final class Secrets {
    private static final int SHORTEST = 8;
    private static final Pattern BETWEEN_TOKENS = Pattern.compile("[\\s;,]+");

    /** Longest first, so that none is spoilt by the replacing of a part of it. */
    private final Set<String> tokens =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** Text that is no single JSON value is searched as it is, so it also learns how PHP writes a slash. */
    void learn(String header) {
        BETWEEN_TOKENS
                .splitAsStream(header)
                .filter(token -> token.length() >= SHORTEST)
                .forEach(token -> tokens.addAll(List.of(token, token.replace("/", "\\/"))));
    }

    String outOf(String text) {
        String clean = text;
        for (String token : tokens) {
            clean = clean.replace(token, "[secret]");
        }
        return clean;
    }

    /** Works on the values, since JSON text can spell a token in many ways, and must stay JSON. */
    JsonNode outOf(JsonNode json) {
        if (tokens.isEmpty()) {
            return json;
        }
        return switch (json) {
            case ObjectNode object -> {
                ObjectNode clean = object.objectNode();
                object.forEachEntry((name, value) -> clean.set(outOf(name), outOf(value)));
                yield clean;
            }
            case ArrayNode array ->
                array.arrayNode().addAll(array.valueStream().map(this::outOf).toList());
            default -> {
                String text = json.isString() ? json.stringValue() : json.toString();
                String clean = outOf(text);
                yield clean.equals(text) ? json : StringNode.valueOf(clean);
            }
        };
    }
}
