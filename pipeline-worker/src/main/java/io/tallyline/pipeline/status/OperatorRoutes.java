package io.tallyline.pipeline.status;

import io.tallyline.pipeline.job.rules.JobStatus;
import io.tallyline.pipeline.job.rules.Standing;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobRow;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.JobEvent;
import io.tallyline.service.log.EventLog;
import java.util.Map;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Cancelling and retrying a job. */
@RestController
final class OperatorRoutes {
    private final JobReader reader;
    private final EventLog log;

    OperatorRoutes(JobReader reader, EventLog log) {
        this.reader = reader;
        this.log = log;
    }

    @Needs(Scope.SEND)
    @PostMapping("/v1/jobs/{id}/cancel")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Map<String, String> cancel(@PathVariable String id) {
        JobRow job = reader.requireLatest(id);
        Standing standing = job.standing();
        if (standing.status().isOver() && standing.status() != JobStatus.CANCELLED) {
            throw Refusal.conflict("The job has already " + standing.status().word() + ".");
        }
        return accept(new JobEvent.Cancelled(job.key().id(), standing.run()));
    }

    @Needs(Scope.SEND)
    @PostMapping("/v1/jobs/{id}/retry")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Map<String, String> retry(@PathVariable String id) {
        JobRow job = reader.requireLatest(id);
        Standing standing = job.standing();
        if (!standing.status().canRetry()) {
            throw Refusal.conflict("Only a failed or cancelled job can be retried, and this one's status is "
                    + standing.status().word() + ".");
        }
        return accept(new JobEvent.Retried(job.key().id(), standing.run()));
    }

    /** Waits for the change, or a client that polls after a retry would see the old end and stop polling. */
    private Map<String, String> accept(JobEvent event) {
        log.appendNow(JobCodec.batchOf(event));
        try {
            reader.requireLatest(event.job().toString());
        } catch (Refusal | DataAccessException behind) {
            // The event is in the log, which is all that the 202 promises.
        }
        return Map.of("id", event.job().toString(), "statusUrl", event.job().statusUrl());
    }
}
