package io.tallyline.processing.work;

import static io.tallyline.processing.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.processing.Processing;
import io.tallyline.processing.Site;
import io.tallyline.service.log.Stream;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Two copies race for the same work. Each test has a destination of its own. */
class LeasedWorkTest {
    @AutoClose
    static final Site SITE = new Site();

    static final String KIND = "letter";
    static final Map<String, Destination> DESTINATIONS = new ConcurrentHashMap<>();
    static ConfigurableApplicationContext copy;

    record Destination(Policy policy, Function<Leased, Delivery> answer, Queue<String> calls) {}

    @Import(Processing.class)
    static class Post {
        @Bean
        Courier letters() {
            return new Courier() {
                @Override
                public Stream stream() {
                    return Stream.JOBS;
                }

                @Override
                public String kind() {
                    return KIND;
                }

                @Override
                public Policy policy(String destination) {
                    return DESTINATIONS.get(destination).policy();
                }

                @Override
                public List<Delivery> deliver(String name, List<Leased> work) {
                    Destination destination = DESTINATIONS.get(name);
                    return work.stream()
                            .map(row -> {
                                destination.calls().add(row.name());
                                return destination.answer().apply(row);
                            })
                            .toList();
                }
            };
        }
    }

    static final Policy QUICK = Policy.DEFAULT.withBackoff(Duration.ofMillis(10), Duration.ofMillis(20));

    final WorkTable table = SITE.store().work();

    @BeforeAll
    static void startTwoCopies() {
        copy = SITE.start(Post.class);
        SITE.start(Post.class);
    }

    @Test
    void eachRowIsDeliveredOnce() {
        Queue<String> calls = destination("many", QUICK.withConcurrency(8).withBatch(3), _ -> Delivery.DONE);
        List<Work> work = letters("many", 2_000, false);
        table.add(work);

        awaitDone(work);
        assertThat(calls).hasSize(2_000).doesNotHaveDuplicates();
    }

    @Test
    void aNamedWaitOfNothingStillMeansAPause() throws Exception {
        Policy slow = Policy.DEFAULT.withBackoff(Duration.ofHours(1), Duration.ofHours(1));
        Queue<String> calls = destination(
                "eager",
                slow,
                row -> row.name().equals("eager0") ? new Delivery.Retry("HTTP 503", Duration.ZERO) : Delivery.DONE);
        List<Work> work = letters("eager", 2, false);
        table.add(work.subList(0, 1));
        await().until(() -> !calls.isEmpty());

        table.add(work.subList(1, 2));

        awaitDone(work.subList(1, 2));
        assertThat(calls).containsExactly("eager0", "eager1");
    }

    @Test
    void orderedWorkWaitsBehindARetryButNotBehindARefusal() throws Exception {
        AtomicBoolean refusing = new AtomicBoolean(true);
        Queue<String> calls = destination("line", QUICK.withConcurrency(4), row -> switch (row.name()) {
            case "line1" -> row.attempt() < 3 ? new Delivery.Retry("HTTP 429", Duration.ofMillis(30)) : Delivery.DONE;
            case "line2" -> refusing.get() ? new Delivery.Refused("HTTP 410") : Delivery.DONE;
            default -> Delivery.DONE;
        });
        List<Work> work = letters("line", 4, true);
        table.add(work);

        awaitDone(work.subList(3, 4));
        assertThat(calls).containsExactly("line0", "line1", "line1", "line1", "line2", "line3");
        assertThat(Site.call(copy, "GET", "/v1/undelivered/jobs").body()).contains("line2", "HTTP 410");

        refusing.set(false);
        long id = table.undone(List.of("line2")).get("line2").id();
        assertThat(Site.call(copy, "POST", "/v1/undelivered/jobs/" + id + "/retry")
                        .statusCode())
                .isEqualTo(202);
        awaitDone(work);
    }

