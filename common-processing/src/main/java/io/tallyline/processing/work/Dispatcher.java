package io.tallyline.processing.work;

import io.micrometer.core.instrument.MeterRegistry;
import io.tallyline.service.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Keeps a {@link Lane} going for each destination of one courier that has work due. */
final class Dispatcher {
    private final Courier courier;
    private final WorkTable table;
    private final MeterRegistry meters;
    private final Contact contact = new Contact();
    private final Map<String, Running> lanes = new HashMap<>();
    /** Finds retries, expired leases and what other copies added. What this copy adds starts at once. */
    private final Loop finder;

    private volatile boolean open;

    private record Running(Lane lane, Thread thread) {}

    Dispatcher(Courier courier, WorkTable table, MeterRegistry meters) {
        this.courier = courier;
        this.table = table;
        this.meters = meters;
        this.finder = new Loop("dispatch-" + courier.kind(), Duration.ofMillis(250), this::find);
        table.onAdded((kind, destination) -> {
            if (kind.equals(courier.kind())) {
                wake(destination);
            }
        });
    }

    void start() {
        open = true;
        finder.start();
    }

    private void find() {
        List<String> due = table.leases().dueDestinations(courier.kind());
        contact.made();
        due.forEach(this::wake);
    }

    /** Whether a lease that has run out can be taken for abandoned. */
    boolean trustsExpiry() {
        return contact.isSteady();
    }

    boolean isOpen() {
        return open;
    }

    void count(Delivery result) {
        meters.counter(
                        "tallyline.deliveries",
                        "kind",
                        courier.kind(),
                        "result",
                        result.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                .increment();
    }

    private synchronized void wake(String destination) {
        if (lanes.get(destination) instanceof Running running) {
            running.lane().wake();
        } else if (open) {
            Lane lane = new Lane(courier, table, destination, this);
            lanes.put(
                    destination,
                    new Running(
                            lane,
                            Thread.ofVirtual().name("lane-" + courier.kind()).start(() -> run(destination, lane))));
        }
    }

    private void run(String destination, Lane lane) {
        try {
            lane.run();
        } catch (InterruptedException e) {
            // The leases run out, and another copy takes the work.
        } finally {
            ended(destination, lane);
        }
    }

    private synchronized void ended(String destination, Lane lane) {
        lanes.remove(destination);
        if (lane.hasNews()) {
            wake(destination);
        }
    }

    /** Starts no more calls. Returns the threads that end when those under way have been settled. */
    synchronized List<Thread> close() {
        open = false;
        finder.close();
        lanes.values().forEach(running -> running.lane().wake());
        return lanes.values().stream().map(Running::thread).toList();
    }
}
