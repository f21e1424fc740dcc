package io.tallyline.service.config;

import io.tallyline.service.Spelling;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML file as parts that know their name and line, with {@code ${ENV}} filled in. */
final class SettingsText {
    private final String fileName;
    private final StringSubstitutor environment;
    private final Part root;

    SettingsText(String fileName, String yaml, Map<String, String> environment) {
        this.fileName = fileName;
        this.environment = new StringSubstitutor(environment)
                .setDisableSubstitutionInValues(true)
                .setEnableUndefinedVariableException(true);
        this.root = new Part("", 1, compose(yaml));
    }

    Part root() {
        return root;
    }

    private @Nullable Node compose(String yaml) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            return new Yaml(options).compose(new StringReader(yaml));
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, and some problems quote a value. Either may be a secret.
            String problem = e.getProblem().matches("(?s).*\\b(alias|tag)\\b.*")
                    ? "an unknown alias or tag; a value that starts with * or ! needs quotes"
                    : e.getProblem();
            throw new SettingsError(
                    fileName + ", line " + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + problem);
        } catch (YAMLException e) {
            throw new SettingsError(fileName + ": not valid YAML: " + e.getMessage());
        }
    }

    final class Part {
        private final String path;
        private final int line;
        private final @Nullable Node node;

        private Part(String path, int line, @Nullable Node node) {
            this.path = path;
            this.line = line;
            this.node = node;
        }

        boolean isEmpty() {
            return node == null || node.getTag().equals(Tag.NULL);
        }

        String text() {
            if (node != null && !(node instanceof ScalarNode)) {
                throw error("must be a single value");
            }
            try {
                return node instanceof ScalarNode scalar ? environment.replace(scalar.getValue()) : "";
            } catch (IllegalArgumentException e) {
                throw error("names an environment variable that is not set: "
                        + String.valueOf(e.getMessage()).replaceAll("^[^']*'|'.*$", ""));
            }
        }

        /** A lone value counts as a list of one. */
        List<Part> items() {
            if (!(node instanceof SequenceNode sequence)) {
                return isEmpty() ? List.of() : List.of(this);
            }
            List<Part> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(new Part(
                        path + "[" + items.size() + "]", item.getStartMark().getLine() + 1, item));
            }
            return items;
        }

        Map<String, Part> fields() {
            if (isEmpty()) {
                return Map.of();
            }
            if (!(node instanceof MappingNode mapping)) {
                throw error("must hold settings, written as name: value");
            }
            Map<String, Part> fields = new LinkedHashMap<>();
            for (NodeTuple pair : mapping.getValue()) {
                int at = pair.getKeyNode().getStartMark().getLine() + 1;
                String name = new Part(path, at, pair.getKeyNode()).text();
                Part field = new Part(child(name), at, pair.getValueNode());
                Part earlier = fields.put(name, field);
                if (earlier != null) {
                    throw field.error("is already set on line " + earlier.line);
                }
            }
            return Collections.unmodifiableMap(fields);
        }

        /** A field that the file leaves out, as if it stood here with this value. */
        Part assumed(String name, String yaml) {
            return new Part(child(name), line, compose(yaml));
        }

        /** The part at a path such as {@code rules[2].to}, on the line of the nearest part that is written. */
        Part find(String field) {
            Part found = this;
            for (String step : field.split("\\.|(?=\\[)")) {
                if (step.matches("\\[\\d+]")) {
                    int index = Integer.parseInt(step.substring(1, step.length() - 1));
                    found = index < found.items().size() ? found.items().get(index) : found;
                } else if (!step.isEmpty()) {
                    Map<String, Part> fields = found.node instanceof MappingNode ? found.fields() : Map.of();
                    String name = fields.containsKey(step) ? step : Spelling.kebab(step);
                    found = fields.getOrDefault(name, found.assumed(name, ""));
                }
            }
            return found;
        }

        /** Adds every value below this part under its dotted name, as Spring's properties have them. */
        void flattenInto(Map<String, Object> properties) {
            switch (node) {
                case MappingNode _ -> fields().values().forEach(field -> field.flattenInto(properties));
                case SequenceNode _ -> items().forEach(item -> item.flattenInto(properties));
                case null, default -> properties.put(path, text());
            }
        }

        SettingsError error(String reason) {
            return new SettingsError(fileName + ", line " + line + ": " + (path.isEmpty() ? "" : path + ": ") + reason);
        }

        private String child(String name) {
            return path.isEmpty() ? name : path + "." + name;
        }
    }
}