    @Test
    void aSlowDestinationDelaysNoOtherAndKeepsItsLease() {
        Semaphore answer = new Semaphore(0);
        Queue<String> slowCalls = destination("slow", QUICK, _ -> {
            answer.acquireUninterruptibly();
            return Delivery.DONE;
        });
        destination("fast", QUICK, _ -> Delivery.DONE);
        table.add(letters("slow", 1, true));
        await().until(() -> slowCalls.size() == 1);
        long firstLease = SITE.number("SELECT held_until FROM jobs_work WHERE name = 'slow0'");

        table.add(letters("fast", 20, true));
        awaitDone(letters("fast", 20, true));
        await().until(() -> SITE.number("SELECT held_until FROM jobs_work WHERE name = 'slow0'") > firstLease);

        answer.release();
        awaitDone(letters("slow", 1, true));
        assertThat(slowCalls).hasSize(1);
    }

    @Test
    void thePaceHoldsAcrossCopies() {
        Queue<String> calls =
                destination("paced", QUICK.withConcurrency(8).withPace(Duration.ofMillis(100)), _ -> Delivery.DONE);

        List<Work> work = letters("paced", 11, false);
        long added = System.nanoTime();
        table.add(work);
        awaitDone(work);
        assertThat(Duration.ofNanos(System.nanoTime() - added)).isGreaterThan(Duration.ofMillis(950));
        assertThat(calls).hasSize(11);
    }

    @Test
    void workThatKeepsFailingIsGivenUpAtItsAge() {
        destination(
                "gone",
                QUICK.givingUpAfter(Duration.ofMillis(300)),
                _ -> new Delivery.Retry("could not connect", null));
        table.add(letters("gone", 1, false));

        await().until(() -> table.undone(List.of("gone0")).get("gone0").givenUp());
        assertThat(table.undone(List.of("gone0")).get("gone0").lastError()).startsWith("could not connect, after");
    }

    @Test
    void aDeadTakersLeaseGoesToAnotherAndItsLateWordIsIgnored() {
        Leases leases = table.leases();
        var wish = new Leases.Wish("unserved", "queue", 10, 10, false);
        table.add(Work.of("contested", "unserved", "queue", new byte[] {7}));
        Leased dead = leases.take(wish, Duration.ofMillis(100)).getFirst();
        Leased heir = await().until(() -> leases.take(wish, Duration.ofMinutes(5)), leased -> !leased.isEmpty())
                .getFirst();

        leases.holdFor(List.of(dead), Duration.ZERO, "late");
        assertThat(heir.attempt()).isEqualTo(2);
        assertThat(heir.payload()).containsExactly(7);
        assertThat(leases.giveUp(dead, "late")).isFalse();
        assertThat(leases.take(wish, Duration.ofMinutes(5))).isEmpty();
    }

    @Test
    void aLeaseThatRanOutWhileMysqlWasAwayIsLeftToItsTakerForAWhile() {
        Queue<String> calls = destination("outage", QUICK, _ -> Delivery.DONE);
        Work work = letters("outage", 1, true).getFirst();
        table.add(work.after(Duration.ofHours(1)));
        table.database().jdbc().execute((Statement outage) -> {
            outage.execute("LOCK TABLES jobs_work WRITE");
            try {
                await().during(Duration.ofMillis(5_500)).until(calls::isEmpty);
                return outage.execute("UPDATE jobs_work SET attempts = 1, held_until = 0 WHERE name = 'outage0'");
            } finally {
                outage.execute("UNLOCK TABLES");
            }
        });

        await().atMost(Duration.ofSeconds(5)).during(Duration.ofSeconds(1)).until(calls::isEmpty);
        awaitDone(List.of(work));
        assertThat(calls).hasSize(1);
    }

    private static Queue<String> destination(String name, Policy policy, Function<Leased, Delivery> answer) {
        Queue<String> calls = new ConcurrentLinkedQueue<>();
        DESTINATIONS.put(name, new Destination(policy, answer, calls));
        return calls;
    }

    private static List<Work> letters(String destination, int count, boolean ordered) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Work(destination + i, KIND, destination, ordered, Duration.ZERO, new byte[0]))
                .toList();
    }

    private void awaitDone(List<Work> work) {
        await().until(() -> table.undone(work.stream().map(Work::name).toList()).isEmpty());
    }
}
