package io.tallyline.pipeline.status;

import io.tallyline.pipeline.job.rules.Output;
import io.tallyline.pipeline.job.rules.Resolver;
import io.tallyline.pipeline.job.rules.StepStatus;
import io.tallyline.pipeline.job.rules.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The outputs in one reply. A job's may come to gigabytes, so a reply holds 8 MiB of them and names those left out. */
public final class ShownOutputs {
    private final Values job;
    private final List<String> omitted = new ArrayList<>();
    private long length;

    private static final class Full extends RuntimeException {
        Full() {
            super(null, null, false, false);
        }
    }

    public ShownOutputs(Values job) {
        this.job = job;
    }

    /** The outputs of the public steps that have succeeded, by name. */
    public Map<String, JsonNode> result() {
        Map<String, JsonNode> result = new LinkedHashMap<>();
        for (int position = 0; position < job.plan().steps().size(); position++) {
            if (job.planned(position).isPublic() && of(position) instanceof JsonNode output) {
                result.put(job.nameOf(position), output);
            }
        }
        return result;
    }

    /** Null if the step has not succeeded, or there is no room. */
    @Nullable
    JsonNode of(int position) {
        if (job.step(position).status() != StepStatus.SUCCEEDED) {
            return null;
        }
        if (!job.isFanOut(position) && job.step(position).output() instanceof Output.Inline) {
            return job.output(position);
        }
        if (length <= Resolver.MAX_LENGTH) {
            try {
                return job.wholeOutput(position, this::count);
            } catch (Full full) {
                // It is named below, like all that come after it.
            }
        }
        omitted.add(job.nameOf(position));
        return null;
    }

    public List<String> omitted() {
        return omitted.stream().distinct().toList();
    }

    private JsonNode count(JsonNode output) {
        length += Values.lengthOf(output);
        if (length > Resolver.MAX_LENGTH) {
            throw new Full();
        }
        return output;
    }
}
