package io.tallyline.service.config;

import io.tallyline.events.InvalidField;
import io.tallyline.service.outbound.WebhookSignature;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param chunkSize the most users in one chunk
 * @param chunksInFlight how many chunks of one campaign are out at once; one copy takes half of them
 * @param pauseAfter how long a provider may be away before a campaign pauses
 */
public record PushSettings(
        Map<String, Provider> providers,
        @Default("2000") int chunkSize,
        @Default("8") int chunksInFlight,
        @Default("5m") Duration pauseAfter) {
    /** The name of the built-in provider that only writes to the log. */
    public static final String DRY_RUN = "log";

    public PushSettings {
        if (providers.containsKey(DRY_RUN)) {
            throw new InvalidField("providers." + DRY_RUN, "is the name of the built-in dry run; choose another");
        }
        between("chunk-size", chunkSize, 1, 5_000);
        between("chunks-in-flight", chunksInFlight, 1, 256);
        for (String name : providers.keySet()) {
            between("providers." + name + " (the name's length)", name.length(), 1, 60);
        }
    }

    public sealed interface Provider {
        /** @param attempts for a user whom the gateway lists as failed */
        record Webhook(
                URI url,
                @Nullable Secret secret,
                @Default("500") int usersPerCall,
                @Default("3") int attempts) implements Provider {
            public Webhook {
                WebhookSignature.check("secret", secret);
                between("users-per-call", usersPerCall, 1, 5_000);
                between("attempts", attempts, 1, 10);
            }
        }

        /** @param ratePerSecond devices a second, over all campaigns and copies; 0 for no limit */
        record Fcm(
                Path credentialsFile,
                @Default("10000") int ratePerSecond,
                @Default("1m") Duration rampUp,
                @Default("8") int connections,
                @Default("https://fcm.googleapis.com") URI endpoint,
                @Nullable Path trustedCertificate)
                implements Provider {
            public Fcm {
                between("rate-per-second", ratePerSecond, 0, 10_000_000);
                checkConnection(endpoint, connections);
            }
        }

        /** @param topic the app's bundle id */
        record Apns(
                Path keyFile,
                String keyId,
                String teamId,
                String topic,
                @Default("2") int connections,
                @Default("https://api.push.apple.com") URI endpoint,
                @Nullable Path trustedCertificate)
                implements Provider {
            public Apns {
                checkConnection(endpoint, connections);
            }
        }
    }

    private static void checkConnection(URI endpoint, int connections) {
        if (!"https".equals(endpoint.getScheme()) || endpoint.getPath().length() > 1) {
            throw new InvalidField("endpoint", "must be an https:// address without a path");
        }
        between("connections", connections, 1, 100);
    }

    private static void between(String field, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InvalidField(field, "must be from " + least + " to " + most);
        }
    }
}
