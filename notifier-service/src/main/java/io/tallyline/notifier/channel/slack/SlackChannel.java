package io.tallyline.notifier.channel.slack;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.outbound.Outbound;
import java.time.Duration;
import java.util.Map;

/** A Slack incoming webhook. */
public final class SlackChannel implements Channel {
    /** Slack splits a longer text into several messages. */
    private static final Room ROOM = Room.ofCharacters(4_000).escaping("&<>", 5);

    private final Endpoint endpoint;

    public SlackChannel(ChannelSettings.Slack settings, Outbound outbound) {
        this.endpoint = new Endpoint(outbound, settings.url().reveal());
    }

    @Override
    public Terms terms() {
        return Terms.forPeople(ROOM, Duration.ofSeconds(1));
    }

    @Override
    public Delivery send(Message message) {
        // Every mention and disguised link in Slack is written between angle brackets.
        String text = message.whole().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return endpoint.post(
                Map.of("text", text, "mrkdwn", false, "unfurl_links", false, "unfurl_media", false), Delivery::of);
    }
}
