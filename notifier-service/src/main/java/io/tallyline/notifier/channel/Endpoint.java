package io.tallyline.notifier.channel;

import io.tallyline.events.EventJson;
import io.tallyline.notifier.channel.rules.PlainText;
import io.tallyline.processing.work.Delivery;
import io.tallyline.service.outbound.Outbound;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An address that takes JSON, for the channels that speak HTTP. */
public final class Endpoint {
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    /** An error page may quote the address or a header, so a reason repeats plain words only. */
    private static final Pattern WORDS = Pattern.compile("[A-Za-z_' .,:]{1,120}");

    /** One that comes from the request may be a token that happens to have no digit. */
    private static final Pattern LONG_WORD = Pattern.compile("\\w{8,}");

    private final Outbound outbound;
    private final URI url;
    private final int finalStatus;
    private volatile Delivery.@Nullable Refused ended;

    public Endpoint(Outbound outbound, String url) {
        this(outbound, url, 0);
    }

    /** After a reply with {@code finalStatus}, the address is not called again. */
    public Endpoint(Outbound outbound, String url, int finalStatus) {
        this.outbound = outbound;
        this.url = URI.create(url);
        this.finalStatus = finalStatus;
    }

    public static String join(URI server, String path) {
        return server.toString().replaceFirst("/+$", "") + path;
    }

    public Delivery post(Object body, Function<Outbound.Reply, Delivery> judge) {
        return post(body, _ -> Map.of(), judge);
    }

    /** @param headers made from the body's JSON, which a signature needs */
    public Delivery post(
            Object body, Function<String, Map<String, String>> headers, Function<Outbound.Reply, Delivery> judge) {
        if (ended instanceof Delivery.Refused refused) {
            return refused;
        }
        String json = EventJson.MAPPER.writeValueAsString(body);
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Tallyline")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        Map<String, String> extra = headers.apply(json);
        extra.forEach(request::header);
        try {
            Outbound.Reply reply = outbound.send(request.build());
            Delivery delivery = judge.apply(reply);
            if (!(delivery instanceof Delivery.Refused(String reason))) {
                return delivery;
            }
            String sent = url + " " + json + " " + extra.values();
            Delivery.Refused explained = new Delivery.Refused(reason + explanation(reply, sent));
            if (reply.status() == finalStatus) {
                ended = explained;
            }
            return explained;
        } catch (IOException e) {
            return Delivery.of(e);
        }
    }

    /** Judges by HTTP's rules, for a service that names its wait in the body, in seconds. */
    public static Delivery waiting(Outbound.Reply reply, String pointer) {
        Delivery delivery = Delivery.of(reply);
        if (delivery instanceof Delivery.Retry retry && reply.json().at(pointer).isNumber()) {
            long millis = Math.round(reply.json().at(pointer).asDouble() * 1000);
            return new Delivery.Retry(
                    retry.reason(), Duration.ofMillis(Math.clamp(millis, 0, LONGEST_WAIT.toMillis())));
        }
        return delivery;
    }

    private static String explanation(Outbound.Reply reply, String sent) {
        JsonNode json = reply.json();
        return Stream.concat(
                        Stream.of("/description", "/message", "/error", "/error/code")
                                .map(json::at)
                                .filter(JsonNode::isString)
                                .map(JsonNode::asString),
                        Stream.of(reply.text()))
                .map(PlainText::line)
                .filter(text -> WORDS.matcher(text).matches())
                .findFirst()
                .map(text ->
                        ": " + LONG_WORD.matcher(text).replaceAll(word -> sent.contains(word.group()) ? "…" : "$0"))
                .orElse("");
    }
}
