package io.tallyline.pipeline.queue;

import io.tallyline.events.InvalidField;
import io.tallyline.pipeline.executor.Assignment;
import io.tallyline.pipeline.executor.CallbackUrls;
import io.tallyline.pipeline.executor.StepReports;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.Resolver;
import io.tallyline.pipeline.job.rules.StepStatus;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.ReadyTable;
import io.tallyline.pipeline.job.store.StoredJob;
import io.tallyline.processing.Stores;
import io.tallyline.processing.sql.Database;
import io.tallyline.service.config.JobSettings;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.JobEvent.Leased;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.EventLog;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Serves many claims on one queue in one transaction. The leases are in the log before their tickets leave the queue, so
 * wherever a crash falls, a step is either still queued or has a lease that will run out.
 */
@Component
final class Handout {
    private static final Logger logger = LoggerFactory.getLogger(Handout.class);
    private static final int MOST_TICKETS = 4096;

    private final Database database;
    private final ReadyTable ready;
    private final JobReader reader;
    private final CallbackUrls callbacks;
    private final EventLog log;
    private final SettingsFile settings;

    /**
     * @param steps for the first claims, in their order; the others got nothing
     * @param moved whether any ticket left the queue, so that it is worth looking again at once
     */
    record Result(List<List<ClaimedStep>> steps, boolean moved) {
        static final Result NOTHING = new Result(List.of(), false);
    }

    Handout(
            Stores stores,
            ReadyTable ready,
            JobReader reader,
            CallbackUrls callbacks,
            EventLog log,
            SettingsFile settings) {
        this.database = stores.of(Stream.JOBS).database();
        this.ready = ready;
        this.reader = reader;
        this.callbacks = callbacks;
        this.log = log;
        this.settings = settings;
    }

    Set<String> limitedQueues() {
        return settings.current().jobs().queues().keySet();
    }

    Result serve(String queue, List<ClaimRequest> claims) {
        int wanted = (int) Math.min(
                MOST_TICKETS, claims.stream().mapToLong(ClaimRequest::steps).sum());
        JobSettings.Queue limit = settings.current().jobs().queues().get(queue);
        return database.transaction(() -> {
            if (limit == null) {
                return take(queue, claims, wanted, new ArrayList<>());
            }
            List<Ticket> inFlight = stillOpen(ready.lockInFlight(queue));
            Result result = take(queue, claims, Math.min(wanted, limit.maxInFlight() - inFlight.size()), inFlight);
            if (result.moved()) {
                ready.setInFlight(queue, inFlight);
            }
            return result;
        });
    }

    /** A queue that nobody claims from would otherwise keep the tickets of its timed-out steps for ever. */
    void dropEndedHead(String queue) {
        while (database.transaction(() -> {
            ReadyTable.Head head = ready.lockHead(queue, MOST_TICKETS);
            List<Ticket> tickets = head.first(MOST_TICKETS);
            List<Ticket> open = stillOpen(tickets);
            head.removeFirst(open.isEmpty() ? tickets.size() : tickets.indexOf(open.getFirst()));
            return open.isEmpty() && !tickets.isEmpty();
        })) {
            logger.debug("Dropped ended steps from the queue {}", queue);
        }
    }

    private List<Ticket> stillOpen(List<Ticket> tickets) {
        Map<JobKey, StoredJob> jobs = reader.jobsOf(tickets);
        List<Ticket> open = new ArrayList<>(tickets);
        open.removeIf(ticket -> !(jobs.get(ticket.job()) instanceof StoredJob job && job.isOpen(ticket)));
        return open;
    }

    private Result take(String queue, List<ClaimRequest> claims, int wanted, List<Ticket> given) {
        if (wanted <= 0) {
            return Result.NOTHING;
        }
        ReadyTable.Head head = ready.lockHead(queue, wanted);
        List<Ticket> tickets = head.first(wanted);
        if (tickets.isEmpty()) {
            return Result.NOTHING;
        }
        Round round = new Round(claims, given, reader.jobsOf(tickets));
        int used = 0;
        while (used < tickets.size() && round.length < Resolver.MAX_LENGTH) {
            round.offer(tickets.get(used++));
        }
        log.appendNow(round.events);
        head.removeFirst(used);
        return new Result(round.steps, true);
    }

    private final class Round {
        private final List<ClaimRequest> claims;
        private final List<Ticket> given;
        private final Map<JobKey, StoredJob> jobs;
        private final List<List<ClaimedStep>> steps = new ArrayList<>();
        private final Batch events = new Batch(Stream.JOBS, 4096);
        private String leaseUntil = "";
        private long length;

        Round(List<ClaimRequest> claims, List<Ticket> given, Map<JobKey, StoredJob> jobs) {
            this.claims = claims;
            this.given = given;
            this.jobs = jobs;
        }

        void offer(Ticket ticket) {
            try {
                if (jobs.get(ticket.job()) instanceof StoredJob job
                        && job.isOpen(ticket)
                        && job.step(ticket.step()).status() == StepStatus.QUEUED) {
                    give(job, ticket);
                }
            } catch (DataAccessException outage) {
                throw outage;
            } catch (RuntimeException e) {
                logger.error(
                        "A step of job {} cannot be read. It leaves its queue, and will time out.",
                        ticket.job().id(),
                        e);
            }
        }

        private void give(StoredJob job, Ticket ticket) {
            try {
                Assignment assignment = new Assignment(job, ticket, callbacks, database::now);
                var input = assignment.input();
                var outputs = assignment.outputs();
                AttemptId attempt = assignment.attempt();
                ClaimRequest claim = claimWithRoom();
                steps.getLast()
                        .add(new ClaimedStep(
                                attempt.job().toString(),
                                attempt.step(),
                                attempt.number(),
                                input,
                                outputs,
                                leaseUntil));
                JobCodec.add(
                        events,
                        new Leased(
                                attempt.job(),
                                attempt.step(),
                                attempt.number(),
                                claim.leaseMillis(),
                                claim.worker(),
                                null));
                given.add(ticket);
                length += assignment.length();
            } catch (InvalidField fault) {
                JobCodec.add(
                        events,
                        StepReports.failure(
                                job.attemptOf(ticket), String.valueOf(fault.getMessage()), false, Duration.ZERO));
            }
        }

        private ClaimRequest claimWithRoom() {
            if (steps.isEmpty()
                    || steps.getLast().size() == claims.get(steps.size() - 1).steps()) {
                leaseUntil = Instant.ofEpochMilli(
                                database.now() + claims.get(steps.size()).leaseMillis())
                        .toString();
                steps.add(new ArrayList<>());
            }
            return claims.get(steps.size() - 1);
        }
    }
}
