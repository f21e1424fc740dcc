package io.tallyline.notifier.channel.ntfy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.events.Alert.Severity;
import io.tallyline.notifier.channel.ChannelContract;
import io.tallyline.notifier.channel.HttpStandIn;
import io.tallyline.notifier.channel.Notices;
import io.tallyline.notifier.channel.rules.Notice.Kind;
import io.tallyline.service.config.ChannelSettings;
import io.tallyline.service.config.Secret;
import java.net.URI;
import org.junit.jupiter.api.Test;

class NtfyChannelTest extends ChannelContract<NtfyChannelTest.Ntfy> {
    NtfyChannelTest() {
        super(new Ntfy());
    }

    @Test
    void ringsLoudestForACriticalFailureButNotForItsRecovery() {
        send(Notices.of(Kind.FAILURE, Severity.CRITICAL, "payment", "x"));
        send(Notices.of(Kind.RECOVERY, Severity.CRITICAL, "payment", "x"));
        assertThat(service.calls).extracting(call -> call.text("/priority")).containsExactly("5", "3");
    }

    static final class Ntfy extends HttpStandIn {
        @Override
        public ChannelSettings settings() {
            return new ChannelSettings.Ntfy(
                    new Secret("ops-" + SECRET), new Secret("tk_" + SECRET), URI.create(url("")));
        }

        @Override
        protected Answer take(Call call) {
            if (!("Bearer tk_" + SECRET).equals(call.headers().getFirst("Authorization"))) {
                return gone();
            }
            if (!call.uri().getPath().equals("/") || !call.text("/topic").equals("ops-" + SECRET)) {
                return new Answer(400, "{\"code\": 40009, \"error\": \"invalid request: topic invalid\"}");
            }
            if (call.text("/message").getBytes(UTF_8).length >= 4_096
                    || call.body().getBytes(UTF_8).length > 8_192) {
                return new Answer(413, "{\"code\": 41303, \"error\": \"JSON body too large\"}");
            }
            shown.add(call.text("/title") + "\n" + call.text("/message"));
            return new Answer(200, "{\"event\": \"message\"}");
        }

        @Override
        protected Answer gone() {
            return new Answer(403, "{\"code\": 40301, \"error\": \"forbidden\"}");
        }
    }
}
