package io.tallyline.pipeline.status;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tallyline.pipeline.job.rules.Attempt;
import io.tallyline.pipeline.job.rules.StepState;
import io.tallyline.pipeline.job.rules.StepStatus;
import io.tallyline.pipeline.job.store.JobReader;
import io.tallyline.pipeline.job.store.StoredJob;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.job.PlannedStep;
import io.tallyline.service.job.StepName;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** One step in full, with its attempts. */
@RestController
final class StepRoute {
    private final JobReader reader;

    /** @param settings as submitted, with their references */
    record StepDetail(@JsonUnwrapped StepView step, JsonNode settings, List<Try> history) {}

    record Try(
            int attempt, StepStatus status, @JsonUnwrapped AttemptView facts) {}

    StepRoute(JobReader reader) {
        this.reader = reader;
    }

    @Needs(Scope.READ)
    @GetMapping("/v1/jobs/{id}/steps/{step}")
    StepDetail step(@PathVariable String id, @PathVariable String step) {
        StoredJob job = reader.open(reader.require(id));
        int position = job.find(StepName.parse(step));
        if (position == PlannedStep.NONE) {
            throw Refusal.notFound("The job has no step of this name.");
        }
        return new StepDetail(
                StepView.detailed(job, position, new ShownOutputs(job)),
                job.settingsOf(position),
                history(job, position));
    }

    private static List<Try> history(StoredJob job, int position) {
        List<Try> history = new ArrayList<>();
        for (Attempt past : job.pastAttempts(position)) {
            history.add(new Try(
                    past.number(),
                    past.wasCancelled() ? StepStatus.CANCELLED : StepStatus.FAILED,
                    AttemptView.of(past)));
        }
        StepState step = job.step(position);
        if (step.attempt().number() > 0) {
            boolean failed = step.attempt().error() != null && !step.attempt().wasCancelled();
            history.add(new Try(
                    step.attempt().number(),
                    failed ? StepStatus.FAILED : step.status(),
                    AttemptView.of(step.attempt())));
        }
        return history;
    }
}
