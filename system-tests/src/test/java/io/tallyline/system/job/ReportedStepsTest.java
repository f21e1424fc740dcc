package io.tallyline.system.job;

import static io.tallyline.system.job.Jobs.external;
import static io.tallyline.system.job.Jobs.success;
import static io.tallyline.system.job.Jobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.servers.SharedServers;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Ledger;
import io.tallyline.system.Patience;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReportedStepsTest {
    @AutoClose
    static final InProcessTallyline tallyline = InProcessTallyline.start("", Service.INGEST, Service.PIPELINE);

    final Jobs jobs = new Jobs(tallyline);

    @Test
    void aThousandJobsWhoseStepsAreReportedTwiceFrom32ThreadsEndAtExactlyNineOfNine() throws Exception {
        long deadlocks = deadlocks();
        Ledger before = tallyline.awaitSettled("jobs");
        List<String> ids = jobs.post(
                        "/v1/jobs",
                        Collections.nCopies(1000, external("nine", 9)).toString())
                .orFail()
                .path("jobs")
                .findValuesAsString("id");
        assertThat(ids).hasSize(1000).doesNotHaveDuplicates();
        List<Integer> reports = new ArrayList<>();
        for (int i = 0; i < 18_000; i++) {
            reports.add(i / 2);
        }
        Collections.shuffle(reports, new Random(2));
        AtomicIntegerArray sentSteps = new AtomicIntegerArray(1000);

        Jobs.inParallel(32, thread -> {
            for (int from = thread * 10; from < reports.size(); from += 320) {
                List<Integer> batch = reports.subList(from, from + 10);
                batch.forEach(n -> sentSteps.updateAndGet(n / 9, sent -> sent | 1 << n % 9));
                jobs.report(batch.stream()
                        .map(n -> success(ids.get(n / 9), "s" + n % 9))
                        .toList()
                        .toString());
                int sampled = batch.getFirst() / 9;
                JsonNode job = jobs.get(ids.get(sampled));
                int completed = job.path("completedSteps").asInt();
                assertThat(completed).isLessThanOrEqualTo(Integer.bitCount(sentSteps.get(sampled)));
                assertThat(job.path("status").asString().equals("succeeded")).isEqualTo(completed == 9);
            }
        });

        Ledger after = tallyline.awaitSettled("jobs");
        assertThat(after.outcome("applied") - before.outcome("applied")).isEqualTo(9000);
        assertThat(after.outcome("duplicate") - before.outcome("duplicate")).isEqualTo(9000);
        assertThat(tallyline.api().get("/v1/jobs?name=nine&limit=1000").orFail().path("jobs"))
                .hasSize(1000)
                .allSatisfy(job -> {
                    assertThat(job.path("status").asString()).isEqualTo("succeeded");
                    assertThat(job.path("completedSteps").asInt()).isEqualTo(9);
                    assertThat(job.path("totalSteps").asInt()).isEqualTo(9);
                });
        assertThat(deadlocks()).isEqualTo(deadlocks);
    }

    @Test
    void aJobFinishedBy64ThreadsSucceedsAtItsThousandthStepAndNotBefore() throws Exception {
        long deadlocks = deadlocks();
        String id = jobs.submit(external("wide", 1000));
        Jobs.inParallel(64, thread -> {
            for (int step = thread; step < 999; step += 64) {
                jobs.report(success(id, "s" + step));
            }
        });
        JsonNode nearly = jobs.settled(id);
        assertThat(nearly.path("status").asString()).isEqualTo("running");
        assertThat(nearly.path("completedSteps").asInt()).isEqualTo(999);

        jobs.report(success(id, "s999"));
        JsonNode done = jobs.awaitEnd(id, "succeeded");
        assertThat(done.path("completedSteps").asInt()).isEqualTo(1000);
        assertThat(done.path("steps").findValuesAsString("status"))
                .hasSize(1000)
                .containsOnly("succeeded");
        assertThat(deadlocks()).isEqualTo(deadlocks);
    }

    @Test
    void aResendGivesTheSameJobAndTheFirstBodyStands() {
        String id = jobs.submit("{'name': 'first', 'ref': 17, 'steps': [{'name': 'a', 'type': 'external'}]}");
        Reply again = tallyline
                .api()
                .send(tallyline
                        .api()
                        .request("/v1/jobs")
                        .header("Idempotency-Key", "17")
                        .POST(BodyPublishers.ofString(external("second", 2))));

        assertThat(again.json()).isEqualTo(tree("{'id': '%s', 'statusUrl': '/v1/jobs/%s'}", id, id));
        assertThat(jobs.settled(id).path("name").asString()).isEqualTo("first");
    }

    @Test
    void aBatchThatIsMendedAndResentUnderItsKeyRunsEachJobOnce() {
        Function<String, List<String>> submit = first -> tallyline
                .api()
                .send(tallyline
                        .api()
                        .request("/v1/jobs")
                        .header("Idempotency-Key", "pair")
                        .POST(BodyPublishers.ofString("[" + first + "," + external("second", 1) + "]")))
                .orFail()
                .path("jobs")
                .findValuesAsString("id");

        List<String> before = submit.apply("{}");
        List<String> after = submit.apply(external("mended", 1));

        assertThat(before).containsExactly(after.getLast());
        assertThat(after).map(id -> jobs.settled(id).path("name").asString()).containsExactly("mended", "second");
    }

    @Test
    void reportsThatComeBeforeTheirJobOrTheirTurnAreHeld() {
        String large = "x".repeat(5000);
        jobs.report("{'jobRef': 'early', 'step': 'b', 'status': 'succeeded', 'output': '%s'}", large);
        tallyline.awaitSettled("jobs");
        assertThat(tallyline.api().get("/v1/jobs?ref=early").orFail().path("jobs"))
                .isEmpty();
        String id = jobs.submit("""
                {'name': 'held', 'ref': 'early', 'steps': [{'name': 'a', 'type': 'external'},
                  {'name': 'b', 'type': 'external', 'after': ['a'], 'public': true}]}""");
        assertThat(jobs.settled(id).path("completedSteps").asInt()).isZero();
        assertThat(jobs.get(id).path("result")).isEmpty();

        jobs.report(success(id, "a"));
        assertThat(jobs.awaitEnd(id, "succeeded").at("/result/b").asString()).isEqualTo(large);
    }

    @Test
    void aCancelledJobStaysCancelledAndARetryKeepsWhatSucceeded() {
        String id = jobs.submit(external("cancelled", 2));
        jobs.report(success(id, "s0"));
        assertThat(tallyline.api().post("/v1/jobs/" + id + "/retry").status()).isEqualTo(409);
        assertThat(tallyline.api().post("/v1/jobs/" + id + "/cancel").status()).isEqualTo(202);
        jobs.report(success(id, "s1"));
        assertThat(jobs.settled(id).findValuesAsString("status"))
                .containsExactly("cancelled", "succeeded", "cancelled");

        assertThat(tallyline.api().post("/v1/jobs/" + id + "/retry").status()).isEqualTo(202);
        jobs.report(success(id, "s1"));
        assertThat(jobs.awaitEnd(id, "succeeded").path("steps").findValuesAsString("attempts"))
                .containsExactly("1", "2");
        assertThat(tallyline.api().post("/v1/jobs/" + id + "/cancel").status()).isEqualTo(409);
        assertThat(tallyline
                        .api()
                        .post("/v1/jobs/" + "0".repeat(32) + "/cancel")
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aStepThatNobodyReportsTimesOut() {
        String id = jobs.submit("{'name': 'slow', 'steps': [{'name': 'a', 'type': 'external', 'timeout': '300ms'}]}");

        JsonNode job = jobs.awaitEnd(id, "failed");
        assertThat(job.path("failedStep").asString()).isEqualTo("a");
        assertThat(job.path("error").asString()).isEqualTo("timed out after 300ms");
    }

    @Test
    void anOutputOneByteOverTheLimitFailsItsStepForGood() {
        String job = "{'name': 'big', 'steps': [{'name': 'a', 'type': 'external', 'retries': 3}]}";
        String report = "{'jobId': '%s', 'step': 'a', 'status': 'succeeded', 'output': '%s'}";
        String atLimit = "é".repeat(128 * 1024 - 1);
        String fits = jobs.submit(job);
        String over = jobs.submit(job);
        jobs.report(report, fits, atLimit);
        jobs.report(report, over, atLimit + "x");

        assertThat(jobs.awaitEnd(fits, "succeeded").at("/steps/0/output").asString())
                .isEqualTo(atLimit);
        JsonNode failed = jobs.awaitEnd(over, "failed");
        assertThat(failed.path("error").asString()).contains("262145 bytes is over the limit");
        assertThat(failed.at("/steps/0/attempts").asInt()).isOne();
    }

    @Test
    void aResentFailureWithAnIdUsesUpOneAttempt() {
        String id = jobs.submit("{'name': 'flaky', 'steps': [{'name': 'a', 'type': 'external', 'retries': 1}]}");
        String failure = "{'id': 'failure-1', 'jobId': '%s', 'step': 'a', 'status': 'failed', 'error': 'no disk'}";
        jobs.report(failure, id);
        jobs.report(failure, id);
        jobs.report(success(id, "a"));

        jobs.awaitEnd(id, "succeeded");
        JsonNode history = jobs.step(id, "a").path("history");
        assertThat(history.findValuesAsString("status")).containsExactly("failed", "succeeded");
        assertThat(history.at("/0/error").asString()).isEqualTo("no disk");
    }

    @Test
    void aBadReportIsSetAsideAndHarmsNoOtherJob() {
        long dead = tallyline.awaitSettled("jobs").outcome("dead");
        String id = jobs.submit(external("sound", 1));
        Reply reply = jobs.post(
                "/v1/step-reports",
                List.of(success(id, "typo"), success("17", "s0"), success(id, "s0"))
                        .toString());

        assertThat(reply.json().path("accepted").asInt()).isEqualTo(2);
        assertThat(reply.json().at("/rejected/0/detail").asString()).contains("jobId", "jobRef");
        jobs.awaitEnd(id, "succeeded");
        assertThat(tallyline.awaitSettled("jobs").outcome("dead")).isEqualTo(dead + 1);
    }

    @Test
    void aBadJobIsRefusedAtSubmitNamingTheStep() {
        String cycle = "{'name': 'j', 'steps': [{'name': 'a', 'type': 'external', 'after': ['a']}]}";
        Reply alone = jobs.post("/v1/jobs", cycle);
        assertThat(alone.status()).isEqualTo(400);
        assertThat(alone.json().path("detail").asString()).contains("step 'a'", "cycle");

        JsonNode batch = jobs.post(
                        "/v1/jobs", List.of(cycle, external("good", 1)).toString())
                .orFail();
        assertThat(batch.path("accepted").asInt()).isOne();
        assertThat(batch.at("/rejected/0/index").asInt()).isZero();
        assertThat(batch.path("jobs")).hasSize(1);
        assertThat(jobs.get(batch.at("/jobs/0/id").asString()).path("name").asString())
                .isEqualTo("good");
    }

    @Test
    void jobsAndReportsComeOnTheIntakeTopicToo() {
        Map<String, Object> kafka =
                Map.of("bootstrap.servers", SharedServers.get().kafkaAddress());
        try (var producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer())) {
            for (String message : List.of(
                    "{'kind': 'step-report', 'data': {'jobRef': 71, 'step': 'a', 'status': 'succeeded'}}",
                    "{'kind': 'job', 'data': {'name': 'intake', 'ref': '71', 'steps': [{'name': 'a', 'type': 'external'}]}}",
                    "{'kind': 'job', 'data': " + external("intake", 1) + "}",
                    "{'kind': 'job', 'data': " + external("intake", 1) + "}")) {
                var _ = producer.send(new ProducerRecord<>(tallyline.namespace() + ".intake", Jobs.json(message)));
            }
        }
        Patience.await("three jobs").until(() -> listed("name=intake").size() == 3);
        jobs.awaitEnd(listed("ref=71").getFirst(), "succeeded");
    }

    @Test
    void theListIsFilteredAndPaged() {
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            ids.add(jobs.submit(
                    "{'name': 'listed', 'ref': 'list-%d', 'steps': [{'name': 'a', 'type': 'external'}]}", i));
        }
        jobs.report(success(ids.get(1), "a"));
        tallyline.awaitSettled("jobs");

        List<String> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    tallyline.api().get("/v1/jobs?name=listed&limit=2" + cursor).orFail();
            paged.addAll(page.path("jobs").findValuesAsString("id"));
            cursor = page.hasNonNull("next") ? "&cursor=" + page.path("next").asString() : null;
        }
        assertThat(paged).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(listed("name=listed&status=succeeded")).containsExactly(ids.get(1));
        assertThat(listed("ref=list-3")).containsExactly(ids.get(3));
        assertThat(listed("name=Listed")).isEmpty();
        assertThat(tallyline.api().get("/v1/jobs?status=faild").body()).contains("failed");
        assertThat(tallyline.api().get("/v1/jobs?cursor=x").status()).isEqualTo(400);
        assertThat(tallyline.anonymous().get("/v1/jobs").status()).isEqualTo(401);
    }

    @Test
    void jobsOfOneInstantArePagedInOrderAndPolledSideBySide() throws Exception {
        for (int request = 0; request < 3; request++) {
            jobs.post(
                            "/v1/jobs",
                            Collections.nCopies(7, Jobs.external("tied", 1)).toString())
                    .orFail();
        }
        tallyline.awaitSettled("jobs");
        List<String> all = listed("name=tied");

        List<String> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = tallyline
                    .api()
                    .get("/v1/jobs?name=tied&limit=3&cursor=" + cursor)
                    .orFail();
            paged.addAll(page.path("jobs").findValuesAsString("id"));
            cursor = page.hasNonNull("next") ? page.path("next").asString() : null;
        }
        assertThat(paged).hasSize(21).isEqualTo(all);
        Jobs.inParallel(5 * all.size(), poll -> {
            String id = all.get(poll % all.size());
            assertThat(jobs.get(id).path("id").asString()).isEqualTo(id);
        });
    }

    private static List<String> listed(String query) {
        return tallyline.api().get("/v1/jobs?" + query).orFail().path("jobs").findValuesAsString("id");
    }

    private static long deadlocks() throws SQLException {
        try (Connection mysql = tallyline.database().connect();
                ResultSet row = mysql.createStatement()
                        .executeQuery(
                                "SELECT `count` FROM information_schema.innodb_metrics WHERE name = 'lock_deadlocks'")) {
            assertThat(row.next()).isTrue();
            return row.getLong(1);
        }
    }
}
