package io.tallyline.system.job;

import static io.tallyline.system.job.Jobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.launcher.client.Reply;
import io.tallyline.launcher.server.Service;
import io.tallyline.system.Cli;
import io.tallyline.system.InProcessTallyline;
import io.tallyline.system.Patience;
import io.tallyline.system.TestTallyline;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.WebhookReceiver.Answer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WorkerStepsTest {
    @AutoClose
    static final InProcessTallyline tallyline = InProcessTallyline.start("""
            keys:
              - {name: worker, key: a-key-for-workers-0123456789, scopes: [work]}
            jobs:
              queues:
                narrow: {max-in-flight: 2}
            """, Service.INGEST, Service.PIPELINE);

    final Jobs jobs = new Jobs(tallyline);

    @Test
    void aStepIsGivenItsInputAndTheOutputsThatItWaitedFor() {
        String id = jobs.submit("""
                {'name': 'fan', 'input': {'track': 17}, 'steps': [
                  {'name': 'list', 'type': 'worker', 'queue': 'fan'},
                  {'name': 'encode', 'type': 'worker', 'queue': 'fan', 'forEach': '${steps.list.output.formats}',
                   'input': {'file': 'track-${input.track}.${item}', 'n': '${index}'}, 'public': true},
                  {'name': 'pause', 'type': 'delay', 'duration': '${steps.list.output.pause}'},
                  {'name': 'join', 'type': 'worker', 'queue': 'fan', 'after': ['encode', 'pause']}]}""");
        JsonNode list = jobs.claimOne("fan");
        assertThat(list.path("input")).isEqualTo(tree("{'track': 17}"));
        assertThat(list.path("leaseUntil").asString()).endsWith("Z");
        jobs.finish(
                list,
                "'status': 'succeeded', 'output': {'formats': ['mp3', 'ogg'], 'pause': '100ms', 'long': '"
                        + "x".repeat(999) + "'}");

        List<JsonNode> items = jobs.claim("fan", "{'max': 10, 'wait': '30s'}");
        assertThat(items).map(item -> item.path("step").asString()).containsExactly("encode[0]", "encode[1]");
        assertThat(items.get(1).path("input")).isEqualTo(tree("{'file': 'track-17.ogg', 'n': 1}"));
        assertThat(items.get(1).path("outputs")).isEmpty();
        jobs.finish(items.get(1), "'status': 'succeeded', 'output': 'second'");
        jobs.finish(items.get(0), "'status': 'succeeded', 'output': 'first'");

        JsonNode join = jobs.claimOne("fan");
        assertThat(join.path("outputs")).isEqualTo(tree("{'encode': ['first', 'second'], 'pause': null}"));
        jobs.finish(join, "'status': 'succeeded'");
        JsonNode job = jobs.awaitEnd(id, "succeeded");
        assertThat(job.path("result")).isEqualTo(tree("{'encode': ['first', 'second']}"));
        assertThat(job.path("completedSteps").asInt()).isEqualTo(6);
    }

    @Test
    void aDeadWorkersStepGoesToAnotherAndOnlyTheSecondTryCounts() {
        String id = jobs.submit(
                "{'name': 'j', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'dead', 'public': true}]}");
        JsonNode first =
                jobs.claim("dead", "{'max': 1, 'wait': '30s', 'lease': '1s'}").getFirst();
        JsonNode second = jobs.claimOne("dead");
        assertThat(second.path("attempt").asInt()).isEqualTo(2);
        assertThat(heartbeat("dead", first)).isEqualTo("reassigned");
        assertThat(heartbeat("dead", second)).isEqualTo("running");

        jobs.finish(first, "'status': 'succeeded', 'output': 1");
        assertThat(jobs.settled(id).path("status").asString()).isEqualTo("running");
        jobs.finish(second, "'status': 'succeeded', 'output': 2");
        assertThat(jobs.awaitEnd(id, "succeeded").at("/result/a").asInt()).isEqualTo(2);
        assertThat(jobs.step(id, "a").at("/history/0/error").asString()).contains("lease");
    }

    @Test
    void aCancelReachesTheWorkerAndEmptiesTheQueue() {
        String id = jobs.submit(
                "{'name': 'j', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'gone', 'forEach': [1, 2]}]}");
        JsonNode step = jobs.claimOne("gone");
        tallyline.api().post("/v1/jobs/" + id + "/cancel");
        jobs.awaitEnd(id, "cancelled");

        assertThat(heartbeat("gone", step)).isEqualTo("cancelled");
        assertThat(jobs.claim("gone", "{'max': 5}")).isEmpty();
    }

    @Test
    void aQueueNeverHasMoreStepsInFlightThanItsLimit() {
        jobs.submit(
                "{'name': 'j', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'narrow', 'forEach': [1, 2, 3, 4]}]}");
        List<JsonNode> two = jobs.claim("narrow", "{'max': 10, 'wait': '30s'}");
        assertThat(two).hasSize(2);
        assertThat(jobs.claim("narrow", "{'max': 10, 'wait': '300ms'}")).isEmpty();

        jobs.finish(two.getFirst(), "'status': 'succeeded'");
        assertThat(jobs.claim("narrow", "{'max': 10, 'wait': '30s'}")).hasSize(1);
    }

    @Test
    void aReferenceWithNoValueFailsItsStepAndHoldsUpNoOther() {
        String broken = jobs.submit("""
                {'name': 'j', 'steps': [{'name': 'a', 'type': 'external'},
                  {'name': 'b', 'type': 'worker', 'queue': 'mixed', 'retries': 3, 'input': '${steps.a.output.file}'}]}""");
        jobs.report(Jobs.success(broken, "a"));
        jobs.awaitStep(broken, "b", "queued");
        String sound = jobs.submit("{'name': 'j', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'mixed'}]}");

        assertThat(jobs.claimOne("mixed").path("jobId").asString()).isEqualTo(sound);
        assertThat(jobs.awaitEnd(broken, "failed").path("error").asString())
                .isEqualTo("input: ${steps.a.output.file} has no value");
    }

    @Test
    void aRetryThatWaitsOverARestartStillFires() {
        String id = jobs.submit("""
                {'name': 'j', 'steps': [{'name': 'a', 'type': 'worker', 'queue': 'again', 'retries': 1, 'backoff': '3s'},
                  {'name': 'b', 'type': 'external', 'forEach': %s}]}""", Collections.nCopies(40, 0));
        jobs.report("{'jobRef': 'over-a-restart', 'step': 'a', 'status': 'succeeded'}");
        jobs.report(Jobs.success(id, "b[39]"));
        jobs.finish(jobs.claimOne("again"), "'status': 'failed', 'error': 'busy'");
        jobs.awaitStep(id, "a", "retrying");
        tallyline.restart();

        JsonNode again = jobs.claimOne("again");
        assertThat(again.path("attempt").asInt()).isEqualTo(2);
        jobs.finish(again, "'status': 'succeeded'");
        jobs.report(IntStream.range(0, 39)
                .mapToObj(i -> Jobs.success(id, "b[" + i + "]"))
                .toList()
                .toString());
        assertThat(jobs.awaitEnd(id, "succeeded").path("completedSteps").asInt())
                .isEqualTo(42);
        jobs.awaitEnd(
                jobs.submit("{'name': 'j', 'ref': 'over-a-restart', 'steps': [{'name': 'a', 'type': 'external'}]}"),
                "succeeded");
    }

    @Test
    void aWorkersKeyClaimsAndReportsButSubmitsNothing() {
        var worker = tallyline.api().withKey("a-key-for-workers-0123456789");
        assertThat(worker.post("/v1/queues/none/claim", "{\"max\": 1}").body()).isEqualTo("{\"steps\":[]}");
        assertThat(worker.post("/v1/step-reports", Jobs.success("0".repeat(32), "a"))
                        .status())
                .isEqualTo(202);
        assertThat(worker.post("/v1/jobs", Jobs.external("j", 1)).status()).isEqualTo(403);
        assertThat(tallyline
                        .anonymous()
                        .post("/v1/queues/none/claim", "{\"max\": 1}")
                        .status())
                .isEqualTo(401);
        Reply tooMany = worker.post("/v1/queues/none/claim", "{\"max\": 0}");
        assertThat(tooMany.status()).isEqualTo(400);
        assertThat(tooMany.body()).contains("max");
    }

    @Test
    void theWorkCommandRunsACommandForEachStep() {
        String script = """
                case $TALLYLINE_STEP in
                  echo) [ "$LC_ALL" = POSIX ] && cat ;;
                  flaky) [ $TALLYLINE_ATTEMPT = 2 ] || { echo 'no luck' >&2; exit 1; } ;;
                  hopeless) exit 65 ;;
                  chatty) echo 'hello there' ;;
                  slow) echo 'progress: 40' >&2; sleep 600 ;;
                esac""";
        String job =
                "{'name': 'j', 'input': '곡', 'steps': [{'name': '%s', 'type': 'worker', 'queue': 'cli', 'retries': 1, 'backoff': '0s'}]}";
        List<String> ids = List.of("echo", "flaky", "hopeless", "chatty", "slow").stream()
                .map(step -> jobs.submit(job, step))
                .toList();

        Map<String, String> environment = new HashMap<>(tallyline.clientEnvironment());
        environment.put("TALLYLINE_CALLER_LC_ALL", "POSIX");

        try (Cli worker = Cli.start(
                environment, "work", "cli", "--concurrency=3", "--steps=6", "--lease=3s", "--", "sh", "-c", script)) {
            assertThat(jobs.awaitEnd(ids.get(0), "succeeded")
                            .at("/steps/0/output/input")
                            .asString())
                    .isEqualTo("곡");
            jobs.awaitEnd(ids.get(1), "succeeded");
            assertThat(jobs.step(ids.get(1), "flaky").at("/history/0/error").asString())
                    .isEqualTo("exit status 1: no luck");
            assertThat(jobs.awaitEnd(ids.get(2), "failed")
                            .at("/steps/0/attempts")
                            .asInt())
                    .isOne();
            assertThat(jobs.awaitEnd(ids.get(3), "failed").path("error").asString())
                    .contains("no single JSON value");
            Patience.await("progress")
                    .until(() -> jobs.get(ids.get(4)).at("/steps/0/progress").asInt(0) == 40);
            List<ProcessHandle> commands = worker.handle().descendants().toList();

            tallyline.api().post("/v1/jobs/" + ids.get(4) + "/cancel");
            Cli.Result result = worker.awaitExit();
            assertThat(result.status()).isZero();
            assertThat(result.out()).contains("stopped (cancelled)");
            assertThat(commands).isNotEmpty();
            Patience.await("the command's end")
                    .until(() -> commands.stream()
                            .allMatch(command -> command.info().command().isEmpty()));
        }
    }

    @Test
    void theWorkCommandDoesNotWaitOutAHeartbeatThatHangs() {
        try (var server = new WebhookReceiver()) {
            server.answerNext(Answer.json(200, Jobs.json("{'steps': [{'jobId': 'j', 'step': 's', 'attempt': 1}]}")));
            var beats = new AtomicInteger();
            server.answerWith(_ -> beats.incrementAndGet() == 1
                    ? Answer.never()
                    : Answer.json(200, Jobs.json("{'steps': [{'status': 'cancelled'}]}")));
            var environment = Map.of("TALLYLINE_URL", server.url(), "TALLYLINE_KEY", TestTallyline.ADMIN_KEY);

            Cli.Result result = Cli.run(environment, "work", "q", "--steps=1", "--lease=3s", "--", "sleep", "600");

            assertThat(result.out()).contains("stopped (cancelled)");
        }
    }

    private String heartbeat(String queue, JsonNode step) {
        return jobs.post(
                        "/v1/queues/" + queue + "/heartbeat",
                        "{'steps': [{'jobId': %s, 'step': %s, 'attempt': %s}]}",
                        step.get("jobId"),
                        step.get("step"),
                        step.get("attempt"))
                .orFail()
                .at("/steps/0/status")
                .asString();
    }
}
