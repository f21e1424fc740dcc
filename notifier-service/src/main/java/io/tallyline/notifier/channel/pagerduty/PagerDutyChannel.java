package io.tallyline.notifier.channel.pagerduty;

import io.tallyline.notifier.channel.Channel;
import io.tallyline.notifier.channel.Endpoint;
import io.tallyline.notifier.channel.rules.Message;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.PlainText;
import io.tallyline.notifier.channel.rules.Room;
import io.tallyline.notifier.channel.rules.Terms;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.Secret;
import io.tallyline.service.outbound.Outbound;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** PagerDuty's Events API v2. A notice that no recovery will follow goes as a change event, which wakes nobody. */
public final class PagerDutyChannel implements Channel {
    private static final Room SUMMARY = Room.ofJsonBytes(1_024);

    private final Endpoint alerts;
    private final Endpoint changes;
    private final Secret routingKey;

    public PagerDutyChannel(ChannelSettings.PagerDuty settings, Outbound outbound) {
        this.routingKey = settings.routingKey();
        this.alerts = new Endpoint(outbound, Endpoint.join(settings.url(), "/v2/enqueue"));
        this.changes = new Endpoint(outbound, Endpoint.join(settings.url(), "/v2/change/enqueue"));
    }

    /** A routing key takes about 120 events a minute. */
    @Override
    public Terms terms() {
        return Terms.forPrograms(Room.ofJsonBytes(64_000), Duration.ofMillis(500));
    }

    @Override
    public Delivery send(Message message) {
        Notice notice = message.first();
        Map<String, Object> payload = new HashMap<>();
        payload.put("summary", SUMMARY.fit(message.title()));
        String target = SUMMARY.fit(PlainText.line(Objects.toString(notice.target(), "")));
        payload.put("source", target.isEmpty() ? "tallyline" : target);
        payload.put("custom_details", Map.of("text", message.text(), "suppressed", notice.suppressed()));
        Map<String, Object> event = new HashMap<>(Map.of("routing_key", routingKey.reveal(), "payload", payload));
        if (notice.incident() == null) {
            return changes.post(event, Delivery::of);
        }
        payload.put("severity", notice.severity());
        payload.put("class", SUMMARY.fit(PlainText.line(notice.type())));
        event.put("event_action", notice.kind() == Notice.Kind.RECOVERY ? "resolve" : "trigger");
        // A digest of the name, since cutting it to 255 characters could join two incidents.
        event.put(
                "dedup_key",
                "tallyline-" + UUID.nameUUIDFromBytes(notice.incident().getBytes(StandardCharsets.UTF_8)));
        return alerts.post(event, Delivery::of);
    }
}
