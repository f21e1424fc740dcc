package io.tallyline.counter.read;

import io.tallyline.events.InvalidField;
import io.tallyline.service.Spelling;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.Page;
import io.tallyline.service.visit.NormalForm;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** A request's parameters. A fault in one is an {@link InvalidField}. */
record Query(HotRequest request) {
    /** An unknown name is most often the tail of a URL that was not escaped. One that starts with _ is a cache buster. */
    static Query of(HotRequest request, List<String> known) {
        for (String name : request.parameters().keySet()) {
            if (!known.contains(name) && !name.startsWith("_")) {
                throw new InvalidField(
                        name,
                        "unknown parameter (in a URL that you pass, write & as %26); " + Spelling.suggest(name, known));
            }
        }
        return new Query(request);
    }

    /** An empty value counts as none, as a form sends it. */
    Optional<String> text(String name) {
        return Optional.ofNullable(request.parameter(name)).filter(value -> !value.isEmpty());
    }

    /** Which of the parameters that name what to read was given. Exactly one must be. */
    String subject(List<String> names) {
        String given = null;
        for (String name : names) {
            if (text(name).isPresent()) {
                if (given != null) {
                    throw new InvalidField(name, "cannot be given together with " + given);
                }
                given = name;
            }
        }
        if (given == null) {
            throw new InvalidField(
                    names.getFirst(), "is required, or else " + String.join(" or ", names.subList(1, names.size())));
        }
        return given;
    }

    Optional<String> site() {
        return text("site").map(host -> NormalForm.site("site", host));
    }

    Optional<LocalDate> date(String name) {
        return text(name).map(value -> {
            try {
                if (value.length() == "2026-05-17".length()) {
                    return LocalDate.parse(value);
                }
            } catch (DateTimeParseException e) {
                // Falls through to the one message.
            }
            throw new InvalidField(name, "must be a date such as 2026-05-17");
        });
    }

    /** The first choice is the default. */
    String oneOf(String name, String... choices) {
        String value = text(name).orElse(choices[0]);
        if (!List.of(choices).contains(value)) {
            throw new InvalidField(name, "unknown value; " + Spelling.suggest(value, List.of(choices)));
        }
        return value;
    }

    int limit(int usual, int most) {
        String value = text("limit").orElse(Integer.toString(usual));
        return Page.checkLimit(value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0, most);
    }

    boolean wantsCsv() {
        return oneOf("format", "json", "csv").equals("csv");
    }

    static void checkOrder(LocalDate from, LocalDate to) {
        if (from.isAfter(to)) {
            throw new InvalidField("from", "must not be after " + to);
        }
    }
}
