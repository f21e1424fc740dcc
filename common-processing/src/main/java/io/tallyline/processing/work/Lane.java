package io.tallyline.processing.work;

import com.google.common.collect.Comparators;
import io.tallyline.processing.owner.Faults;
import io.tallyline.processing.rules.Backoff;
import io.tallyline.service.Causes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This copy's traffic to one destination. One thread leases, renews and stores results, each in batches, while the
 * calls run on threads of their own. A result is kept until MySQL has it, so an outage repeats no call.
 */
final class Lane {
    private static final Logger log = LoggerFactory.getLogger(Lane.class);
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final long RENEW_NANOS = LEASE.toNanos() / 4;
    private static final long POLL_MILLIS = 250;

    private final Courier courier;
    private final WorkTable table;
    private final String destination;
    private final Dispatcher dispatcher;
    private final Semaphore news = new Semaphore(0);
    private final Queue<Call> ended = new ConcurrentLinkedQueue<>();
    private final Set<Call> unsettled = new HashSet<>();
    private long renewedAt = System.nanoTime();

    private static final class Call {
        final List<Leased> work;
        final Policy policy;
        List<Delivery> results = List.of();

        Call(List<Leased> work, Policy policy) {
            this.work = work;
            this.policy = policy;
        }
    }

    /** @param waitMillis until it is worth asking again, if that is known */
    private record Lease(List<Leased> work, long waitMillis) {}

    Lane(Courier courier, WorkTable table, String destination, Dispatcher dispatcher) {
        this.courier = courier;
        this.table = table;
        this.destination = destination;
        this.dispatcher = dispatcher;
    }

    void wake() {
        news.release();
    }

    boolean hasNews() {
        return news.availablePermits() > 0;
    }

    /** Returns when nothing is under way and nothing is about to be due. */
    void run() throws InterruptedException {
        while (true) {
            long wait = POLL_MILLIS;
            news.drainPermits();
            try {
                settle();
                renew();
                wait = dispatcher.isOpen() ? startCalls() : Long.MAX_VALUE;
            } catch (RuntimeException e) {
                log.debug("Work for {} waits: {}", courier.kind(), Causes.describe(e));
            }
            if (unsettled.isEmpty() && wait >= POLL_MILLIS) {
                return;
            }
            var _ = news.tryAcquire(Math.min(wait, POLL_MILLIS), TimeUnit.MILLISECONDS);
        }
    }

    private long startCalls() {
        Policy policy = courier.policy(destination);
        int room = policy.concurrency() - unsettled.size();
        if (room <= 0) {
            return POLL_MILLIS;
        }
        Lease lease = table.database().transaction(() -> {
            long closedFor = table.gates().enter(courier.kind(), destination);
            if (closedFor > 0) {
                return new Lease(List.of(), closedFor);
            }
            boolean paced = policy.pace().isPositive();
            int most = policy.batch() * (paced ? 1 : room);
            var wish = new Leases.Wish(courier.kind(), destination, most, policy.batch(), !dispatcher.trustsExpiry());
            List<Leased> work = table.leases().take(wish, LEASE);
            if (paced && !work.isEmpty()) {
                table.gates().closeFor(courier.kind(), destination, policy.pace());
                return new Lease(work, policy.pace().toMillis());
            }
            return new Lease(work, POLL_MILLIS);
        });
        if (unsettled.isEmpty()) {
            renewedAt = System.nanoTime();
        }
        lease.work().stream().gather(Gatherers.windowFixed(policy.batch())).forEach(work -> {
            Call call = new Call(work, policy);
            unsettled.add(call);
            Thread.ofVirtual().name("deliver-" + courier.kind()).start(() -> deliver(call));
        });
        return lease.waitMillis();
    }

    private void deliver(Call call) {
        try {
            List<Delivery> results = courier.deliver(destination, call.work);
            if (results.size() != call.work.size()) {
                throw new IllegalStateException(
                        "the courier gave " + results.size() + " results for " + call.work.size() + " rows");
            }
            call.results = results;
        } catch (RuntimeException | StackOverflowError e) {
            if (call.work.getFirst().attempt() == 1 && dispatcher.isOpen() && !Faults.isOutage(e)) {
                log.error("Delivering {} work failed, and will be tried again", courier.kind(), e);
            }
            call.results = Collections.nCopies(
                    call.work.size(), new Delivery.Retry(e.getClass().getSimpleName(), null));
        }
        ended.add(call);
        news.release();
    }

    private void settle() {
        List<Call> calls = List.copyOf(ended);
        if (calls.isEmpty()) {
            return;
        }
        List<Leased> done = new ArrayList<>();
        List<Runnable> others = new ArrayList<>();
        for (Call call : calls) {
            for (int i = 0; i < call.work.size(); i++) {
                Leased work = call.work.get(i);
                switch (call.results.get(i)) {
                    case Delivery.Done _ -> done.add(work);
                    case Delivery.Retry retry -> others.add(() -> retry(work, retry, call.policy));
                    case Delivery.Later later ->
                        others.add(() -> table.leases().holdFor(List.of(work), later.after(), null));
                    case Delivery.Refused refused -> others.add(() -> giveUp(work, refused.reason()));
                }
            }
        }
        // Finishing needs no transaction: after any failure, a deadlock too, the next turn repeats it.
        table.leases().finish(done);
        if (!others.isEmpty()) {
            table.database().inTransaction(() -> others.forEach(Runnable::run));
        }
        for (Call call : calls) {
            ended.remove();
            unsettled.remove(call);
            call.results.forEach(dispatcher::count);
        }
    }

    private void retry(Leased work, Delivery.Retry retry, Policy policy) {
        if (policy.giveUpAfter() instanceof Duration limit && work.age().compareTo(limit) >= 0) {
            giveUp(work, retry.reason() + ", after " + work.attempt() + " attempts");
            return;
        }
        Duration backoff = Backoff.after(
                work.attempt(),
                policy.firstBackoff(),
                policy.longestBackoff(),
                ThreadLocalRandom.current().nextDouble());
        // "Retry-After: 0" would otherwise mean calls without a pause.
        Duration wait = retry.after() == null ? backoff : Comparators.max(retry.after(), policy.firstBackoff());
        table.leases().holdFor(List.of(work), wait, retry.reason());
    }

    private void giveUp(Leased work, String reason) {
        if (table.leases().giveUp(work, reason)) {
            log.warn("Gave up on {} work {}: {}", courier.kind(), work.id(), reason);
            courier.gaveUp(work, reason);
        }
    }

    private void renew() {
        if (!unsettled.isEmpty() && System.nanoTime() - renewedAt >= RENEW_NANOS) {
            table.leases()
                    .holdFor(
                            unsettled.stream()
                                    .flatMap(call -> call.work.stream())
                                    .toList(),
                            LEASE,
                            null);
            renewedAt = System.nanoTime();
        }
    }
}
