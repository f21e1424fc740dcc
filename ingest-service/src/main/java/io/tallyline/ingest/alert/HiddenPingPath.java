package io.tallyline.ingest.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/**
 * A ping's path holds a key, and Spring logs the path of any request that fails unexpectedly. So Spring gets to see only
 * {@link #PATH}, and the rest travels in Reactor's context.
 */
@Component
class HiddenPingPath implements HttpHandlerDecoratorFactory {
    static final String PATH = "/ping";

    @Override
    public HttpHandler apply(HttpHandler handler) {
        return (request, response) -> request.getPath().value().startsWith(PATH + "/")
                ? handler.handle(request.mutate().path(PATH).build(), response)
                        .contextWrite(Context.of(HiddenPingPath.class, segmentsOf(request)))
                : handler.handle(request, response);
    }

    /** What followed {@link #PATH} in the request that is being served, decoded. */
    static Mono<List<String>> segments() {
        return Mono.deferContextual(context ->
                Mono.just(context.<List<String>>getOrEmpty(HiddenPingPath.class).orElse(List.of())));
    }

    private static List<String> segmentsOf(ServerHttpRequest request) {
        return request.getPath().elements().stream()
                .filter(PathContainer.PathSegment.class::isInstance)
                .map(segment -> UriUtils.decode(segment.value(), UTF_8))
                .skip(1)
                .toList();
    }
}
