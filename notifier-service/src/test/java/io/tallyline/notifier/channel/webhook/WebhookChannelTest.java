package io.tallyline.notifier.channel.webhook;

import static io.tallyline.notifier.channel.Notices.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.ChannelContract;
import io.tallyline.notifier.channel.HttpStandIn;
import io.tallyline.notifier.channel.StandIn.Trouble;
import io.tallyline.notifier.channel.rules.Notice;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.Secret;
import java.net.http.HttpHeaders;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class WebhookChannelTest extends ChannelContract<WebhookChannelTest.Receiver> {
    WebhookChannelTest() {
        super(new Receiver());
    }

    @Test
    void postsTheFieldsOfTheContract() {
        send(new Notice(
                "n1", 2, Kind.SUMMARY, "sync", null, "timeout", 47, "sync", "47 more", Severity.ERROR, true, "s"));
        assertThat(service.calls.getFirst().json())
                .isEqualTo(JsonMapper.shared().readTree("""
                {"id": "n1", "sequence": 2, "kind": "summary", "type": "sync", "target": null, "message": "timeout",
                 "suppressed": 47, "severity": "error", "text": "sync\\n47 more"}"""));
        assertThat(service.calls.getFirst().headers().getFirst("webhook-id")).isEqualTo("n1");
    }

    @Test
    void stopsCallingAfterA410() {
        service.have(Trouble.GONE);
        send(failure("first", "x"));
        assertThat(send(failure("second", "x"))).isInstanceOf(Delivery.Refused.class);
        assertThat(service.calls).hasSize(1);
    }

    static final class Receiver extends HttpStandIn {
        @Override
        public ChannelSettings settings() {
            return new ChannelSettings.Webhook(new Secret(url("/ops?key=" + SECRET)), new Secret("whsec_" + SECRET));
        }

        @Override
        protected Answer take(Call call) {
            try {
                new Webhook("whsec_" + SECRET).verify(call.body(), HttpHeaders.of(call.headers(), (_, _) -> true));
            } catch (WebhookVerificationException | EmptyWebhookSecretException e) {
                return new Answer(401, e.getMessage());
            }
            shown.add(call.text("/text"));
            return new Answer(200, "");
        }

        @Override
        protected Answer gone() {
            return new Answer(410, "");
        }
    }
}
