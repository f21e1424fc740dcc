package io.tallyline.service.config;

import io.tallyline.events.InvalidField;
import io.tallyline.service.outbound.WebhookSignature;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One place that notices go to. A webhook address is a secret, since whoever knows it can post there. */
public sealed interface ChannelSettings {

    record Webhook(Secret url, @Nullable Secret secret) implements ChannelSettings {
        public Webhook {
            WebhookSignature.check("secret", secret);
            checkAddress(url.reveal());
        }
    }

    record Slack(Secret url) implements ChannelSettings {
        public Slack {
            checkAddress(url.reveal());
        }
    }

    record Discord(Secret url) implements ChannelSettings {
        public Discord {
            checkAddress(url.reveal());
        }
    }

    record Teams(Secret url) implements ChannelSettings {
        public Teams {
            checkAddress(url.reveal());
        }
    }

    /** {@code thread} is a topic of a forum group. */
    record Telegram(
            Secret token,
            String chat,
            @Nullable Long thread,
            @Default("https://api.telegram.org") URI url) implements ChannelSettings {
        public Telegram {
            check("token", token.reveal(), "\\d+:[\\w-]+", "must be as BotFather gave it, like 123456:ABC-def");
            check("chat", chat, "-?\\d+|@\\w+", "must be a chat id like -1001234567890, or a name like \"@ops\"");
            checkAddress(url.toString());
        }
    }

    record PagerDuty(
            Secret routingKey,
            @Default("https://events.pagerduty.com") URI url) implements ChannelSettings {
        public PagerDuty {
            check("routing-key", routingKey.reveal(), "\\w{32}", "must be the 32 characters of an integration key");
            checkAddress(url.toString());
        }
    }

    /** On a public server the topic's name is all that keeps others out. */
    record Ntfy(
            Secret topic,
            @Nullable Secret token,
            @Default("https://ntfy.sh") URI url) implements ChannelSettings {
        public Ntfy {
            check("topic", topic.reveal(), "[\\w-]{1,64}", "must be 1 to 64 letters, digits, - or _");
            if (token != null) {
                check("token", token.reveal(), "\\p{Graph}+", "must be an access token, like tk_...");
            }
            checkAddress(url.toString());
            if (url.getPath().replace("/", "").equals(topic.reveal())) {
                throw new InvalidField("url", "must be the server's address alone, without the topic");
            }
        }
    }

    record Email(
            List<String> to,
            String from,
            String host,
            @Default("587") int port,
            @Nullable Security security,
            @Nullable String username,
            @Nullable Secret password)
            implements ChannelSettings {
        private static final String PLAIN = "[\\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9.-]+";
        private static final Pattern ADDRESS =
                Pattern.compile(PLAIN + "|[^\\p{Cc}<>\",;:@()\\[\\]\\\\]*<" + PLAIN + ">");
        private static final Set<String> THIS_MACHINE = Set.of("localhost", "127.0.0.1", "::1");

        public enum Security {
            STARTTLS,
            TLS,
            NONE
        }

        public Email {
            // People paste a list of recipients as their mail program writes it.
            to = to.stream()
                    .flatMap(entry -> Arrays.stream(entry.split("[,;]")))
                    .map(String::strip)
                    .filter(address -> !address.isEmpty())
                    .distinct()
                    .toList();
            if (to.isEmpty()) {
                throw new InvalidField("to", "needs at least one address");
            }
            to.forEach(address -> checkMailbox("to", address));
            checkMailbox("from", from);
            if (port < 1 || port > 65_535) {
                throw new InvalidField("port", "must be from 1 to 65535");
            }
            if ((username == null) != (password == null)) {
                throw new InvalidField(username == null ? "username" : "password", "is needed to log in");
            }
        }

        /** The recipients' bare addresses. */
        public List<String> mailboxes() {
            return to.stream()
                    .map(address -> address.replaceAll(".*<|>", ""))
                    .distinct()
                    .toList();
        }

        /** Unless the file says otherwise, mail is in the clear only while it stays on this machine. */
        public Security protection() {
            if (security != null) {
                return security;
            }
            return port == 465 ? Security.TLS : THIS_MACHINE.contains(host) ? Security.NONE : Security.STARTTLS;
        }

        private static void checkMailbox(String field, String address) {
            if (!ADDRESS.matcher(address).matches()) {
                throw new InvalidField(
                        field, "'" + address + "' is not an address like ops@example.com or Ops <ops@example.com>");
            }
        }
    }

    /** The reason never quotes the value, which may be a secret. */
    private static void check(String field, String value, String pattern, String reason) {
        if (!value.matches(pattern)) {
            throw new InvalidField(field, reason);
        }
    }

    static void checkAddress(String url) {
        URI address;
        try {
            address = new URI(url);
        } catch (URISyntaxException e) {
            throw new InvalidField("url", "is not a valid address: " + e.getReason());
        }
        if (address.getHost() == null || !List.of("http", "https").contains(String.valueOf(address.getScheme()))) {
            throw new InvalidField("url", "must begin with https:// or http:// and a host name");
        }
        if (address.getUserInfo() != null) {
            throw new InvalidField("url", "must not hold a user name or password, which would not be sent");
        }
    }
}
