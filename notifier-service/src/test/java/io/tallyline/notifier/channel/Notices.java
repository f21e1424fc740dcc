package io.tallyline.notifier.channel;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.Notice.Kind;

public final class Notices {
    private Notices() {}

    public static Notice failure(String type, String text) {
        return of(Kind.FAILURE, Severity.ERROR, type, text);
    }

    public static Notice of(Kind kind, Severity severity, String type, String text) {
        String id = kind + "-" + Integer.toHexString(type.hashCode());
        String incident = kind == Kind.DIGEST ? null : type;
        return new Notice(id, 1, kind, type, null, text, 0, type + " failed", text, severity, true, incident);
    }
}
