package io.tallyline.notifier.alert.api;

import io.tallyline.events.InvalidField;
import io.tallyline.service.config.NamePattern;

/** Checks of the values that several routes take. */
final class Parameters {
    private Parameters() {}

    static NamePattern pattern(String field, String text) {
        try {
            return new NamePattern(text);
        } catch (InvalidField e) {
            throw e.within(field);
        }
    }
}
