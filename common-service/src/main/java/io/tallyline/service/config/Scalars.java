package io.tallyline.service.config;

import io.tallyline.events.Durations;
import io.tallyline.service.Spelling;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads single values by the type that the setting has, not by YAML's guess, to which {@code 18:30} is 1110. */
final class Scalars {
    private static final Map<Class<?>, Function<String, Object>> READERS = Map.ofEntries(
            Map.entry(String.class, text -> text),
            Map.entry(int.class, Scalars::integer),
            Map.entry(Integer.class, Scalars::integer),
            Map.entry(long.class, Scalars::whole),
            Map.entry(Long.class, Scalars::whole),
            Map.entry(boolean.class, Scalars::flag),
            Map.entry(Boolean.class, Scalars::flag),
            Map.entry(Duration.class, Durations::parse),
            Map.entry(ZoneId.class, Scalars::zone),
            Map.entry(URI.class, Scalars::url),
            Map.entry(Path.class, text -> Path.of(text)));

    private Scalars() {}

    /** Null for a type that is not written as a single value. A reader throws IllegalArgumentException. */
    static @Nullable Function<String, Object> reader(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (type.getPackageName().startsWith("io.tallyline")
                    && method.getName().equals("parse")
                    && Modifier.isStatic(method.getModifiers())
                    && List.of(method.getParameterTypes()).equals(List.of(String.class))) {
                return text -> call(() -> method.invoke(null, text));
            }
        }
        return type.isEnum() ? text -> constant(type, text) : READERS.get(type);
    }

    interface Reflective {
        Object call() throws ReflectiveOperationException;
    }

    /** Lets a constructor's or a parser's own complaint through. */
    static Object call(Reflective reflective) {
        try {
            return reflective.call();
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof IllegalArgumentException complaint) {
                throw complaint;
            }
            throw new IllegalStateException(e);
        }
    }

    private static Object constant(Class<?> type, String text) {
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(Spelling.kebab(((Enum<?>) constant).name()), constant);
        }
        Object found = constants.get(text.toLowerCase(Locale.ROOT));
        if (found == null) {
            throw new IllegalArgumentException("unknown value; " + Spelling.suggest(text, constants.keySet()));
        }
        return found;
    }

    private static Object integer(String text) {
        long value = whole(text);
        if (value != (int) value) {
            throw new IllegalArgumentException("is too large");
        }
        return (int) value;
    }

    private static long whole(String text) {
        if (!text.matches("-?\\d[\\d_]{0,17}")) {
            throw new IllegalArgumentException("must be a whole number, written with digits alone");
        }
        return Long.parseLong(text.replace("_", ""));
    }

    private static Object flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("must be true or false");
        };
    }

    private static Object zone(String text) {
        Set<String> known = ZoneId.getAvailableZoneIds();
        try {
            return ZoneId.of(
                    known.stream().filter(text::equalsIgnoreCase).findAny().orElse(text));
        } catch (DateTimeException e) {
            String hint = Spelling.suggest(text, known);
            throw new IllegalArgumentException(
                    "unknown time zone; " + (hint.endsWith("?") ? hint : "write it like Asia/Seoul or UTC"), e);
        }
    }

    private static Object url(String text) {
        try {
            URI url = new URI(text);
            if (String.valueOf(url.getScheme()).matches("(?i)https?") && url.getHost() != null) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Its message repeats the URL, which may hold a token.
        }
        throw new IllegalArgumentException("must be a whole http or https URL, such as https://example.com/path");
    }
}
