package io.tallyline.ingest;

import io.tallyline.service.http.HotRoute;
import io.tallyline.service.http.HotRoutes;
import io.tallyline.service.http.Reply;
import io.tallyline.service.json.BatchReader;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The routes that take one object, an array or NDJSON. */
@Configuration(proxyBeanMethods = false)
class BatchRoutes {
    @Bean
    HotRoutes.Group eventRoutes(ObjectProvider<EventKind<?>> kinds, EventLog log) {
        List<HotRoute> routes = new ArrayList<>();
        for (EventKind<?> kind : kinds) {
            if (kind.path() instanceof String path) {
                routes.add(route(path, kind, log));
            }
        }
        return new HotRoutes.Group(routes);
    }

    private static <T> HotRoute route(String path, EventKind<T> kind, EventLog log) {
        BatchReader<T> reader = new BatchReader<>(kind.type());
        return HotRoute.keyed("POST", path, kind.scopes(), request -> {
            Batch batch = new Batch(kind.stream(), 64 + request.body().length / 2);
            Reply reply = Reply.of(reader.read(request.body(), (event, _) -> kind.add(event, batch)));
            return log.append(batch).thenApply(_ -> reply);
        });
    }
}
