package io.tallyline.system.visits;

import static io.tallyline.system.visits.Visits.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tallyline.counter.page.rules.Identity;
import io.tallyline.launcher.CommandError;
import io.tallyline.system.Midnight;
import io.tallyline.system.TallylineProcess;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A process with a broker of its own is killed with -9 in the middle of a load. All tests look at what that one kill left. */
class RecoveryTest {
    private static final String FIRST = "https://example.com/c/372346";
    private static final String SECOND = "https://example.com/c/1938131";
    private static final Map<String, Object> BY_ANN = visit(FIRST, "ip", "203.0.113.7");
    private static final Map<String, Object> WITH_ID = visit(SECOND, "id", "once");

    @AutoClose
    static TallylineProcess tallyline = TallylineProcess.startWithOwnServers("visits: {bots: count, limit: 3/1d}");

    private static final Visits visits = new Visits(tallyline);
    private static List<String> keys;

    @BeforeAll
    static void killInTheMiddleAndResend() throws IOException {
        Midnight.keepClear(ZoneOffset.UTC, Duration.ofSeconds(90));
        visits.send(List.of(BY_ANN, BY_ANN, WITH_ID));
        keys = Stream.of(FIRST, SECOND).map(visits::key).toList();
        List<Map<String, Object>> load =
                new ArrayList<>(SampleLog.isThere() ? SampleLog.visits("log.example") : List.of());
        IntStream.range(0, 2_000).forEach(id -> load.add(visit("load.example/" + id % 100, "id", id)));
        Collections.shuffle(load, new Random(1));
        List<List<Map<String, Object>>> requests =
                load.stream().gather(Gatherers.windowFixed(20)).toList();
        Queue<List<Map<String, Object>>> unanswered = new ConcurrentLinkedQueue<>();
        AtomicInteger answered = new AtomicInteger();
        try (var senders = Executors.newFixedThreadPool(16)) {
            requests.forEach(request -> senders.execute(() -> {
                try {
                    tallyline.api().post("/v1/visits", request).orFail();
                    if (answered.incrementAndGet() == requests.size() / 2) {
                        tallyline.kill();
                    }
                } catch (CommandError noAnswerOr503) {
                    unanswered.add(request);
                }
            }));
        }
        assertThat(unanswered).isNotEmpty();
        tallyline.start();
        visits.send(unanswered.stream().flatMap(List::stream).toList());
    }

    @Test
    void everyVisitCountsOnce() {
        assertThat(visits.top("site=load.example&limit=999")).hasSize(100).allMatch(page -> page.endsWith(" 20"));
    }

    @Test
    void aRealLogGivesItsKnownTotals() {
        assumeTrue(SampleLog.isThere());
        assertThat(visits.history("site=log.example" + SampleLog.DAYS, "visits"))
                .isEqualTo(SampleLog.UTC);
    }

    @Test
    void keysThatCollideStayApartAndUnchanged() {
        assertThat(Identity.of(FIRST).candidate(0))
                .isEqualTo(Identity.of(SECOND).candidate(0));
        assertThat(keys).doesNotContainNull().doesNotHaveDuplicates();
        assertThat(Stream.of(FIRST, SECOND).map(visits::key)).isEqualTo(keys);
        assertThat(keys.stream()
                        .map(key -> visits.get("?key=" + key).path("url").asString()))
                .containsExactly(FIRST, SECOND);
    }

    @Test
    void idsLimitsAndVisitorsAreRemembered() {
        visits.send(List.of(WITH_ID, BY_ANN, BY_ANN, BY_ANN));
        assertThat(Stream.of(FIRST, SECOND).map(visits::total)).containsExactly(3L, 1L);
        assertThat(visits.count(FIRST).path("visitorsToday").asInt()).isEqualTo(1);
    }
}
