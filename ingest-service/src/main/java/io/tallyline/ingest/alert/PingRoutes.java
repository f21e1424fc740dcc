package io.tallyline.ingest.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.tallyline.events.Alert;
import io.tallyline.events.InvalidField;
import io.tallyline.service.Excerpt;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Caller;
import io.tallyline.service.access.Keys;
import io.tallyline.service.access.Open;
import io.tallyline.service.access.Scope;
import io.tallyline.service.alert.AlertEvent;
import io.tallyline.service.alert.AlertEvents;
import io.tallyline.service.config.MonitorSettings;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.EventLog;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The Healthchecks ping protocol. Its clients take 200 or 201 for success, and some refuse a 202. */
@RestController
class PingRoutes {
    /** Told to clients, which then send the end of their output. Of a longer body, too, the end is kept. */
    private static final int BODY_LIMIT = 100_000;

    private static final int MAX_RUN_ID_LENGTH = 64;

    /** Stands for the key, which a proxy would write into its log as part of a path. */
    private static final String KEY_IN_HEADER = "-";

    private final Keys keys;
    private final EventLog log;
    private volatile Map<String, String> typesByUuid = Map.of();
    private volatile List<MonitorSettings> monitors = List.of();

    /** Ingest keeps no state, so all that it can say is whether this copy has passed on the wish before. */
    private final Map<String, Boolean> created =
            Caffeine.newBuilder().maximumSize(10_000).<String, Boolean>build().asMap();

    PingRoutes(Keys keys, EventLog log, SettingsFile settings) {
        this.keys = keys;
        this.log = log;
        settings.follow(current -> follow(current.alerts().monitors()));
    }

    @Open
    @RequestMapping(
            path = HiddenPingPath.PATH,
            method = {RequestMethod.HEAD, RequestMethod.GET, RequestMethod.POST, RequestMethod.PUT})
    Mono<ResponseEntity<String>> ping(
            ServerHttpRequest request,
            @RequestParam(defaultValue = "") String rid,
            @RequestParam(defaultValue = "false") boolean create,
            @RequestParam(required = false) @Nullable Duration duration) {
        long millis = duration == null ? -1 : duration.toMillis();
        return HiddenPingPath.segments().flatMap(segments -> take(segments, request, rid, create, millis));
    }

    private Mono<ResponseEntity<String>> take(
            List<String> segments, ServerHttpRequest request, String rid, boolean create, long millis) {
        PingPath path = PingPath.parse(segments, !segments.isEmpty() && typeOfUuid(segments.getFirst()) != null);
        String type = authorisedType(path, request);
        if (rid.length() > MAX_RUN_ID_LENGTH) {
            throw new InvalidField("rid", "must be a UUID, or other text of at most 64 characters");
        }
        boolean creates =
                create && monitors.stream().noneMatch(monitor -> monitor.type().equals(type));
        return endOfBody(request)
                .flatMap(body -> append(new AlertEvent.Pinged(
                        type, path.signal(), rid.toLowerCase(Locale.ROOT), path.exitCode(), millis, body, creates)))
                .then(Mono.fromSupplier(() -> reply(creates && created.put(type, true) == null)));
    }

    private void follow(List<MonitorSettings> current) {
        Map<String, String> types = new HashMap<>();
        for (MonitorSettings monitor : current) {
            String uuid = monitor.lowerCaseUuid();
            if (uuid != null) {
                types.put(uuid, monitor.type());
            }
        }
        typesByUuid = types;
        monitors = current;
    }

    private @Nullable String typeOfUuid(String uuid) {
        return typesByUuid.get(uuid.toLowerCase(Locale.ROOT));
    }

    private String authorisedType(PingPath path, ServerHttpRequest request) {
        if (path.key() != null) {
            Caller caller = path.key().equals(KEY_IN_HEADER)
                    ? keys.ofHeader(request.getHeaders().getFirst("Authorization"))
                    : keys.ofKey(path.key());
            caller.require(Scope.PING);
            return Alert.checkType(path.name());
        }
        String type = typeOfUuid(path.name());
        if (type == null) {
            throw Refusal.notFound("No monitor has this uuid.");
        }
        return type;
    }

    private Mono<Void> append(AlertEvent event) {
        return Mono.fromFuture(log.append(AlertEvents.batchOf(event)), true);
    }

    /** Holds no more than the limit, however long the body is. */
    private static Mono<String> endOfBody(ServerHttpRequest request) {
        return request.getBody()
                .reduce(new byte[0], PingRoutes::keepEnd)
                .map(bytes -> Excerpt.end(new String(bytes, UTF_8), AlertEvents.MAX_MESSAGE_LENGTH));
    }

    private static byte[] keepEnd(byte[] earlier, DataBuffer more) {
        int added = Math.min(more.readableByteCount(), BODY_LIMIT);
        int kept = Math.min(earlier.length, BODY_LIMIT - added);
        byte[] end = new byte[kept + added];
        System.arraycopy(earlier, earlier.length - kept, end, 0, kept);
        more.readPosition(more.writePosition() - added).read(end, kept, added);
        DataBufferUtils.release(more);
        return end;
    }

    private static ResponseEntity<String> reply(boolean created) {
        return ResponseEntity.status(created ? HttpStatus.CREATED : HttpStatus.OK)
                .contentType(MediaType.TEXT_PLAIN)
                .header("Ping-Body-Limit", String.valueOf(BODY_LIMIT))
                .header("Cache-Control", "no-store")
                .header("Access-Control-Allow-Origin", "*")
                .body(created ? "Created" : "OK");
    }
}
