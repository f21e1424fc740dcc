package io.tallyline.launcher.work;

import io.tallyline.events.StepReport;
import io.tallyline.launcher.CommandError;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Claims as many steps as it has room for, and runs each under a heartbeat. */
final class Worker {
    private static final Duration LOOK = Duration.ofMillis(250);
    // Also the longest that a cancelled step goes on, however long the lease is.
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

    private final QueueClient queue;
    private final List<String> command;
    private final int concurrency;
    private final Semaphore room;
    private final Set<StepProcess> running = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread claimer = Thread.currentThread();
    private volatile @Nullable CommandError fatal;

    /** The thread that makes the worker must be the one that runs it. */
    Worker(QueueClient queue, List<String> command, int concurrency) {
        this.queue = queue;
        this.command = command;
        this.concurrency = concurrency;
        this.room = new Semaphore(concurrency);
    }

    void run(long steps) {
        try {
            for (long left = steps; left > 0 && !isStopping(); ) {
                room.acquire();
                int free = 1 + room.drainPermits();
                room.release(free);
                for (ClaimedStep step : queue.claim((int) Math.min(free, left))) {
                    room.acquireUninterruptibly();
                    left--;
                    Thread.ofVirtual().start(() -> work(step));
                }
            }
        } catch (InterruptedException | CommandError e) {
            if (!isStopping() && e instanceof CommandError refusal) {
                fatal = refusal;
            }
        }
        room.acquireUninterruptibly(concurrency);
        room.release(concurrency);
        if (fatal != null) {
            throw fatal;
        }
    }

    /** Claims no more, and ends the commands that outlast the grace. Their steps go to other workers. */
    void stop(Duration grace) {
        stopClaiming();
        try {
            if (room.tryAcquire(concurrency, grace.toMillis(), TimeUnit.MILLISECONDS)) {
                room.release(concurrency);
            }
            for (StepProcess process : running) {
                process.end();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stopClaiming() {
        stopping.countDown();
        claimer.interrupt();
    }

    private boolean isStopping() {
        return stopping.getCount() == 0;
    }

    private void work(ClaimedStep step) {
        try {
            StepProcess process = new StepProcess(command, step);
            running.add(process);
            try {
                System.out.println(step + ": " + finish(step, process));
            } finally {
                running.remove(process);
            }
        } catch (IOException e) {
            // The fault is this worker's and not the step's, which goes to another when its lease ends.
            endWith(new CommandError(Objects.requireNonNullElse(e.getMessage(), "Cannot run " + command), e));
        } catch (CommandError e) {
            endWith(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            room.release();
        }
    }

    private void endWith(CommandError error) {
        fatal = error;
        stopClaiming();
    }

    private String finish(ClaimedStep step, StepProcess process) throws InterruptedException {
        Optional<String> lost = keepAlive(step, process);
        if (lost.isPresent()) {
            process.end();
            return "stopped (" + lost.get() + ")";
        }
        // Ctrl-C reaches the command a moment before it reaches this worker, and is no failure of the step.
        if (process.wasInterrupted() && stopping.await(1, TimeUnit.SECONDS)) {
            return "left for another worker";
        }
        StepReport result = process.result();
        queue.report(step, result);
        return result.status().word();
    }

    /** Waits for the command's exit, or else says why the step is no longer ours. */
    private Optional<String> keepAlive(ClaimedStep step, StepProcess process) throws InterruptedException {
        long silence = Math.min(queue.lease().toNanos() / 3, LONGEST_SILENCE.toNanos());
        long lastBeat = System.nanoTime();
        Double told = null;
        while (!process.awaitExit(Duration.ofNanos(Math.min(LOOK.toNanos(), silence)))) {
            Double progress = process.progress();
            if (System.nanoTime() - lastBeat >= silence || !Objects.equals(progress, told)) {
                lastBeat = System.nanoTime();
                told = progress;
                Optional<String> lost = queue.heartbeat(step, progress);
                if (lost.isPresent()) {
                    return lost;
                }
            }
        }
        return Optional.empty();
    }
}
