package io.tallyline.notifier.push.store;

import io.tallyline.notifier.push.rules.ChunkResults;
import io.tallyline.notifier.push.rules.Fate;
import io.tallyline.notifier.push.rules.UserResult;
import io.tallyline.notifier.push.rules.UserResult.DeviceResult;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A chunk's results are one blob, because a row per device would cost more than the request that it records. */
public final class ResultsCodec {
    /** Stored by position. */
    private static final List<Fate> FATES = List.of(Fate.PENDING, Fate.SENT, Fate.FAILED, Fate.SKIPPED);

    private ResultsCodec() {}

    public static byte[] write(ChunkResults results) {
        WireOut out = Blobs.start(16 + 40 * results.users().size());
        out.number(results.round())
                .number(results.calls())
                .number(results.users().size());
        for (UserResult user : results.users()) {
            out.string(user.userId())
                    .string(user.skipReason())
                    .number(user.devices().size());
            for (DeviceResult device : user.devices()) {
                out.fixed(device.device().getMostSignificantBits())
                        .fixed(device.device().getLeastSignificantBits())
                        .tag(FATES.indexOf(device.fate()))
                        .number(device.attempts())
                        .string(device.reason());
            }
        }
        return out.toBytes();
    }

    static ChunkResults read(byte[] blob) {
        WireIn in = Blobs.open(blob);
        int round = in.integer();
        int calls = in.integer();
        List<UserResult> users = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            users.add(new UserResult(in.string(), in.string(), devices(in)));
        }
        return new ChunkResults(round, calls, users);
    }

    private static List<DeviceResult> devices(WireIn in) {
        List<DeviceResult> devices = new ArrayList<>(1);
        for (int left = in.integer(); left > 0; left--) {
            devices.add(
                    new DeviceResult(new UUID(in.fixed(), in.fixed()), FATES.get(in.tag()), in.integer(), in.string()));
        }
        return devices;
    }
}
