package io.tallyline.pipeline.executor.http;

import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes credentials out of an answer, which is stored. Some services repeat a request's headers in it. */
record Secrets(Set<String> tokens) {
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
