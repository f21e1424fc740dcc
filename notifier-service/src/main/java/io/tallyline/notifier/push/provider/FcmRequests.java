package io.tallyline.notifier.push.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.net.URI;
import tools.jackson.databind.node.ObjectNode;

/** The request bodies of one call. They differ only in their last field, so the rest is written once. */
final class FcmRequests {
    private static final byte[] TOKEN = ",\"token\":\"".getBytes(UTF_8);
    private static final byte[] FID = ",\"fid\":\"".getBytes(UTF_8);
    private static final byte[] END = "\"}}".getBytes(UTF_8);

    private final byte[] start;

    FcmRequests(Envelope envelope) {
        ObjectNode message = envelope.message().forFcm();
        ObjectNode android = message.putObject("android");
        android.putObject("notification").put("tag", envelope.collapseId());
        ObjectNode apple =
                message.putObject("apns").putObject("headers").put("apns-collapse-id", envelope.collapseId());
        ObjectNode web = message.putObject("webpush");
        web.putObject("notification").put("tag", envelope.collapseId());
        if (envelope.expiresAt() != null) {
            // A phone that was off must not be woken by a stale message either.
            long ttl = envelope.secondsToLive();
            android.put("ttl", ttl + "s");
            apple.put("apns-expiration", Long.toString(envelope.now().getEpochSecond() + ttl));
            web.putObject("headers").put("TTL", Long.toString(ttl));
        }
        String json = message.toString();
        start = ("{\"message\":" + json.substring(0, json.length() - 1)).getBytes(UTF_8);
    }

    static Http2Headers headers(URI endpoint, String project, String accessToken) {
        return new DefaultHttp2Headers()
                .method(AsciiString.of("POST"))
                .scheme(AsciiString.of("https"))
                .authority(AsciiString.of(endpoint.getAuthority()))
                .path(AsciiString.of("/v1/projects/" + project + "/messages:send"))
                .add(HttpHeaderNames.CONTENT_TYPE, AsciiString.of("application/json; charset=UTF-8"))
                .add(HttpHeaderNames.AUTHORIZATION, AsciiString.of("Bearer " + accessToken));
    }

    /** An address is printable ASCII, so only two characters can need an escape. */
    byte[] to(String address, boolean fid) {
        boolean plain = address.indexOf('\\') < 0 && address.indexOf('"') < 0;
        String escaped = plain ? address : address.replace("\\", "\\\\").replace("\"", "\\\"");
        return Bytes.concat(start, fid ? FID : TOKEN, escaped.getBytes(UTF_8), END);
    }
}
