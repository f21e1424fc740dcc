package io.tallyline.notifier.push.provider;

import io.tallyline.notifier.push.rules.Answer;
import io.tallyline.notifier.push.rules.Device;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.PushSettings;
import io.tallyline.service.outbound.Outbound;
import io.tallyline.service.outbound.WebhookSignature;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A team's own gateway, which takes a chunk's user ids in one call. */
record WebhookProvider(PushSettings.Provider.Webhook settings, Outbound outbound) implements Provider {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    /** These are about one call's content. Any other refusal would meet every chunk alike. */
    private static final Set<Integer> ABOUT_THE_CHUNK = Set.of(400, 409, 413, 422);

    private record Call(String id, String campaign, String title, String body, JsonNode data, List<String> userIds) {}

    @Override
    public CompletableFuture<List<Answer>> send(Envelope envelope, List<Device> devices) {
        var message = envelope.message();
        List<String> users = devices.stream().map(Device::address).toList();
        String json = JsonMapper.shared()
                .writeValueAsString(new Call(
                        envelope.callId(),
                        envelope.campaign(),
                        message.title(),
                        message.body(),
                        message.data(),
                        users));
        HttpRequest.Builder request = HttpRequest.newBuilder(settings.url())
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        WebhookSignature.headers(settings.secret(), envelope.callId(), envelope.now(), json)
                .forEach(request::header);
        try {
            return CompletableFuture.completedFuture(answers(outbound.send(request.build()), users));
        } catch (IOException e) {
            return CompletableFuture.completedFuture(Collections.nCopies(users.size(), away(Delivery.of(e))));
        }
    }

    private List<Answer> answers(Outbound.Reply reply, List<String> users) {
        Delivery delivery = Delivery.of(reply);
        if (delivery instanceof Delivery.Retry retry) {
            return Collections.nCopies(users.size(), away(retry));
        }
        if (delivery instanceof Delivery.Refused(String why)) {
            String reason = "gateway: " + why;
            return Collections.nCopies(
                    users.size(),
                    ABOUT_THE_CHUNK.contains(reply.status()) ? new Answer.Refused(reason) : new Answer.Blocked(reason));
        }
        if (reply.body().length == Outbound.MOST_BYTES) {
            return Collections.nCopies(
                    users.size(),
                    new Answer.Blocked(
                            "gateway: its answer is over 1 MiB, so who failed is unknown; lower users-per-call"));
        }
        Set<String> failed = reply.json()
                .path("failed")
                .valueStream()
                .map(id -> id.asString(""))
                .collect(Collectors.toSet());
        Answer listed = new Answer.Failed(
                "gateway: listed as failed",
                new Answer.Retries(Duration.ofSeconds(1), Duration.ZERO, settings.attempts()));
        return users.stream()
                .map(user -> failed.contains(user) ? listed : Answer.SENT)
                .toList();
    }

    private static Answer away(Delivery.Retry retry) {
        return new Answer.Away("gateway: " + retry.reason(), Objects.requireNonNullElse(retry.after(), Duration.ZERO));
    }
}
