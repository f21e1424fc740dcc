package io.tallyline.pipeline.queue;

import io.tallyline.pipeline.job.store.JobStore;
import io.tallyline.pipeline.job.store.ReadyTable;
import io.tallyline.service.Loop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps a line for each queue that workers wait on. However many wait, one query at a time looks for all of them. */
@Component
final class Claims {
    private final Handout handout;
    private final ReadyTable ready;
    private final Map<String, ClaimLine> lines = new ConcurrentHashMap<>();

    private volatile boolean closing;

    Claims(Handout handout, ReadyTable ready, JobStore store) {
        this.handout = handout;
        this.ready = ready;
        store.onCommit(commit -> {
            commit.filledQueues().forEach(this::wake);
            // Any commit may have ended a step, and so made room under a limit.
            handout.limitedQueues().forEach(this::wake);
        });
    }

    /** Finds the steps that other copies have queued. */
    @Bean
    Loop queueWatchLoop() {
        return new Loop("queue-watch", Duration.ofMillis(50), () -> {
            if (!lines.isEmpty()) {
                ready.filledQueues().forEach(this::wake);
            }
        });
    }

    @Bean
    Loop queueSweepLoop() {
        return new Loop(
                "queue-sweep",
                Duration.ofMinutes(10),
                () -> ready.filledQueues().forEach(handout::dropEndedHead));
    }

    /** Cancel the result to stop waiting. */
    CompletableFuture<List<ClaimedStep>> claim(String queue, ClaimRequest claim) {
        CompletableFuture<List<ClaimedStep>> reply = new CompletableFuture<>();
        lines.compute(queue, (_, existing) -> {
            ClaimLine line = existing == null ? new ClaimLine(queue, handout) : existing;
            line.join(claim, reply);
            if (existing == null) {
                Thread.ofVirtual().name("claims").start(() -> serve(queue, line));
            }
            return line;
        });
        return reply;
    }

    private void serve(String queue, ClaimLine line) {
        do {
            line.serve(() -> closing);
        } while (lines.compute(queue, (_, _) -> line.hasArrivals() ? line : null) != null);
    }

    private void wake(String queue) {
        if (lines.get(queue) instanceof ClaimLine line) {
            line.wake();
        }
    }

    /** Runs before the web server stops, which would otherwise wait for the long polls. */
    @EventListener(ContextClosedEvent.class)
    void release() {
        closing = true;
        lines.values().forEach(ClaimLine::wake);
    }
}
