package io.tallyline.system.console;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The served OpenAPI document, for asking questions of. */
record OpenApi(JsonNode document) {
    /** By "METHOD /path". */
    Map<String, JsonNode> operations() {
        Map<String, JsonNode> operations = new TreeMap<>();
        document.path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) ->
                        operations.put(method.toUpperCase(Locale.ROOT) + " " + path, operation)));
        return operations;
    }

    Set<String> parameters(JsonNode operation, String place) {
        return operation
                .path("parameters")
                .valueStream()
                .map(this::resolve)
                .filter(parameter -> parameter.path("in").asString().equals(place))
                .map(parameter -> parameter.path("name").asString())
                .collect(Collectors.toSet());
    }

    /** Empty if it can be called without a key. */
    Set<String> scopes(JsonNode operation) {
        JsonNode ways = operation.required("security");
        return ways.valueStream().anyMatch(JsonNode::isEmpty)
                ? Set.of()
                : ways.valueStream()
                        .map(way -> way.at("/key/0").asString().toUpperCase(Locale.ROOT))
                        .collect(Collectors.toSet());
    }

    JsonNode resolve(JsonNode node) {
        return node.has("$ref")
                ? resolve(document.requiredAt(node.path("$ref").asString().substring(1)))
                : node;
    }

    /** Where the value differs from the schema. Stricter than JSON Schema: a field that is not described is a fault. */
    List<String> faults(String place, JsonNode value, JsonNode given) {
        JsonNode schema = resolve(given);
        if (schema.has("oneOf")) {
            return schema.path("oneOf")
                    .valueStream()
                    .map(choice -> faults(place, value, choice))
                    .reduce((best, next) -> next.size() < best.size() ? next : best)
                    .orElseThrow();
        }
        if (!hasType(value, schema.path("type"))
                || (schema.has("enum") && schema.path("enum").valueStream().noneMatch(value::equals))) {
            return List.of(place + " is " + value + ", against " + schema);
        }
        List<String> faults = new ArrayList<>();
        if (schema.has("items")) {
            value.forEach(item -> faults.addAll(faults(place + "[]", item, schema.path("items"))));
        }
        if (schema.has("properties")) {
            value.forEachEntry((name, member) -> faults.addAll(
                    schema.path("properties").has(name)
                            ? faults(
                                    place + "." + name,
                                    member,
                                    schema.path("properties").path(name))
                            : List.of(place + "." + name + " is not described")));
        }
        return List.copyOf(faults);
    }

    private static boolean hasType(JsonNode value, JsonNode type) {
        if (type.isArray()) {
            return type.valueStream().anyMatch(each -> hasType(value, each));
        }
        return type.isMissingNode()
                || type.asString().equalsIgnoreCase(value.getNodeType().name())
                || (type.asString().equals("integer") && value.isIntegralNumber());
    }
}
