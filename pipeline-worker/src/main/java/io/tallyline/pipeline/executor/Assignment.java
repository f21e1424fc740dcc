package io.tallyline.pipeline.executor;

import io.tallyline.events.EventJson;
import io.tallyline.events.InvalidField;
import io.tallyline.pipeline.job.rules.Resolver;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.pipeline.job.store.JobWork;
import io.tallyline.pipeline.job.store.StoredJob;
import io.tallyline.service.job.AttemptId;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An open attempt, with the references in its settings filled in. It reads from MySQL as it is asked, so it is for one
 * thread. Its JSON may be shared: copy before changing it.
 */
public final class Assignment {
    private final StoredJob job;
    private final Ticket ticket;
    private final AttemptId attempt;
    private final Supplier<String> callbackUrl;
    private final LongSupplier now;
    private final Resolver resolver;
    private final ObjectNode settings;

    /**
     * @param now the time that all copies agree on, since this machine's clock may be minutes off
     * @throws InvalidField if a reference has no value
     */
    public Assignment(StoredJob job, Ticket ticket, CallbackUrls callbacks, LongSupplier now) {
        AttemptId id = job.attemptOf(ticket);
        this.job = job;
        this.ticket = ticket;
        this.attempt = id;
        this.now = now;
        this.callbackUrl = () -> callbacks.of(id);
        this.resolver = new Resolver(job, ticket.step(), callbackUrl);
        this.settings = resolver.settings();
    }

    public AttemptId attempt() {
        return attempt;
    }

    /** The same for every attempt at this step, and for no other step. At most 50 ASCII characters. */
    public String idempotencyKey() {
        return JobWork.stepKey(ticket);
    }

    /** The step's own fields by their names in the job, such as {@code queue} and {@code body}. Those left out are missing. */
    public JsonNode settings() {
        return settings;
    }

    /** The step's {@code input}; without one its forEach item, or else the job's input. */
    public JsonNode input() {
        return settings.has("input") ? settings.get("input") : resolver.defaultInput();
    }

    /** The outputs of the steps that this one waited for, by name. */
    public JsonNode outputs() {
        return resolver.outputs();
    }

    /** The step's {@code body}, or else <code>{jobId, step, input, outputs}</code>. */
    public JsonNode body() {
        if (settings.has("body")) {
            return settings.get("body");
        }
        ObjectNode body = EventJson.MAPPER
                .createObjectNode()
                .put("jobId", attempt.job().toString())
                .put("step", attempt.step());
        return body.set("input", input()).set("outputs", outputs());
    }

    /** Until the attempt times out; negative once that is overdue. */
    public Duration timeLeft() {
        return Duration.ofMillis(job.step(ticket.step()).dueAt() - now.getAsLong());
    }

    public String callbackUrl() {
        return callbackUrl.get();
    }

    /** About how long the JSON that has been asked for is. */
    public long length() {
        return resolver.length();
    }
}
