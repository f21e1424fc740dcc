package io.tallyline.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.servers.Ports;
import io.tallyline.system.Ledger;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.TestTallyline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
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
    private static final Duration PEAK = Duration.ofSeconds(6);
    private static final Duration OVERLOAD = Duration.ofSeconds(20);
    private static final int MOST_REQUESTS = 10_000;

    private final byte[] request = request(IntStream.range(0, VISITS)
            .mapToObj(number -> "{\"url\":\"https://example.com/page/%d\",\"ip\":\"198.18.%d.%d\"}"
                    .formatted(number % 1000, number / 250, number % 250))
            .collect(Collectors.joining("\n")));
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private final AtomicLong slowest = new AtomicLong();

    @Test
    void itRefusesWhatItCannotTakeAndThenRecovers() {
        try (var tallyline = TallylineProcess.startWithOwnServers("partitions: 1")) {
            int port = tallyline.port();
            long whileWarming = requestsAtPeak(port);
            long peak = Math.max(whileWarming, requestsAtPeak(port));
            long before = accepted.get();

            long started = System.nanoTime();
            List<CompletableFuture<Void>> requests = new ArrayList<>();
            for (long due = 0;
                    due < OVERLOAD.toNanos() && requests.size() < MOST_REQUESTS;
                    due += PEAK.toNanos() / peak / 2) {
                LockSupport.parkNanos(started + due - System.nanoTime());
                requests.add(Together.start(() -> send(port)));
            }
            requests.forEach(CompletableFuture::join);
            long answered = System.nanoTime();
            Ledger ledger = tallyline.awaitSettled("visits");
            System.out.printf(
                    "Of %,d requests at twice the peak of %,d visits/s, %,d were accepted and %,d got 503. The slowest answer took %,d ms, and the backlog was gone %,d ms after the last.%n",
                    requests.size(),
                    peak * VISITS / PEAK.toSeconds(),
                    accepted.get() - before,
                    refused.get(),
                    Duration.ofNanos(slowest.get()).toMillis(),
                    Duration.ofNanos(System.nanoTime() - answered).toMillis());

            assertThat(refused).hasPositiveValue();
            assertThat(ledger.accepted()).isBetween(accepted.get() * VISITS, (accepted.get() + refused.get()) * VISITS);
            assertThat(send(port)).isTrue();
            assertThat(tallyline.output()).doesNotContain("OutOfMemoryError");
        }
    }

    private long requestsAtPeak(int port) {
        long before = accepted.get();
        long started = System.nanoTime();
        Together.run(IntStream.range(0, 8).boxed().toList(), _ -> {
            while (System.nanoTime() - started < PEAK.toNanos()) {
                send(port);
            }
        });
        return accepted.get() - before;
    }

    /** On a bare socket, since an HTTP client would itself be what holds the load back. Returns whether it was accepted. */
    private boolean send(int port) {
        long started = System.nanoTime();
        try (Socket socket = new Socket(InetAddress.ofLiteral(Ports.LOOPBACK), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request);
            String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
            slowest.accumulateAndGet(System.nanoTime() - started, Math::max);
            boolean taken = reply.startsWith("HTTP/1.1 202");
            if (!taken) {
                assertThat(reply).startsWith("HTTP/1.1 503").containsIgnoringCase("Retry-After");
            }
            (taken ? accepted : refused).incrementAndGet();
            return taken;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] request(String body) {
        return ("POST /v1/visits HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
                        + TestTallyline.ADMIN_KEY + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }
}
