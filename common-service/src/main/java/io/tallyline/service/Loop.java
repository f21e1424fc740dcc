package io.tallyline.service;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Runs a task again and again on a thread of its own. A failure is logged when it starts, and never ends the loop. As a
 * bean it starts after the web server, and stops before it.
 */
public final class Loop implements SmartLifecycle, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Loop.class);

    private final String name;
    private final Duration pause;
    private final Runnable task;
    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;
    private volatile boolean open = true;

    /** Nothing runs before {@link #start}. */
    public Loop(String name, Duration pause, Runnable task) {
        this.name = name;
        this.pause = pause;
        this.task = task;
        this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::run);
    }

    @Override
    public void start() {
        thread.start();
    }

    @Override
    public void stop() {
        close();
    }

    @Override
    public boolean isRunning() {
        return open && thread.isAlive();
    }

    /** Cuts the present pause short, or the next one if the task is running. */
    public void wake() {
        wakeUps.release();
    }

    private void run() {
        boolean failing = false;
        while (open) {
            try {
                task.run();
                failing = false;
            } catch (RuntimeException e) {
                if (open && !failing) {
                    log.warn("{} failed and keeps trying: {}", name, Causes.describe(e));
                    log.debug("The failure of {}", name, e);
                }
                failing = true;
            }
            try {
                if (wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    @Override
    public void close() {
        open = false;
        thread.interrupt();
    }
}
