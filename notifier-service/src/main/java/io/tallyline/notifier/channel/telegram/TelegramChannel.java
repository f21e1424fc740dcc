package io.tallyline.notifier.channel.telegram;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.outbound.Outbound;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** A Telegram bot. No parse mode is named, so nothing in the text is markup. */
public final class TelegramChannel implements Channel {
    private static final Logger LOG = LoggerFactory.getLogger(TelegramChannel.class);

    /** Telegram finds these even in plain text, and notifies whoever has the name. A word joiner hides them. */
    private static final Pattern MENTION = Pattern.compile("(?<!\\w)@(?=\\w)");

    private static final Room ROOM = Room.ofCharacters(4_096).escaping("@", 2);

    private final Endpoint endpoint;
    private final @Nullable Long thread;
    private volatile String chat;

    public TelegramChannel(ChannelSettings.Telegram settings, Outbound outbound) {
        String token = settings.token().reveal();
        this.endpoint = new Endpoint(outbound, Endpoint.join(settings.url(), "/bot" + token + "/sendMessage"));
        this.thread = settings.thread();
        this.chat = settings.chat();
    }

    /** A group takes 20 messages a minute. */
    @Override
    public Terms terms() {
        return Terms.forPeople(ROOM, Duration.ofSeconds(3));
    }

    @Override
    public Delivery send(Message message) {
        String before = chat;
        Delivery delivery = post(message, before);
        return delivery instanceof Delivery.Done || chat.equals(before) ? delivery : post(message, chat);
    }

    private Delivery post(Message message, String to) {
        Map<String, Object> body = new HashMap<>();
        body.put("chat_id", to);
        body.put("text", unmention(message.whole()));
        body.put(
                "entities",
                List.of(Map.of(
                        "type",
                        "bold",
                        "offset",
                        0,
                        "length",
                        unmention(message.title()).length())));
        body.put("link_preview_options", Map.of("is_disabled", true));
        if (thread != null) {
            body.put("message_thread_id", thread);
        }
        return endpoint.post(body, this::judge);
    }

    private Delivery judge(Outbound.Reply reply) {
        JsonNode moved = reply.json().at("/parameters/migrate_to_chat_id");
        if (moved.isIntegralNumber()) {
            LOG.warn("Telegram group {} has become supergroup {}: put that id in the settings", chat, moved);
            chat = moved.toString();
        }
        return Endpoint.waiting(reply, "/parameters/retry_after");
    }

    private static String unmention(String text) {
        return MENTION.matcher(text).replaceAll("@\u2060");
    }
}
