package io.tallyline.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import io.tallyline.system.Ledger;
import io.tallyline.system.TallylineProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Senders that do not slow down, at twice the rate that the machine was just seen to take, against a 1 GiB heap. */
@Tag("long")
class OverloadTest {
    private static final int VISITS = 10_000;
    private static final Duration PEAK = Duration.ofSeconds(8);
    private static final Duration OVERLOAD = Duration.ofSeconds(20);
    private static final int MOST_REQUESTS = 10_000;

    private final byte[] body = IntStream.range(0, VISITS)
            .mapToObj(number -> "{\"url\":\"https://example.com/page/%d\",\"ip\":\"198.18.%d.%d\"}"
                    .formatted(number % 1000, number / 250, number % 250))
            .collect(Collectors.joining("\n"))
            .getBytes(UTF_8);
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();

    @Test
    void itRefusesWhatItCannotTakeAndThenRecovers() {
        try (var tallyline = TallylineProcess.startWithOwnServers("partitions: 1")) {
            ApiClient api = tallyline.api();
            long peakStarted = System.nanoTime();
            Together.run(List.of(1, 2, 3, 4, 5, 6, 7, 8), _ -> {
                while (System.nanoTime() - peakStarted < PEAK.toNanos()) {
                    send(api);
                }
            });
            long atPeak = accepted.get();
            long nanosApart = (System.nanoTime() - peakStarted) / atPeak / 2;

            long started = System.nanoTime();
            List<CompletableFuture<Void>> requests = new ArrayList<>();
            for (long due = 0; due < OVERLOAD.toNanos() && requests.size() < MOST_REQUESTS; due += nanosApart) {
                LockSupport.parkNanos(started + due - System.nanoTime());
                requests.add(Together.start(() -> send(api)));
            }
            requests.forEach(CompletableFuture::join);
            long answered = System.nanoTime();

            assertThat(refused).hasPositiveValue();
            assertThat(api.post("/v1/visits", body).status()).isEqualTo(202);
            Ledger ledger = tallyline.awaitSettled("visits");
            assertThat(ledger.accepted())
                    .isBetween((accepted.get() + 1) * VISITS, (accepted.get() + refused.get() + 1) * VISITS);
            assertThat(tallyline.output()).doesNotContain("OutOfMemoryError");
            System.out.printf(
                    "Of %,d requests at twice the peak of %,d visits/s, %,d were accepted and %,d got 503. The last answer came %d s after the last request, and the backlog was gone %d s later.%n",
                    requests.size(),
                    atPeak * VISITS / PEAK.toSeconds(),
                    accepted.get() - atPeak,
                    refused.get(),
                    Duration.ofNanos(answered - started).minus(OVERLOAD).toSeconds(),
                    Duration.ofNanos(System.nanoTime() - answered).toSeconds());
        }
    }

    private void send(ApiClient api) {
        Reply reply = api.post("/v1/visits", body);
        assertThat(reply.status()).as(reply.body()).isIn(202, 503);
        assertThat(reply.header("Retry-After").isPresent()).isEqualTo(reply.status() == 503);
        (reply.succeeded() ? accepted : refused).incrementAndGet();
    }
}
