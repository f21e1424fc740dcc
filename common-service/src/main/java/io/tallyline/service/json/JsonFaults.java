package io.tallyline.service.json;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Addresses;
import io.tallyline.service.Causes;
import io.tallyline.service.Excerpt;
import io.tallyline.service.Limits;
import io.tallyline.service.Spelling;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.PropertyBindingException;

/** Says what is wrong with a piece of JSON in the API's words, not in Jackson's. */
public final class JsonFaults {
    private static final int LONGEST_NAME = 80;

    private JsonFaults() {}

    public static InvalidField explain(JacksonException e) {
        String path = e.getPath().stream()
                .map(step -> step.getPropertyName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + shorten(step.getPropertyName()))
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        if (isSyntax(e)) {
            return new InvalidField("", syntax(e));
        }
        InvalidField own = Causes.find(e, InvalidField.class);
        return own == null ? new InvalidField(path, reason(e)) : own.within(path);
    }

    /** After such a fault the parser cannot tell where the next value starts. */
    static boolean isSyntax(JacksonException e) {
        return e instanceof StreamConstraintsException || (e instanceof StreamReadException && !isOutOfRange(e));
    }

    /** Jackson reports {@code 1e9999999999} as it does broken syntax, though the parser is past the number. */
    private static boolean isOutOfRange(JacksonException e) {
        return e instanceof InputCoercionException || e.getCause() instanceof NumberFormatException;
    }

    private static String syntax(JacksonException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof StreamConstraintsException) {
            return message.contains("nesting depth")
                    ? "the JSON is nested more than " + Limits.JSON_DEPTH + " levels deep"
                    : "the JSON holds a name or a number that is too long";
        }
        TokenStreamLocation at = e.getLocation();
        String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return "not valid JSON" + place + ": "
                + Addresses.mask(
                        message.replaceAll("(?s) \\((start marker|for ).*|: (enable|was expecting \\().*", ""));
    }

    private static String reason(JacksonException e) {
        return switch (e) {
            case PropertyBindingException unknown ->
                "unknown field; "
                        + Spelling.suggest(
                                unknown.getPropertyName(),
                                unknown.getKnownPropertyIds().stream()
                                        .map(String::valueOf)
                                        .toList());
            case InvalidTypeIdException unknown -> unknown.getTypeId() == null ? "needs a type" : "has an unknown type";
            case InvalidFormatException wrong
            when wrong.getTargetType().isEnum() ->
                "unknown value; "
                        + Spelling.suggest(String.valueOf(wrong.getValue()), constants(wrong.getTargetType()));
            case MismatchedInputException wrong
            when wrong.getTargetType() != null -> "must be " + describe(wrong.getTargetType());
            case StreamReadException unread when isOutOfRange(unread) -> "is too large a number";
            default ->
                e.getCause() instanceof IllegalArgumentException complaint
                        ? String.valueOf(complaint.getMessage())
                        : "cannot be read";
        };
    }

    /** What a value of this type looks like, to end "must be". */
    public static String describe(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + String.join(", ", constants(type));
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "string" -> "text";
            case "int", "integer", "long" -> "a whole number";
            case "double", "float", "bigdecimal" -> "a number";
            case "boolean" -> "true or false";
            case "uri" -> "a URL";
            case "localdate" -> "a date, such as 2026-05-17";
            default -> "a JSON object";
        };
    }

    private static List<String> constants(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> Spelling.kebab(((Enum<?>) constant).name()))
                .toList();
    }

    private static String shorten(String name) {
        return Addresses.mask(Excerpt.start(name, LONGEST_NAME));
    }
}
