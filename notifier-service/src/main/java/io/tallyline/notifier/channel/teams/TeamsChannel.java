package io.tallyline.notifier.channel.teams;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.outbound.Outbound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Microsoft Teams webhook, of a workflow or an older connector. The card is made of text runs, which have no markup. */
public final class TeamsChannel implements Channel {
    /** Teams takes about 28 kB, counted in UTF-16. Each line of the text also costs a block of its own. */
    private static final Room ROOM = Room.ofJsonBytes(13_000).escaping("\n", 100);

    /** A connector reports a failure in the body of a 200. */
    private static final Pattern FAILURE = Pattern.compile("returned HTTP error (\\d{3})");

    private final Endpoint endpoint;

    public TeamsChannel(ChannelSettings.Teams settings, Outbound outbound) {
        this.endpoint = new Endpoint(outbound, settings.url().reveal());
    }

    /** Teams allows four messages a second, but only 60 in half a minute. */
    @Override
    public Terms terms() {
        return Terms.forPeople(ROOM, Duration.ofSeconds(1));
    }

    @Override
    public Delivery send(Message message) {
        List<Object> blocks = new ArrayList<>();
        blocks.add(block(Map.of("type", "TextRun", "text", message.title(), "weight", "Bolder")));
        message.text()
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> blocks.add(block(Map.of("type", "TextRun", "text", line))));
        Map<String, Object> card = Map.of("type", "AdaptiveCard", "version", "1.2", "body", blocks);
        Map<String, Object> attachment =
                Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card);
        return endpoint.post(Map.of("type", "message", "attachments", List.of(attachment)), TeamsChannel::judge);
    }

    private static Map<String, Object> block(Map<String, String> run) {
        return Map.of("type", "RichTextBlock", "spacing", "Small", "inlines", List.of(run));
    }

    private static Delivery judge(Outbound.Reply reply) {
        Matcher failure = FAILURE.matcher(reply.text());
        int status = failure.find() ? Integer.parseInt(failure.group(1)) : reply.status();
        return Delivery.of(new Outbound.Reply(status, reply.headers(), reply.body()));
    }
}
