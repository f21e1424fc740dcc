package io.tallyline.notifier.channel.rules;

import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;

/**
 * How much a service takes, and how often.
 *
 * @param room for the title and text of one message together
 * @param pause the least time between two messages that the service allows for good
 */
public record Terms(Room room, Duration pause, boolean merges) {
    /** People read chat and mail, and would rather have one message than forty. */
    public static Terms forPeople(Room room, Duration pause) {
        return new Terms(room, pause, true);
    }

    /** Programs want each notice. */
    public static Terms forPrograms(Room room, Duration pause) {
        return new Terms(room, pause, false);
    }

    /** The next message, made of the first one or more of the waiting notices. */
    public Message compose(List<Notice> waiting, IntFunction<String> heading) {
        return merges ? Message.burst(waiting, room, heading) : Message.of(waiting.getFirst(), room);
    }
}
