package io.tallyline.notifier.channel.discord;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.outbound.Outbound;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.web.util.UriComponentsBuilder;

/** A Discord webhook. */
public final class DiscordChannel implements Channel {
    private static final String MARKUP = "\\*_~`|<>#[]";

    /** Discord takes a bare link whole, so a backslash there would become part of the address. */
    private static final Pattern LINK_OR_MARKUP = Pattern.compile("(https?://[\\w./?&=%:#~+-]+)|[\\\\*_~`|<>#\\[\\]]");

    private static final String BOLD = "**";
    private static final Room ROOM =
            Room.ofCharacters(2_000 - 2 * BOLD.length()).escaping(MARKUP, 2);
    private static final int NO_LINK_PREVIEWS = 1 << 2;

    private final Endpoint endpoint;

    public DiscordChannel(ChannelSettings.Discord settings, Outbound outbound) {
        // Without wait, Discord answers with success before it knows whether the message was saved.
        String url = UriComponentsBuilder.fromUriString(settings.url().reveal())
                .replaceQueryParam("wait", true)
                .build()
                .toUriString();
        // Discord bans an address that keeps calling a deleted webhook.
        this.endpoint = new Endpoint(outbound, url, 404);
    }

    @Override
    public Terms terms() {
        return Terms.forPeople(ROOM, Duration.ofSeconds(2));
    }

    @Override
    public Delivery send(Message message) {
        String content = BOLD + escape(message.title()) + BOLD + "\n" + escape(message.text());
        return endpoint.post(
                Map.of(
                        "content",
                        content.strip(),
                        "allowed_mentions",
                        Map.of("parse", List.of()),
                        "flags",
                        NO_LINK_PREVIEWS),
                reply -> Endpoint.waiting(reply, "/retry_after"));
    }

    private static String escape(String text) {
        return LINK_OR_MARKUP.matcher(text).replaceAll(found -> found.group(1) == null ? "\\\\$0" : "$0");
    }
}
