package io.tallyline.notifier.channel.webhook;

import io.tallyline.events.Alert.Severity;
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
import io.tallyline.service.outbound.WebhookSignature;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Posts each notice as JSON, as Standard Webhooks describes. */
public final class WebhookChannel implements Channel {
    private final Endpoint endpoint;
    private final @Nullable Secret secret;

    private record Body(
            String id,
            long sequence,
            Notice.Kind kind,
            String type,
            @Nullable String target,
            @Nullable String message,
            long suppressed,
            Severity severity,
            String text) {}

    public WebhookChannel(ChannelSettings.Webhook settings, Outbound outbound) {
        this.endpoint = new Endpoint(outbound, settings.url().reveal(), 410);
        this.secret = settings.secret();
    }

    @Override
    public Terms terms() {
        return Terms.forPrograms(Room.ofCharacters(64_000), Duration.ZERO);
    }

    @Override
    public Delivery send(Message message) {
        Notice notice = message.first();
        Body body = new Body(
                notice.id(),
                notice.sequence(),
                notice.kind(),
                notice.type(),
                notice.target(),
                notice.message(),
                notice.suppressed(),
                notice.severity(),
                message.whole());
        return endpoint.post(
                body, json -> WebhookSignature.headers(secret, notice.id(), Instant.now(), json), Delivery::of);
    }
}
