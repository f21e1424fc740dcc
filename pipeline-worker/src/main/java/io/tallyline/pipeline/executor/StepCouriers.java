package io.tallyline.pipeline.executor;

import io.tallyline.events.InvalidField;
import io.tallyline.events.StepType;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.JobWork;
import io.tallyline.pipeline.job.store.StoredJob;
import io.tallyline.processing.Stores;
import io.tallyline.processing.ledger.CatchUp;
import io.tallyline.processing.work.Courier;
import io.tallyline.processing.work.Delivery;
import io.tallyline.processing.work.Leased;
import io.tallyline.processing.work.Policy;
import io.tallyline.service.job.AttemptId;
import io.tallyline.service.log.Stream;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Hands the leased work of steps to the executor of their type. */
@Configuration(proxyBeanMethods = false)
class StepCouriers {
    private final Map<StepType, StepExecutor> executors = new EnumMap<>(StepType.class);
    private final JobReader reader;
    private final StepReports reports;
    private final CallbackUrls callbacks;
    private final Stores.Store store;

    private record StepCourier(
            String kind,
            Function<StepType, Policy> policies,
            JobReader reader,
            CatchUp catchUp,
            BiFunction<StoredJob, Ticket, Delivery> task)
            implements Courier {
        @Override
        public Stream stream() {
            return Stream.JOBS;
        }

        @Override
        public Policy policy(String destination) {
            return policies.apply(JobWork.typeOf(destination));
        }

        @Override
        public List<Delivery> deliver(String destination, List<Leased> work) {
            List<Ticket> tickets = work.stream().map(JobWork::ticket).toList();
            for (Leased row : work) {
                if (row.attempt() > 1) {
                    // An earlier taker may have reported before it died.
                    catchUp.awaitApplied(JobWork.ticket(row).job().id().slot());
                }
            }
            Map<JobKey, StoredJob> jobs = reader.jobsOf(tickets);
            return tickets.stream()
                    .map(ticket ->
                            jobs.get(ticket.job()) instanceof StoredJob job ? task.apply(job, ticket) : Delivery.DONE)
                    .toList();
        }
    }

    StepCouriers(
            ObjectProvider<StepExecutor> executors,
            JobReader reader,
            StepReports reports,
            CallbackUrls callbacks,
            Stores stores) {
        executors.forEach(executor -> this.executors.put(executor.type(), executor));
        this.reader = reader;
        this.reports = reports;
        this.callbacks = callbacks;
        this.store = stores.of(Stream.JOBS);
    }

    @Bean
    Courier stepStarts() {
        return new StepCourier(
                JobWork.START,
                type -> executors.get(type) instanceof StepExecutor executor ? executor.policy() : StepExecutor.POLICY,
                reader,
                store.catchUp(),
                this::start);
    }

    @Bean
    Courier stepStops() {
        return new StepCourier(
                JobWork.STOP,
                _ -> StepExecutor.POLICY.givingUpAfter(Duration.ofDays(1)),
                reader,
                store.catchUp(),
                this::stop);
    }

    private Delivery start(StoredJob job, Ticket ticket) {
        if (!job.isOpen(ticket)) {
            return Delivery.DONE;
        }
        StepType type = job.planned(ticket.step()).type();
        Delivery result;
        try {
            result = executors.get(type) instanceof StepExecutor executor
                    ? executor.start(new Assignment(job, ticket, callbacks, store.database()::now))
                    : new Delivery.Refused(
                            type.word() + " steps need the section '" + type.word() + "' in the configuration");
        } catch (InvalidField fault) {
            result = new Delivery.Refused(String.valueOf(fault.getMessage()));
        }
        if (result instanceof Delivery.Refused refused) {
            AttemptId attempt = job.attemptOf(ticket);
            reports.insist(() -> reports.failed(attempt, refused.reason(), false));
            return Delivery.DONE;
        }
        return result;
    }

    private Delivery stop(StoredJob job, Ticket ticket) {
        StepExecutor executor = executors.get(job.planned(ticket.step()).type());
        if (executor == null) {
            return Delivery.DONE;
        }
        // A stop that overtook its start would find nothing to stop.
        boolean mayYetStart =
                !store.work().undone(List.of(JobWork.startName(ticket))).isEmpty();
        return mayYetStart ? new Delivery.Later(Duration.ofMillis(500)) : executor.stop(job.attemptOf(ticket));
    }
}
