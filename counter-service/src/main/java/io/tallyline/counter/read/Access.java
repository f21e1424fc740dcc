package io.tallyline.counter.read;

import io.tallyline.service.access.Scope;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.Problems;
import io.tallyline.service.http.Reply;
import io.tallyline.service.visit.PageUrl;
import io.tallyline.service.visit.Sites;
import io.tallyline.service.visit.Strangers;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Who may read which counts: a key with the scope {@code read} any, and everyone those of public sites. */
@Component
record Access(Sites sites, Strangers strangers) {

    private static final String ANY_ORIGIN = "Access-Control-Allow-Origin";

    /** A browser asks before it posts JSON. It is not let send a key, which a page would give away. */
    static final Reply PREFLIGHT = new Reply(
            200,
            Map.of(ANY_ORIGIN, "*", "Access-Control-Allow-Headers", "Content-Type", "Access-Control-Max-Age", "86400"),
            new byte[0]);

    /** Puts callers without the scope under the request limit, and lets pages of any origin read what they are given. */
    Function<HotRequest, CompletableFuture<Reply>> open(Function<HotRequest, CompletableFuture<Reply>> handler) {
        return request -> {
            if (request.caller().has(Scope.READ)) {
                return handler.apply(request);
            }
            return CompletableFuture.completedFuture(request)
                    .thenCompose(_ -> {
                        strangers.admit(request);
                        return handler.apply(request);
                    })
                    .exceptionally(Problems::of)
                    .thenApply(reply -> reply.with(ANY_ORIGIN, "*"));
        };
    }

    PageUrl page(HotRequest request, PageUrl url) {
        if (!request.caller().has(Scope.READ) && !sites.isPublic(url)) {
            request.caller().require(Scope.READ);
        }
        return url;
    }

    String site(HotRequest request, String site, String pathPrefix) {
        if (!sites.isPublic(site, pathPrefix)) {
            request.caller().require(Scope.READ);
        }
        return site;
    }
}
