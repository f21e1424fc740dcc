package io.tallyline.system.faults;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Work on threads of its own. Joining it throws what it threw. */
final class Together {
    private Together() {}

    static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, Thread::startVirtualThread);
    }

    static <T> void run(List<T> items, Consumer<T> work) {
        items.stream().map(item -> start(() -> work.accept(item))).toList().forEach(CompletableFuture::join);
    }
}
