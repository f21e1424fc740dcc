package io.tallyline.notifier.channel.ntfy;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.Secret;
import io.tallyline.service.outbound.Outbound;
import java.time.Duration;
import java.util.Map;

/** An ntfy topic. JSON goes to the server's root, and keeps users' text out of the headers. */
public final class NtfyChannel implements Channel {
    /** From 4,096 bytes on, ntfy would turn the message into an attachment. */
    private static final Room ROOM = Room.ofJsonBytes(4_000);

    private final Endpoint endpoint;
    private final Secret topic;
    private final Map<String, String> headers;

    public NtfyChannel(ChannelSettings.Ntfy settings, Outbound outbound) {
        Secret token = settings.token();
        this.topic = settings.topic();
        this.headers = token == null ? Map.of() : Map.of("Authorization", "Bearer " + token.reveal());
        this.endpoint = new Endpoint(outbound, Endpoint.join(settings.url(), "/"));
    }

    /** A server's default allowance refills by one request in five seconds. */
    @Override
    public Terms terms() {
        return Terms.forPeople(ROOM, Duration.ofSeconds(5));
    }

    @Override
    public Delivery send(Message message) {
        int priority =
                message.notices().stream().mapToInt(NtfyChannel::priority).max().orElseThrow();
        // ntfy shows the word "triggered" in place of an empty message.
        String text = message.text().isEmpty() ? message.title() : message.text();
        return endpoint.post(
                Map.of("topic", topic.reveal(), "title", message.title(), "message", text, "priority", priority),
                _ -> headers,
                Delivery::of);
    }

    private static int priority(Notice notice) {
        if (notice.kind() == Notice.Kind.RECOVERY) {
            return 3;
        }
        return switch (notice.severity()) {
            case CRITICAL -> 5;
            case ERROR -> 4;
            case WARNING -> 3;
            case INFO -> 2;
        };
    }
}
