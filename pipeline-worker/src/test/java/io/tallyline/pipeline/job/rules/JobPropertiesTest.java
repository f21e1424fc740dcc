package io.tallyline.pipeline.job.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.pipeline.job.store.StoredPages;
import io.tallyline.processing.rules.BadEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class JobPropertiesTest {
    @Property(tries = 200, seed = "3", shrinking = ShrinkingMode.OFF)
    void successesInAnyOrderAndNumberFinishTheJobAtTheLastNewOne(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(40);
        List<Integer> events = new ArrayList<>(List.of(-1, -1));
        IntStream.range(0, 2 * size).forEach(i -> events.add(i / 2));
        Collections.shuffle(events, random);
        String steps = graph(random, size, List.of("'type': 'external'"));

        Run job = new Run();
        for (int i = 0; i < events.size(); i++) {
            if (events.get(i) < 0) {
                job.submit(steps);
            } else {
                job.succeed("s" + events.get(i));
            }
            boolean allCame = events.subList(0, i + 1).stream().distinct().count() == size + 1;
            assertThat(job.state.status() == JobStatus.SUCCEEDED).isEqualTo(allCame);
            assertSound(job.state);
        }
        assertThat(job.effects(Effect.Ended.class)).hasSize(1);
        assertThat(job.ledger).containsEntry("applied", (long) size).containsEntry("duplicate", size + 1L);
    }

    @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
    void whateverHappensTheJobStaysSoundAndEnds(@ForAll long seed) {
        Random random = new Random(seed);
        Run job = Run.of(graph(
                random,
                1 + random.nextInt(8),
                List.of(
                        "'type': 'external', 'retries': 2",
                        "'type': 'external', 'forEach': [1, 2], 'retries': 1",
                        "'type': 'worker', 'queue': 'q', 'retries': 2, 'timeout': '20s'",
                        "'type': 'amqp', 'queue': 'q', 'forEach': []",
                        "'type': 'amqp', 'queue': 'q', 'forEach': [1, 2, 3], 'retries': 1",
                        "'type': 'delay', 'duration': '3s'")));
        for (int i = 0; i < 150; i++) {
            JobState before = job.state;
            happen(job, random);
            assertSound(job.state);
            for (int position = 0; position < before.steps().size(); position++) {
                if (before.step(position).status() == StepStatus.SUCCEEDED) {
                    assertThat(job.state.step(position)).isEqualTo(before.step(position));
                }
            }
        }
        for (int i = 0; i < 200 && !job.state.status().isOver(); i++) {
            job.pass(3_600_000);
        }

        assertThat(job.state.status().isOver()).as(job.summary()).isTrue();
        assertThat(job.effects(Effect.Opened.class)).map(Effect.Opened::ticket).doesNotHaveDuplicates();
        assertThat(job.effects(Effect.Abandoned.class))
                .map(Effect.Abandoned::ticket)
                .doesNotHaveDuplicates();
        assertThat(job.effects(Effect.Superseded.class))
                .map(old -> old.step() + "/" + old.attempt().number())
                .doesNotHaveDuplicates();
        assertThat(job.effects(Effect.Ended.class)).hasSize(job.state.standing().run());

        job.pass(Run.RETENTION.toMillis());
        assertThat(job.ledger.getOrDefault("held", 0L))
                .as("reports held for a job that is gone")
                .isZero();
    }

    private static void happen(Run job, Random random) {
        int position = random.nextInt(job.state.steps().size());
        String step = job.state.nameOf(position);
        int attempt = Math.max(1, job.state.step(position).attempt().number() + random.nextInt(5) / 2 - 1);
        try {
            switch (random.nextInt(20)) {
                case 0 -> job.cancel();
                case 1, 2, 3, 4 -> job.retry();
                case 5, 6, 7 -> job.pass(random.nextInt(8000));
                case 8, 9, 10 -> job.claim(step, attempt, 5000);
                case 11, 12, 13, 14 -> job.fail(step, attempt);
                default -> job.succeed(step, attempt, "1");
            }
        } catch (BadEvent setAside) {
            assertThat(setAside).hasMessageContaining(step);
        }
    }

    private static void assertSound(JobState job) {
        assertThat(job.steps().stream()
                        .filter(step -> step.status() == StepStatus.SUCCEEDED)
                        .count())
                .isEqualTo(job.standing().completed());
        assertThat(StoredPages.steps(StoredPages.ofSteps(job.steps().page(0))))
                .isEqualTo(job.steps().page(0));
        for (int position = 0; position < job.steps().size(); position++) {
            StepState step = job.step(position);
            if (job.status().isOver()) {
                assertThat(step.status().isOver()).isTrue();
            } else if (step.dueAt() != 0) {
                assertThat(job.wakeAt()).isLessThanOrEqualTo(step.dueAt());
            }
            if (step.status() != StepStatus.WAITING && step.status() != StepStatus.CANCELLED) {
                for (int earlier : job.planned(position).after()) {
                    assertThat(job.step(earlier).status()).isEqualTo(StepStatus.SUCCEEDED);
                }
            }
        }
    }

    private static String graph(Random random, int size, List<String> kinds) {
        List<String> steps = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            List<String> after = i == 0
                    ? List.of()
                    : random.ints(random.nextInt(3), 0, i)
                            .mapToObj(n -> "'s" + n + "'")
                            .toList();
            steps.add("{'name': 's%d', 'after': %s, %s}".formatted(i, after, kinds.get(random.nextInt(kinds.size()))));
        }
        Collections.shuffle(steps, random);
        return String.join(",", steps);
    }
}
