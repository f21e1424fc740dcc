package io.tallyline.notifier.push.campaign;

import io.tallyline.events.InvalidField;
import io.tallyline.notifier.push.rules.Message;
import io.tallyline.notifier.push.rules.Plan;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The body that creates or changes a campaign. */
record PlanRequest(
        @Nullable String title,
        @Nullable String body,
        @Nullable JsonNode data,
        @Nullable String provider,
        @Nullable Instant sendAt,
        @Nullable Instant expiresAt,
        @Nullable Integer ratePerSecond) {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant TOO_LATE = Instant.parse("+10000-01-01T00:00:00Z");

    Plan toPlan() {
        if (title == null || body == null || (title + body).isBlank()) {
            throw new InvalidField(title == null ? "title" : "body", "is required");
        }
        if (data != null && !data.isNull() && !data.isObject()) {
            throw new InvalidField("data", "must be a JSON object");
        }
        Message message = new Message(
                title, body, data instanceof ObjectNode given ? given : JsonNodeFactory.instance.objectNode());
        message.checkSize();
        return new Plan(message, provider, checked("sendAt", sendAt), checked("expiresAt", expiresAt), ratePerSecond);
    }

    private static @Nullable Instant checked(String field, @Nullable Instant time) {
        if (time != null && (time.isBefore(EARLIEST) || !time.isBefore(TOO_LATE))) {
            throw new InvalidField(field, "must be in the years 1 to 9999");
        }
        return time;
    }
}
