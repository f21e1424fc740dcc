package io.tallyline.notifier.push.provider;

import io.tallyline.notifier.push.provider.http2.Http2Client.Reply;
import io.tallyline.notifier.push.rules.Answer;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.outbound.Outbound;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/**
 * Reads FCM's replies. A device is dead only by the structured code: a bare 404 may be a wrong project,
 * {@code INVALID_ARGUMENT} our payload, and {@code SENDER_ID_MISMATCH} our credentials.
 */
final class FcmAnswers {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(10);
    private static final Duration QUOTA_WINDOW = Duration.ofSeconds(60);
    private static final int ATTEMPTS = 5;

    private FcmAnswers() {}

    static Answer of(Reply reply, Instant now) {
        int status = reply.status();
        if (status == 200) {
            return Answer.SENT;
        }
        if (status == 0) {
            return new Answer.Away("FCM is unreachable: " + reply.body(), RETRY_AFTER);
        }
        JsonNode error = Outbound.jsonOf(reply.body()).path("error");
        String code = errorCode(error);
        String reason = "FCM: "
                + (code.isEmpty()
                        ? ("HTTP " + status + " " + error.path("status").asString("")).strip()
                        : code);
        if (code.equals("UNREGISTERED")) {
            return new Answer.Dead(reason, now.toEpochMilli());
        }
        if (status == 429) {
            Duration asked = asked(reply, QUOTA_WINDOW);
            return new Answer.Away(reason, asked.compareTo(RETRY_AFTER) > 0 ? asked : RETRY_AFTER);
        }
        if (status >= 500) {
            return new Answer.Busy(reason, new Answer.Retries(RETRY_AFTER, asked(reply, Duration.ZERO), ATTEMPTS));
        }
        return code.isEmpty() && status != 400 ? new Answer.Blocked(reason) : new Answer.Refused(reason);
    }

    private static String errorCode(JsonNode error) {
        for (JsonNode detail : error.path("details")) {
            if (detail.path("@type").asString("").endsWith("google.firebase.fcm.v1.FcmError")) {
                return detail.path("errorCode").asString("");
            }
        }
        return "";
    }

    private static Duration asked(Reply reply, Duration otherwise) {
        String header = reply.retryAfter();
        return header == null
                ? otherwise
                : Objects.requireNonNullElse(
                        Delivery.retryAfter(HttpHeaders.of(Map.of("Retry-After", List.of(header)), (_, _) -> true)),
                        otherwise);
    }
}
