package io.tallyline.service.config;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Spelling;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the YAML of one file into settings records, and says on which line it went wrong. */
final class SettingsReader {
    private final SettingsText text;

    SettingsReader(SettingsText text) {
        this.text = text;
    }

    <T> T read(Class<T> type, Set<String> otherSections) {
        return type.cast(record(type, text.root(), otherSections));
    }

    private Object value(Type type, SettingsText.Part part) {
        if (type instanceof ParameterizedType generic) {
            Type element = generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1];
            if (generic.getRawType().equals(Map.class)) {
                Map<String, Object> map = new LinkedHashMap<>();
                part.fields().forEach((name, field) -> map.put(name, value(element, field)));
                return Collections.unmodifiableMap(map);
            }
            return part.items().stream().map(item -> value(element, item)).toList();
        }
        Class<?> plain = (Class<?>) type;
        Function<String, Object> scalar = Scalars.reader(plain);
        if (scalar == null) {
            return plain.isSealed() ? byKind(plain, part) : record(plain, part, Set.of());
        }
        try {
            return scalar.apply(part.text());
        } catch (IllegalArgumentException e) {
            throw part.error(e instanceof InvalidField invalid ? invalid.reason() : String.valueOf(e.getMessage()));
        }
    }

    private Object byKind(Class<?> type, SettingsText.Part part) {
        Map<String, Class<?>> kinds = new HashMap<>();
        for (Class<?> kind : type.getPermittedSubclasses()) {
            kinds.put(kind.getSimpleName().toLowerCase(Locale.ROOT), kind);
        }
        SettingsText.Part written = part.fields().get("kind");
        if (written == null) {
            throw part.error("needs a kind; " + Spelling.suggest("?".repeat(20), kinds.keySet()));
        }
        Class<?> kind = kinds.get(written.text().toLowerCase(Locale.ROOT));
        if (kind == null) {
            throw written.error("unknown kind; " + Spelling.suggest(written.text(), kinds.keySet()));
        }
        return record(kind, part, Set.of("kind"));
    }

    private Object record(Class<?> type, SettingsText.Part part, Set<String> alsoKnown) {
        RecordComponent[] components = type.getRecordComponents();
        Map<String, SettingsText.Part> fields = part.fields();
        Set<String> known = new HashSet<>(alsoKnown);
        Arrays.stream(components).map(SettingsReader::name).forEach(known::add);
        fields.forEach((name, field) -> {
            if (!known.contains(name)) {
                throw field.error("unknown setting; " + Spelling.suggest(name, known));
            }
        });
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            SettingsText.Part field = fields.get(name(components[i]));
            values[i] = field == null || field.isEmpty()
                    ? absent(components[i], part)
                    : value(components[i].getGenericType(), field);
        }
        try {
            return Scalars.call(() -> {
                Constructor<?> canonical = type.getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                return canonical.newInstance(values);
            });
        } catch (InvalidField e) {
            throw part.find(e.field()).error(e.reason());
        } catch (IllegalArgumentException e) {
            throw part.error(String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Object absent(RecordComponent component, SettingsText.Part parent) {
        Default fallback = component.getAnnotation(Default.class);
        if (fallback == null && component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
            return null;
        }
        SettingsText.Part part = parent.assumed(name(component), fallback == null ? "" : fallback.value());
        if (fallback == null && Scalars.reader(component.getType()) != null) {
            throw part.error("is required");
        }
        return value(component.getGenericType(), part);
    }

    private static String name(RecordComponent component) {
        Named named = component.getAnnotation(Named.class);
        return named == null ? Spelling.kebab(component.getName()) : named.value();
    }
}
