package io.tallyline.notifier.push.store;

import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.List;

/** What the binary forms of campaigns have in common. */
final class Blobs {
    private Blobs() {}

    static WireOut writeIds(List<String> ids, WireOut out) {
        out.number(ids.size());
        ids.forEach(out::string);
        return out;
    }

    static List<String> readIds(WireIn in) {
        List<String> ids = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            ids.add(in.string());
        }
        return ids;
    }

    /** Every stored blob starts with its version. */
    static WireOut start(int capacity) {
        return new WireOut(capacity).tag(1);
    }

    static WireIn open(byte[] blob) {
        return new WireIn(blob).version(1, "push record");
    }
}
