package io.tallyline.notifier.push.provider;

import com.eatthepath.pushy.apns.ApnsClient;
import com.eatthepath.pushy.apns.ApnsClientBuilder;
import com.eatthepath.pushy.apns.DeliveryPriority;
import com.eatthepath.pushy.apns.PushNotificationResponse;
import com.eatthepath.pushy.apns.PushType;
import com.eatthepath.pushy.apns.auth.ApnsSigningKey;
import com.eatthepath.pushy.apns.util.SimpleApnsPushNotification;
import io.tallyline.notifier.push.rules.Answer;
import io.tallyline.notifier.push.rules.Device;
import io.tallyline.service.Causes;
import io.tallyline.service.config.PushSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Apple's push service, through Pushy, with a signing key. */
final class ApnsProvider implements Provider {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Answer.Retries RETRIES = new Answer.Retries(Duration.ofSeconds(10), Duration.ZERO, 5);
    private static final Set<String> OUR_SETTINGS = Set.of("BadTopic", "MissingTopic", "TopicDisallowed", "BadPath");
    private static final Set<String> PASSING =
            Set.of("ExpiredProviderToken", "TooManyProviderTokenUpdates", "IdleTimeout");

    private final ApnsClient client;
    private final String topic;

    ApnsProvider(PushSettings.Provider.Apns settings) throws IOException, GeneralSecurityException {
        int port = settings.endpoint().getPort();
        ApnsClientBuilder builder = new ApnsClientBuilder()
                .setApnsServer(settings.endpoint().getHost(), port < 0 ? ApnsClientBuilder.DEFAULT_APNS_PORT : port)
                .setSigningKey(ApnsSigningKey.loadFromPkcs8File(
                        settings.keyFile().toFile(), settings.teamId(), settings.keyId()))
                .setConcurrentConnections(settings.connections())
                .setConnectionTimeout(Duration.ofSeconds(10));
        Path trusted = settings.trustedCertificate();
        client = (trusted == null ? builder : builder.setTrustedServerCertificateChain(trusted.toFile())).build();
        topic = settings.topic();
    }

    @Override
    public CompletableFuture<List<Answer>> send(Envelope envelope, List<Device> devices) {
        String payload = envelope.message().forApns();
        Instant expiry = envelope.now().plusSeconds(envelope.secondsToLive());
        List<CompletableFuture<Answer>> answers = devices.stream()
                .map(device -> client.sendNotification(new SimpleApnsPushNotification(
                                device.address(),
                                topic,
                                payload,
                                expiry,
                                DeliveryPriority.IMMEDIATE,
                                PushType.ALERT,
                                envelope.collapseId()))
                        .thenApply(response -> answer(response, envelope.now()))
                        .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                        .exceptionally(failure ->
                                new Answer.Away("APNs is unreachable: " + Causes.describe(failure), Duration.ZERO)))
                .toList();
        return CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                .thenApply(_ -> answers.stream().map(CompletableFuture::join).toList());
    }

    private static Answer answer(PushNotificationResponse<?> response, Instant now) {
        if (response.isAccepted()) {
            return Answer.SENT;
        }
        int status = response.getStatusCode();
        String code = response.getRejectionReason().orElse("HTTP " + status);
        String reason = "APNs: " + code;
        if (status == 410) {
            return new Answer.Dead(
                    reason, response.getTokenInvalidationTimestamp().orElse(now).toEpochMilli());
        }
        if (PASSING.contains(code)) {
            return new Answer.Away(reason, Duration.ZERO);
        }
        if (status == 429 || status >= 500) {
            return new Answer.Busy(reason, RETRIES);
        }
        return status == 403 || OUR_SETTINGS.contains(code) ? new Answer.Blocked(reason) : new Answer.Refused(reason);
    }

    @Override
    public void close() {
        var _ = client.close();
    }
}
