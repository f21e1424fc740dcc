package io.tallyline.ingest.visit.log.rules;

import io.tallyline.events.InvalidField;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One line of an access log.
 *
 * @param host where the log names it
 * @param client an address, or a host name where the server looks those up
 * @param target empty where the client sent no request that the server could read
 */
public record Request(
        @Nullable String host,
        String client,
        Instant time,
        String method,
        String target,
        int status,
        @Nullable String contentType,
        @Nullable String referrer,
        @Nullable String userAgent) {

    /** Named one by one, because a page's path may end in anything: {@code /releases/v1.2}, {@code /~j.doe}. */
    private static final Set<String> FILES = Set.of(("css js mjs map wasm json xml rss atom txt csv webmanifest swf"
                    + " png jpg jpeg gif webp avif svg ico bmp tif tiff heic woff woff2 ttf otf eot"
                    + " mp3 mp4 m4a m4s m4v m3u8 ts ogg ogv opus wav flac webm mov avi mkv vtt"
                    + " pdf zip gz tgz bz2 xz zst 7z rar tar jar deb rpm apk dmg exe msi iso bin")
            .split(" "));

    public Request {
        if (status < 0 || status > 999) {
            throw new InvalidField("status", "must be a number of three digits");
        }
    }

    /** Throws {@code InvalidField}, whose message never quotes the line, since that holds an address. */
    public static Request read(String line) {
        return line.startsWith("{") ? CaddyFormat.read(line) : CommonFormat.read(line);
    }

    /** Why this is not a view of a page, or null if it is one. */
    public @Nullable Skip whyNoPage() {
        if (!method.equals("GET")) {
            return Skip.NOT_GET;
        }
        if (status / 100 != 2 && status != 304) {
            return Skip.NOT_SUCCESSFUL;
        }
        boolean page = contentType == null ? !FILES.contains(extension()) : contentType.contains("html");
        return page ? null : Skip.NOT_A_PAGE;
    }

    private String extension() {
        int query = target.indexOf('?');
        int end = query < 0 ? target.length() : query;
        int dot = target.lastIndexOf('.', end - 1);
        return dot < 0 ? "" : target.substring(dot + 1, end).toLowerCase(Locale.ROOT);
    }
}
