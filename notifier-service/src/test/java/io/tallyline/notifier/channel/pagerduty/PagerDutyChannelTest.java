package io.tallyline.notifier.channel.pagerduty;

import static io.tallyline.notifier.channel.Notices.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.ChannelContract;
import io.tallyline.notifier.channel.HttpStandIn;
import io.tallyline.notifier.channel.Notices;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.Secret;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class PagerDutyChannelTest extends ChannelContract<PagerDutyChannelTest.PagerDuty> {
    PagerDutyChannelTest() {
        super(new PagerDuty());
    }

    @Test
    void aRecoveryResolvesItsOwnIncidentOnly() {
        String stem = "x".repeat(300);
        send(failure(stem + "a", "x"));
        send(Notices.of(Kind.SUMMARY, Severity.ERROR, stem + "a", "3 more"));
        send(failure(stem + "b", "x"));
        assertThat(service.open).hasSize(2);
        send(Notices.of(Kind.RECOVERY, Severity.INFO, stem + "a", "well again"));
        assertThat(service.open.values()).containsExactly(stem + "b");
    }

    @Test
    void theDigestWakesNobody() {
        assertThat(send(Notices.of(Kind.DIGEST, Severity.INFO, "digest", "all is well")))
                .isInstanceOf(Delivery.Done.class);
        assertThat(service.shown()).hasSize(1);
        assertThat(service.open).isEmpty();
    }

    static final class PagerDuty extends HttpStandIn {
        final Map<String, String> open = new ConcurrentHashMap<>();

        @Override
        public ChannelSettings settings() {
            return new ChannelSettings.PagerDuty(new Secret(SECRET), URI.create(url("/")));
        }

        @Override
        protected Answer take(Call call) {
            String summary = call.text("/payload/summary");
            String key = call.text("/dedup_key");
            if (!call.text("/routing_key").equals(SECRET)) {
                return gone();
            }
            if (summary.isEmpty()
                    || summary.length() > 1_024
                    || key.length() > 255
                    || call.body().getBytes(UTF_8).length > 512_000) {
                return new Answer(400, "{\"status\": \"invalid event\"}");
            }
            boolean complete = !call.text("/payload/source").isEmpty()
                    && Set.of("critical", "error", "warning", "info").contains(call.text("/payload/severity"));
            switch (call.uri().getPath() + " " + call.text("/event_action") + (complete ? "" : "!")) {
                case "/v2/enqueue trigger" -> open.put(key, call.text("/payload/class"));
                case "/v2/enqueue resolve" -> open.remove(key);
                case "/v2/change/enqueue !" -> {}
                default -> {
                    return new Answer(400, "{\"status\": \"invalid event\"}");
                }
            }
            shown.add(summary + "\n" + call.text("/payload/custom_details/text"));
            return new Answer(202, "{\"status\": \"success\"}");
        }

        @Override
        protected Answer gone() {
            return new Answer(400, "Invalid routing key");
        }
    }
}
