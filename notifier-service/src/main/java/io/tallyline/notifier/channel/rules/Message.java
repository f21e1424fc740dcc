package io.tallyline.notifier.channel.rules;

import io.tallyline.events.Alert.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * What one call to a channel says: one notice, or a burst of them. The title is one line, and {@link #whole()} fits the
 * room that the message was made for.
 */
public record Message(List<Notice> notices, String title, String text) {
    private static final Room TITLE = Room.ofCharacters(400);
    private static final String BULLET = "• ";

    /** Below this, what is left of a notice's text would tell nobody anything. */
    private static final int LEAST_DETAIL = 24;

    public static Message of(Notice notice, Room room) {
        String title = room.resized(room.size() / 2).fit(title(notice));
        Room rest = room.resized(room.size() - room.measure(title + "\n"));
        return new Message(List.of(notice), title, rest.fit(PlainText.lines(notice.text())));
    }

    /**
     * Merges as many of the first waiting notices as the room can name. Order is kept, so a burst ends before a notice
     * that must go alone. Titles come first, and the texts share what room is left.
     *
     * @param heading words the title of a burst of so many notices
     */
    public static Message burst(List<Notice> waiting, Room room, IntFunction<String> heading) {
        int left = room.size() - room.measure(heading.apply(waiting.size()));
        List<Notice> taken = new ArrayList<>();
        for (Notice notice : waiting) {
            int line = room.measure("\n" + BULLET + title(notice));
            if (!notice.mergeable() || notice.severity() == Severity.CRITICAL || line > left) {
                break;
            }
            left -= line;
            taken.add(notice);
        }
        if (taken.size() < 2) {
            return of(waiting.getFirst(), room);
        }
        Room share = room.resized(left / taken.size() - room.measure("\n  "));
        String text = taken.stream().map(notice -> entry(notice, share)).collect(Collectors.joining("\n"));
        return new Message(List.copyOf(taken), heading.apply(taken.size()), text);
    }

    /** The only notice, for channels that never merge. */
    public Notice first() {
        return notices.getFirst();
    }

    public String whole() {
        return text.isEmpty() ? title : title + "\n" + text;
    }

    private static String entry(Notice notice, Room share) {
        String detail = share.size() < LEAST_DETAIL ? "" : share.fit(PlainText.line(notice.text()));
        return BULLET + title(notice) + (detail.isEmpty() ? "" : "\n  " + detail);
    }

    private static String title(Notice notice) {
        return TITLE.fit(PlainText.line(notice.title()));
    }
}
