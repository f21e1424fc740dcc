package io.tallyline.pipeline.job.rules;

import io.tallyline.events.EventJson;
import io.tallyline.events.Job;
import io.tallyline.events.StepReport.Status;
import io.tallyline.processing.rules.Decision;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.service.job.JobEvent;
import io.tallyline.service.job.JobId;
import io.tallyline.service.job.Planner;
import io.tallyline.service.job.StepName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One job under the rules, with a clock that the test moves. Steps are written as JSON with single quotes. */
final class Run {
    static final JobId ID = new JobId(1, 2);
    static final Duration RETENTION = Duration.ofDays(30);

    final Map<String, Long> ledger = new HashMap<>();
    JobState state;

    private final JobRules rules = new JobRules(() -> RETENTION);
    private final List<Effect> effects = new ArrayList<>();
    private LogTime time = LogTime.at(1_800_000_000_000L);

    static Run of(String steps) {
        Run run = new Run();
        run.submit(steps);
        return run;
    }

    void submit(String steps) {
        String json = ("{'name': 'j', 'steps': [" + steps + "]}").replace('\'', '"');
        on(new JobEvent.Submitted(ID, Planner.plan(EventJson.MAPPER.readValue(json, Job.class), List.of())));
    }

    JobOutcome succeed(String step) {
        return succeed(step, JobEvent.UNNUMBERED, null);
    }

    JobOutcome succeed(String step, int attempt, String output) {
        return on(new JobEvent.Reported(ID, null, step, attempt, Status.SUCCEEDED, output, null, true, 0));
    }

    JobOutcome fail(String step, int attempt) {
        return on(new JobEvent.Reported(ID, null, step, attempt, Status.FAILED, "broken", 12.5, true, 0));
    }

    void claim(String step, int attempt, long leaseMillis) {
        on(new JobEvent.Leased(ID, step, attempt, leaseMillis, "worker", null));
    }

    Run cancel() {
        on(new JobEvent.Cancelled(ID, state.standing().run()));
        return this;
    }

    Run retry() {
        on(new JobEvent.Retried(ID, state.standing().run()));
        return this;
    }

    JobOutcome on(JobEvent event) {
        Decision<JobState, Effect> decision = take(rules.on(state, event, time));
        ledger.merge(decision.outcome(), 1L, Long::sum);
        return JobOutcome.valueOf(decision.outcome().toUpperCase(Locale.ROOT));
    }

    Run pass(long millis) {
        time = new LogTime(time.now() + millis, time.gap());
        while (state != null && rules.nextTimer(state) <= time.now()) {
            take(rules.onTimer(state, time));
        }
        return this;
    }

    void outage(long millis) {
        time = new LogTime(time.now(), new LogTime.Gap(time.now(), time.now() + millis));
        pass(millis);
    }

    StepState step(String name) {
        return state.step(state.find(StepName.parse(name)));
    }

    /** The job's status, and then each step's. */
    String summary() {
        return state.status().word() + ": "
                + state.steps().stream().map(step -> step.status().word()).collect(Collectors.joining(" "));
    }

    <T extends Effect> List<T> effects(Class<T> kind) {
        return effects.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private Decision<JobState, Effect> take(Decision<JobState, Effect> decision) {
        state = decision.state();
        effects.addAll(decision.effects());
        for (Decision.Move move : decision.moves()) {
            ledger.merge(move.from(), -move.events(), Long::sum);
            ledger.merge(move.to(), move.events(), Long::sum);
        }
        return decision;
    }
}
