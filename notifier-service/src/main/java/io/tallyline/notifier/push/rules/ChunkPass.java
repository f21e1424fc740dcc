package io.tallyline.notifier.push.rules;

import io.tallyline.notifier.push.rules.ChunkVerdict.Next;
import io.tallyline.notifier.push.rules.UserResult.DeviceResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a chunk: which devices to try, and what their answers mean. */
public final class ChunkPass {
    /** Fewer faltering devices than this may be bad devices rather than a bad provider. */
    private static final int OUTAGE_FROM = 10;

    public record DeadDevice(UUID id, long since) {}

    public record Result(ChunkResults results, ChunkVerdict verdict, List<DeadDevice> dead) {}

    private final ChunkResults before;
    private final int round;
    private final List<UserResult> planned = new ArrayList<>();
    private final List<Device> targets = new ArrayList<>();
    private final BitSet repeats = new BitSet();

    public ChunkPass(List<Recipient> recipients, ChunkResults before, int round) {
        this.before = before;
        this.round = round;
        Map<String, UserResult> known = HashMap.newHashMap(before.users().size());
        before.users().forEach(user -> known.put(user.userId(), user));
        recipients.forEach(recipient -> planned.add(plan(recipient, known.get(recipient.userId()))));
    }

    public List<Device> targets() {
        return targets;
    }

    public int usersAimedAt() {
        return (int) planned.stream()
                .filter(user -> user.devices().stream().anyMatch(device -> device.fate() == Fate.PENDING))
                .count();
    }

    /** Differs between two passes exactly when the first had an answer, so a gateway can drop repeats by it. */
    public String callId(String collapseId, int chunk) {
        return collapseId + "-" + chunk + "-" + before.calls();
    }

    private UserResult plan(Recipient recipient, @Nullable UserResult known) {
        List<Device> reachable = recipient.optedOut() ? List.of() : recipient.devices();
        List<DeviceResult> devices = new ArrayList<>(reachable.size());
        if (known == null || (before.round() != round && known.fate() == Fate.FAILED && !reachable.isEmpty())) {
            reachable.forEach(device -> devices.add(new DeviceResult(device.id(), Fate.PENDING, 0, "")));
            targets.addAll(reachable);
        } else if (known.devices().isEmpty()) {
            return known;
        } else {
            for (DeviceResult result : known.devices()) {
                if (result.fate() != Fate.PENDING || aimAgain(result, reachable)) {
                    devices.add(result);
                }
            }
        }
        String skipReason = recipient.optedOut() ? UserResult.OPTED_OUT : UserResult.NO_DEVICE;
        return new UserResult(recipient.userId(), devices.isEmpty() ? skipReason : "", devices);
    }

    /** A device that was removed, or whose user opted out, while it waited is dropped. */
    private boolean aimAgain(DeviceResult waiting, List<Device> reachable) {
        for (Device device : reachable) {
            if (device.id().equals(waiting.device())) {
                repeats.set(targets.size(), waiting.attempts() > 0);
                return targets.add(device);
            }
        }
        return false;
    }

    /** The answers are in the order of {@link #targets()}. */
    public Result settle(List<Answer> answers) {
        Set<String> faltering = faltering(answers);
        Settling settling = new Settling();
        var next = answers.iterator();
        var target = targets.iterator();
        List<UserResult> users = new ArrayList<>(planned.size());
        for (UserResult user : planned) {
            List<DeviceResult> devices = new ArrayList<>(user.devices());
            devices.replaceAll(device -> device.fate() == Fate.PENDING
                    ? settling.of(
                            device,
                            next.next(),
                            faltering.contains(target.next().provider()))
                    : device);
            users.add(new UserResult(user.userId(), user.skipReason(), devices));
        }
        ChunkResults after = new ChunkResults(round, before.calls() + (settling.answered ? 1 : 0), users);
        Tally tally = after.tallyIn(round);
        ChunkVerdict verdict = new ChunkVerdict(
                settling.next(2 * tally.total() >= users.size()),
                tally.minus(before.tallyIn(round)),
                settling.delayMillis,
                settling.tried,
                settling.refused,
                settling.blocked == null ? settling.reason : settling.blocked);
        return new Result(after, verdict, settling.dead);
    }

    /** The providers that were busy for most of their devices' first attempts. */
    private Set<String> faltering(List<Answer> answers) {
        Map<String, Integer> busy = new HashMap<>();
        for (int i = 0; i < answers.size(); i++) {
            if (answers.get(i) instanceof Answer.Busy && !repeats.get(i)) {
                busy.merge(targets.get(i).provider(), 1, Integer::sum);
            }
        }
        busy.entrySet().removeIf(of -> of.getValue() < OUTAGE_FROM || 2L * of.getValue() <= firstAttempts(of.getKey()));
        return busy.keySet();
    }

    private long firstAttempts(String provider) {
        return IntStream.range(0, targets.size())
                .filter(i -> !repeats.get(i) && targets.get(i).provider().equals(provider))
                .count();
    }

    private static final class Settling {
        private final List<DeadDevice> dead = new ArrayList<>();
        private @Nullable String blocked;
        private String reason = "";
        private boolean answered;
        private boolean away;
        private boolean waiting;
        private long delayMillis;
        private int tried;
        private int refused;

        DeviceResult of(DeviceResult device, Answer answer, boolean outage) {
            return switch (answer) {
                case Answer.Sent _ -> attempted(device, Fate.SENT, "");
                case Answer.Refused(String why) -> refused(device, Fate.FAILED, why);
                case Answer.Dead(String why, long since) -> {
                    dead.add(new DeadDevice(device.device(), since));
                    yield attempted(device, Fate.FAILED, why);
                }
                case Answer.Failed(String why, var retries) -> failed(device, why, retries);
                case Answer.Busy(String why, var retries) ->
                    outage ? postponed(device, why, retries.delayAfter(1)) : failed(device, why, retries);
                case Answer.Away(String why, var delay) -> postponed(device, why, delay.toMillis());
                case Answer.Blocked(String why) -> {
                    blocked = why;
                    yield postponed(device, why, 0);
                }
            };
        }

        private DeviceResult failed(DeviceResult device, String why, Answer.Retries retries) {
            if (device.attempts() + 1 >= retries.attempts()) {
                return refused(device, Fate.FAILED, why);
            }
            waiting = true;
            delayMillis = Math.max(delayMillis, retries.delayAfter(device.attempts() + 1));
            return refused(device, Fate.PENDING, why);
        }

        private DeviceResult refused(DeviceResult device, Fate fate, String why) {
            refused += device.attempts() == 0 ? 1 : 0;
            return attempted(device, fate, why);
        }

        private DeviceResult attempted(DeviceResult device, Fate fate, String why) {
            answered = true;
            tried += device.attempts() == 0 ? 1 : 0;
            reason = why.isEmpty() ? reason : why;
            return new DeviceResult(device.device(), fate, device.attempts() + 1, why);
        }

        private DeviceResult postponed(DeviceResult device, String why, long millis) {
            away = true;
            reason = why;
            delayMillis = Math.max(delayMillis, millis);
            return new DeviceResult(device.device(), Fate.PENDING, device.attempts(), why);
        }

        Next next(boolean mostlySettled) {
            if (blocked != null) {
                return Next.BLOCKED;
            }
            if (away) {
                return Next.OUTAGE;
            }
            if (waiting) {
                return mostlySettled ? Next.STRAGGLERS : Next.AGAIN;
            }
            return Next.FINISHED;
        }
    }
}
