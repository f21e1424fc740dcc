package io.tallyline.service.job;

import io.tallyline.events.InvalidField;
import io.tallyline.events.StepReport;
import io.tallyline.events.StepReport.Status;
import io.tallyline.service.Excerpt;
import io.tallyline.service.job.JobEvent.Reported;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes the log's reports, with the same limits whether they come from outside or from an executor. */
public final class ReportedEvents {
    private static final int MAX_ERROR = 2000;

    private ReportedEvents() {}

    public static Reported of(JobId job, StepReport report) {
        return of(job, report, Duration.ZERO);
    }

    /**
     * An output over the limit becomes a failure for good. Refusing the report instead would leave the step to time
     * out, and then to be done again with the same result.
     */
    public static Reported of(JobId job, StepReport report, Duration retryAfter) {
        Status status = report.status();
        boolean retryable = !Boolean.FALSE.equals(report.retryable());
        String detail = null;
        if (status == Status.FAILED) {
            detail = errorText(report.error());
        } else if (status == Status.SUCCEEDED) {
            try {
                detail = JsonValues.text("output", report.output());
            } catch (InvalidField tooLarge) {
                status = Status.FAILED;
                retryable = false;
                detail = tooLarge.getMessage();
            }
        }
        int attempt = report.attempt() == null ? JobEvent.UNNUMBERED : report.attempt();
        return new Reported(
                job,
                report.id(),
                report.step(),
                attempt,
                status,
                detail,
                report.progress(),
                retryable,
                retryAfter.toMillis());
    }

    private static @Nullable String errorText(@Nullable JsonNode error) {
        if (error == null || error.isNull()) {
            return null;
        }
        return Excerpt.start(error.isString() ? error.stringValue() : error.toString(), MAX_ERROR);
    }
}
