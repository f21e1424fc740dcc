package io.tallyline.notifier.channel.rules;

import static io.tallyline.notifier.channel.Notices.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.Notices;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class MessageTest {
    @Property(tries = 200, seed = "4")
    void everyNoticeIsNamedOnceInOrderWithinTheRoom(
            @ForAll("notices") List<Notice> notices, @ForAll @IntRange(min = 400, max = 4_000) int size) {
        Room room = Room.ofJsonBytes(size).escaping("&", 5);
        List<Notice> sent = new ArrayList<>();
        while (sent.size() < notices.size()) {
            Message message = Message.burst(notices.subList(sent.size(), notices.size()), room, n -> n + " notices");
            assertThat(room.measure(message.whole())).isLessThanOrEqualTo(size);
            assertThat(message.whole())
                    .contains(message.notices().stream().map(Notice::type).toList());
            if (message.notices().size() > 1) {
                assertThat(message.notices()).noneMatch(notice -> notice.severity() == Severity.CRITICAL);
            }
            sent.addAll(message.notices());
        }
        assertThat(sent).isEqualTo(notices);
    }

    @Provide
    Arbitrary<List<Notice>> notices() {
        return Combinators.combine(
                        Arbitraries.of(Severity.class),
                        Arbitraries.strings().withChars("ab&한").ofMinLength(1).ofMaxLength(30),
                        Arbitraries.strings()
                                .withChars("a &\"\n한\ud83d\udc4d\u0000")
                                .ofMaxLength(1_500))
                .as((severity, type, text) -> Notices.of(Notice.Kind.FAILURE, severity, type, text))
                .list()
                .ofMaxSize(30);
    }

    @Example
    void aBurstShowsEachTitleWithItsText() {
        List<Notice> waiting = List.of(failure("sync", "timeout\nafter 5 s"), failure("export", ""));
        assertThat(Message.burst(waiting, Room.ofCharacters(500), n -> n + " notices")
                        .whole())
                .isEqualTo("2 notices\n• sync failed\n  timeout after 5 s\n• export failed");
    }

    @Example
    void aCutLeavesAnEmojiWhole() {
        String family = "👩‍👩‍👧";
        assertThat(Room.ofCharacters(family.length() * 2).fit(family.repeat(3))).isEqualTo(family + "…");
    }

    @Example
    void aProgramsColoursAndLineEndsAreDropped() {
        assertThat(PlainText.lines("\u001b[31merror\u001b[0m\r\nnext\u0007\n")).isEqualTo("error\nnext�");
    }
}
