package io.tallyline.system.faults;

import io.tallyline.system.Patience;
import io.tallyline.system.faults.Cluster.Copy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Freezes a copy at the first statement of a checkpoint, and keeps that statement from MySQL. On closing, the copy wakes
 * in the middle of storing events, and only the fence stands in its way.
 */
final class StaleOwner implements AutoCloseable {
    private final Copy copy;
    private final CompletableFuture<Boolean> awake = new CompletableFuture<>();

    /** @param outcome the checkpoint must hold new events with this outcome */
    StaleOwner(Copy copy, String stream, String outcome) {
        this.copy = copy;
        Pattern checkpoint =
                Pattern.compile("UPDATE " + stream + "_position .*" + outcome + "\\\\?\":(\\d+).*WHERE part = (\\d+)");
        Map<String, String> totals = new ConcurrentHashMap<>();
        AtomicBoolean caught = new AtomicBoolean();
        copy.toMysql().watch(request -> {
            Matcher found = checkpoint.matcher(request);
            if (found.find()
                    && totals.put(found.group(2), found.group(1)) instanceof String before
                    && !before.equals(found.group(1))
                    && caught.compareAndSet(false, true)) {
                awake.join();
            }
            return false;
        });
        Patience.await("a checkpoint of " + stream).untilTrue(caught);
        copy.toMysql().watch(null);
        copy.node().freeze();
    }

    @Override
    public void close() {
        awake.complete(true);
        copy.node().thaw();
    }
}
