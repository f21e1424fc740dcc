package io.tallyline.ingest.job;

import io.tallyline.events.Job;
import io.tallyline.service.access.Scope;
import io.tallyline.service.http.HotRequest;
import io.tallyline.service.http.HotRoute;
import io.tallyline.service.http.Reply;
import io.tallyline.service.job.JobId;
import io.tallyline.service.json.BatchReader;
import io.tallyline.service.json.Receipt;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SubmitRoute {
    private final BatchReader<Job> reader = new BatchReader<>(Job.class);

    record Accepted(String id, String statusUrl) {}

    @Bean
    HotRoute submitJobs(JobKind kind, EventLog log) {
        return HotRoute.keyed("POST", "/v1/jobs", List.of(Scope.SEND), request -> {
            Batch batch = new Batch(Stream.JOBS, 64 + request.body().length / 2);
            Reply reply = read(request, kind, batch);
            return log.append(batch).thenApply(_ -> reply);
        });
    }

    private Reply read(HotRequest request, JobKind kind, Batch batch) {
        String key = request.header("Idempotency-Key");
        List<Accepted> jobs = new ArrayList<>();
        Receipt receipt = reader.read(request.body(), (job, position) -> {
            // One header covers a whole batch, whose jobs must still differ from each other.
            Job named =
                    key == null || job.ref() != null ? job : job.withRef(position == 0 ? key : key + "#" + position);
            JobId id = kind.submit(named, batch);
            jobs.add(new Accepted(id.toString(), id.statusUrl()));
        });
        boolean single =
                !receipt.array() && jobs.size() == 1 && receipt.rejected().isEmpty();
        return single
                ? Reply.json(202, jobs.getFirst())
                        .with("Location", jobs.getFirst().statusUrl())
                : Reply.of(receipt, Map.of("jobs", jobs));
    }
}
