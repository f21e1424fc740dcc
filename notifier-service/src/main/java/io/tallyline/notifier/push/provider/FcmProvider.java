package io.tallyline.notifier.push.provider;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.netty.handler.codec.http2.Http2Headers;
import io.tallyline.notifier.push.provider.http2.Http2Client;
import io.tallyline.notifier.push.rules.Answer;
import io.tallyline.notifier.push.rules.Device;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.PushSettings;
import io.tallyline.service.outbound.Outbound;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Firebase Cloud Messaging's HTTP v1 API: one request per device. */
final class FcmProvider implements Provider {
    private static final String SCOPE = "https://www.googleapis.com/auth/firebase.messaging";
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration RENEW_AHEAD = Duration.ofMinutes(5);

    /** @param proven whether FCM has accepted the token, so that a 401 means only that it needs renewing */
    private record Session(Http2Headers headers, Instant renewAt, AtomicBoolean proven) {}

    private final ServiceAccountCredentials credentials;
    private final String project;
    private final URI endpoint;
    private final Http2Client http;
    private @Nullable Session session;
    private volatile @Nullable Session rejected;

    FcmProvider(PushSettings.Provider.Fcm settings) throws IOException {
        // Only a service account's key is read. The library's other kinds of credentials ask metadata servers.
        try (InputStream file = Files.newInputStream(settings.credentialsFile())) {
            credentials = ServiceAccountCredentials.fromStream(file).toBuilder()
                    .setScopes(List.of(SCOPE))
                    .setDefaultRetriesEnabled(false)
                    .build();
        }
        if (credentials.getProjectId() == null) {
            throw new IOException(settings.credentialsFile() + " has no project_id");
        }
        project = credentials.getProjectId();
        endpoint = settings.endpoint();
        http = new Http2Client(endpoint, settings.trustedCertificate(), settings.connections(), TIMEOUT);
    }

    @Override
    public CompletableFuture<List<Answer>> send(Envelope envelope, List<Device> devices) {
        Session current;
        try {
            current = session(envelope.now());
        } catch (IOException e) {
            return CompletableFuture.completedFuture(Collections.nCopies(devices.size(), withoutToken(e)));
        }
        FcmRequests requests = new FcmRequests(envelope);
        return http.post(
                        current.headers,
                        devices.stream()
                                .map(device -> requests.to(device.address(), device.fid()))
                                .toList())
                .thenApply(replies -> {
                    if (replies.stream().anyMatch(reply -> reply.status() == 200)) {
                        current.proven.set(true);
                    }
                    return replies.stream()
                            .map(reply -> answer(reply, current, envelope.now()))
                            .toList();
                });
    }

    private Answer answer(Http2Client.Reply reply, Session used, Instant now) {
        Answer answer = FcmAnswers.of(reply, now);
        if (reply.status() == 401 && answer instanceof Answer.Blocked && used.proven.get()) {
            rejected = used;
            return new Answer.Away("FCM wants a new access token", Duration.ZERO);
        }
        return answer;
    }

    private synchronized Session session(Instant now) throws IOException {
        Session current = session;
        if (current == null || current.equals(rejected) || now.isAfter(current.renewAt)) {
            AccessToken token = credentials.refreshAccessToken();
            Http2Headers headers = FcmRequests.headers(endpoint, project, token.getTokenValue());
            var expiry = token.getExpirationTime();
            current = new Session(
                    headers, expiry == null ? now : expiry.toInstant().minus(RENEW_AHEAD), new AtomicBoolean());
            session = current;
        }
        return current;
    }

    private static Answer withoutToken(IOException failure) {
        if (failure.getCause() instanceof HttpResponseException refusal
                && refusal.getStatusCode() < 500
                && refusal.getStatusCode() != 429) {
            return new Answer.Blocked("Google refused the service account's key: "
                    + Outbound.jsonOf(String.valueOf(refusal.getContent()))
                            .path("error")
                            .asString("HTTP " + refusal.getStatusCode()));
        }
        return new Answer.Away(
                "no access token from Google: " + Delivery.of(failure).reason(), Duration.ZERO);
    }

    @Override
    public void close() {
        http.close();
    }
}
