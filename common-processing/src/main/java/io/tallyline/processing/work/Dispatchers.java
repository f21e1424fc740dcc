package io.tallyline.processing.work;

import io.micrometer.core.instrument.MeterRegistry;
import io.tallyline.processing.Stores;
import io.tallyline.service.log.EventLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Runs a dispatcher for each {@link Courier}, and for each stream's alert outbox. */
@Component
final class Dispatchers implements SmartLifecycle {
    private static final Duration DRAIN = Duration.ofSeconds(4);

    private final List<Courier> couriers;
    private final Stores stores;
    private final EventLog log;
    private final MeterRegistry meters;
    private final List<Dispatcher> running = new ArrayList<>();

    Dispatchers(ObjectProvider<Courier> couriers, Stores stores, EventLog log, MeterRegistry meters) {
        this.couriers = couriers.stream().toList();
        this.stores = stores;
        this.log = log;
        this.meters = meters;
    }

    @Override
    public void start() {
        couriers.forEach(this::run);
        stores.all().forEach(store -> run(new AlertOutbox.ToLog(store.stream(), log)));
    }

    private void run(Courier courier) {
        Dispatcher dispatcher =
                new Dispatcher(courier, stores.of(courier.stream()).work(), meters);
        running.add(dispatcher);
        dispatcher.start();
    }

    /** Gives calls that are under way a little time to end. A slower one is repeated by another copy. */
    @Override
    public void stop() {
        long deadline = System.nanoTime() + DRAIN.toNanos();
        List<Thread> lanes = running.stream()
                .flatMap(dispatcher -> dispatcher.close().stream())
                .toList();
        running.clear();
        try {
            for (Thread lane : lanes) {
                lane.join(Duration.ofNanos(Math.max(0, deadline - System.nanoTime())));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        lanes.forEach(Thread::interrupt);
    }

    @Override
    public boolean isRunning() {
        return !running.isEmpty();
    }
}
