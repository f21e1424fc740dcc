package io.tallyline.bench.jobs;

import io.tallyline.bench.Rig;
import io.tallyline.bench.Server;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Reply;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The job of every row: nine steps, none of which waits for another. */
final class Jobs {
    static final int STEPS = 9;
    static final int PER_REQUEST = 100;
    static final String EXTERNAL_STEP = "\"type\":\"external\"";
    static final String WORKER_STEP = "\"type\":\"worker\",\"queue\":\"bench\"";
    static final String EXTERNAL = steps(STEPS, _ -> EXTERNAL_STEP);
    static final String WORKER = steps(STEPS, _ -> WORKER_STEP);

    private Jobs() {}

    static String job(long number, String steps) {
        return "{\"name\":\"bench\",\"ref\":\"order-" + number + "\",\"input\":{\"order\":" + number + "},\"steps\":"
                + steps + "}";
    }

    /** Reads every job back, which is no part of the timed work. */
    static void checkAllSucceeded(Server server, long expected) {
        long succeeded = 0;
        for (String cursor = ""; ; ) {
            JsonNode page = server.api().get("/v1/jobs?limit=500" + cursor).orFail();
            succeeded += page.path("jobs")
                    .valueStream()
                    .filter(job -> job.path("status").asString().equals("succeeded")
                            && job.path("completedSteps").asInt() == STEPS)
                    .count();
            if (!page.hasNonNull("next")) {
                break;
            }
            cursor = "&cursor=" + page.path("next").asString();
        }
        Rig.check("the number of jobs that succeeded", succeeded, expected);
    }

    static String report(long job, int step) {
        return "{\"jobRef\":\"order-" + job + "\",\"step\":\"step-" + step + "\",\"status\":\"succeeded\"}";
    }

    /** Waits for the status after this one. */
    static Reply nextStatus(ApiClient api, String path, Reply status) {
        return api.send(api.request(path + "?wait=60s")
                .header("If-None-Match", status.header("ETag").orElseThrow()));
    }

    static void awaitSuccess(ApiClient api, String path) {
        Reply status = api.get(path);
        while (!status.orFail().path("status").asString().equals("succeeded")) {
            status = nextStatus(api, path, status);
        }
    }

    static String steps(int count, IntFunction<String> fields) {
        return IntStream.range(0, count)
                .mapToObj(step -> "{\"name\":\"step-" + step + "\"," + fields.apply(step) + "}")
                .collect(Collectors.joining(",", "[", "]"));
    }
}
