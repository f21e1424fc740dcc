package io.tallyline.service.config;

import io.tallyline.events.InvalidField;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * AWS Elemental MediaConvert. Without a key, credentials come from the AWS SDK's usual places.
 *
 * @param role for steps that name none, as is {@code queue}
 * @param createsPerSecond for all copies together, as is {@code readsPerSecond}, which get, list and cancel each have
 */
public record MediaConvertSettings(
        String region,
        @Nullable String role,
        @Nullable String queue,
        @Nullable Secret accessKeyId,
        @Nullable Secret secretAccessKey,
        @Nullable URI endpoint,
        @Default("5") int createsPerSecond,
        @Default("2") int readsPerSecond,
        @Default("30s") Duration pollEvery) {

    public MediaConvertSettings {
        if (!region.matches("[a-z]+(-[a-z]+)+-\\d+")) {
            throw new InvalidField("region", "must be a region's code, like ap-northeast-2");
        }
        if ((accessKeyId == null || accessKeyId.isEmpty()) != (secretAccessKey == null || secretAccessKey.isEmpty())) {
            throw new InvalidField("access-key-id", "goes together with secret-access-key");
        }
        if (createsPerSecond < 1 || readsPerSecond < 1) {
            throw new InvalidField(
                    createsPerSecond < 1 ? "creates-per-second" : "reads-per-second", "must be at least 1");
        }
        if (!pollEvery.isPositive()) {
            throw new InvalidField("poll-every", "must be more than zero");
        }
    }
}
