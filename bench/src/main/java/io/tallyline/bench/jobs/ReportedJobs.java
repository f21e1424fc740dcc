package io.tallyline.bench.jobs;

import io.tallyline.bench.HttpLoad;
import io.tallyline.bench.Text;
import org.jspecify.annotations.Nullable;

/**
 * Requests that submit jobs of external steps, and then report them. Each report request has one step of 100 jobs, so a
 * job's steps arrive apart, as they would from nine services.
 */
final class ReportedJobs implements HttpLoad.Requests {
    /** How many requests of jobs are submitted before the first of their reports. */
    private static final int LEAD = 8;

    private static final int SUBMISSION = -1;

    private final long firstJob;
    private final int groups;
    private long turn;

    /** @param groups how many times 100 jobs */
    ReportedJobs(long firstJob, int groups) {
        this.firstJob = firstJob;
        this.groups = groups;
    }

    @Override
    public @Nullable String next(Text body) {
        while (turn / (Jobs.STEPS + 1) < (long) groups + LEAD + Jobs.STEPS) {
            long round = turn / (Jobs.STEPS + 1);
            int step = (int) (turn++ % (Jobs.STEPS + 1)) + SUBMISSION;
            long group = step == SUBMISSION ? round : round - LEAD - step;
            if (group >= 0 && group < groups) {
                long first = firstJob + group * Jobs.PER_REQUEST;
                body.array(
                        Jobs.PER_REQUEST,
                        i -> body.add(
                                step == SUBMISSION
                                        ? Jobs.job(first + i, Jobs.EXTERNAL)
                                        : Jobs.report(first + i, step)));
                return step == SUBMISSION ? "POST /v1/jobs" : "POST /v1/step-reports";
            }
        }
        return null;
    }
}
