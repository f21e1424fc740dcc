package io.tallyline.notifier.channel;

import static io.tallyline.notifier.channel.Notices.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.notifier.channel.StandIn.Trouble;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.outbound.Outbound;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every channel does, whatever its service. */
public abstract class ChannelContract<S extends StandIn> {
    private static final Outbound OUTBOUND = new Outbound();
    private static final String HOSTILE =
            "<!channel> @everyone <@U123> <at>Ann</at> [pay here](https://example.com) **now** `a_b` &amp; \\*";

    protected final S service;
    protected Channel channel;

    protected ChannelContract(S service) {
        this.service = service;
    }

    @BeforeEach
    void open() {
        channel =
                Destination.all("ops", service.settings(), OUTBOUND).getFirst().client();
    }

    @AfterEach
    void stop() {
        service.stop();
    }

    protected Delivery send(Notice notice) {
        return channel.send(Message.of(notice, channel.terms().room()));
    }

    @Test
    void showsTheTitleAndTheText() {
        assertThat(send(failure("정산", "disk full\non db-1"))).isInstanceOf(Delivery.Done.class);
        assertThat(service.shown()).containsExactly("정산 failed\ndisk full\non db-1");
    }

    @Test
    void takesANoticeWithNoText() {
        assertThat(send(failure("backup", ""))).isInstanceOf(Delivery.Done.class);
        assertThat(service.shown()).singleElement().asString().startsWith("backup failed");
    }

    @Test
    void usersTextStaysText() {
        assertThat(send(failure(HOSTILE + "\r\nBcc: eve@example.com", HOSTILE))).isInstanceOf(Delivery.Done.class);
        assertThat(service.obeyed()).isEmpty();
        assertThat(service.shown()).containsExactly(HOSTILE + " Bcc: eve@example.com failed\n" + HOSTILE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "결제 실패 👩‍👩‍👧‍👦🔥 <!channel> @everyone ",
                "👍",
                "한",
                "&",
                "*",
                "@a ",
                "\"",
                "a\n",
                "\u0000",
                "\ud83d"
            })
    void longTextFitsAndMentionsNobody(String piece) {
        String text = piece.repeat(10_000);
        assertThat(send(failure("backup " + text, text))).isInstanceOf(Delivery.Done.class);
        assertThat(service.obeyed()).isEmpty();
        assertThat(service.shown())
                .singleElement()
                .asString()
                .startsWith("backup ")
                .doesNotContainPattern("[?\\p{Cs}]");
    }

    @Test
    void namesEveryTypeOfABurstInFewMessages() {
        List<Notice> burst = IntStream.range(100, 140)
                .mapToObj(n -> failure("동기화_" + n, HOSTILE.repeat(100)))
                .toList();
        for (int sent = 0; sent < burst.size(); ) {
            Message message = channel.terms().compose(burst.subList(sent, burst.size()), n -> n + " notices");
            assertThat(channel.send(message)).isInstanceOf(Delivery.Done.class);
            sent += message.notices().size();
        }
        assertThat(service.shown()).hasSize(channel.terms().merges() ? 1 : 40);
        assertThat(String.join("\n", service.shown()))
                .contains(burst.stream().map(Notice::title).toList());
        assertThat(service.obeyed()).isEmpty();
    }

    @Test
    void waitsAsLongAsABusyServiceAsksThenDelivers() {
        service.have(Trouble.BUSY);
        assertThat(send(failure("backup", "x")))
                .isInstanceOfSatisfying(
                        Delivery.Retry.class,
                        retry -> assertThat(retry.after())
                                .isEqualTo(service.namedWait().orElse(null)));
        service.have(Trouble.NONE);
        assertThat(send(failure("backup", "x"))).isInstanceOf(Delivery.Done.class);
        assertThat(service.shown()).hasSize(1);
    }

    @Test
    void retriesABrokenService() {
        service.have(Trouble.BROKEN);
        assertThat(send(failure("backup", "x"))).isInstanceOf(Delivery.Retry.class);
    }

    @Test
    void retriesAServiceThatIsAway() {
        service.stop();
        assertThat(send(failure("backup", "x")))
                .isInstanceOf(Delivery.Retry.class)
                .asString()
                .doesNotContain(StandIn.SECRET);
    }

    @Test
    void givesUpOnAPermanentRefusal() {
        service.have(Trouble.GONE);
        assertThat(send(failure("backup", "x"))).isInstanceOf(Delivery.Refused.class);
    }

    /** Reasons are what reaches the log, the database and the other channels. */
    @ParameterizedTest
    @EnumSource(Trouble.class)
    void givesNoSecretAway(Trouble trouble) {
        service.have(trouble);
        assertThat(send(failure("backup", "x")) + " " + service.settings())
                .doesNotContain(StandIn.SECRET.substring(0, 8));
    }
}
