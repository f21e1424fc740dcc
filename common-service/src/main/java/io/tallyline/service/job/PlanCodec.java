package io.tallyline.service.job;

import io.tallyline.events.StepType;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.List;

/** A plan's stored form, which is the same in the log and in MySQL. */
public final class PlanCodec {
    private static final int VERSION = 1;
    // A type is stored as its place here.
    private static final List<StepType> TYPES = List.of(
            StepType.EXTERNAL, StepType.WORKER, StepType.HTTP, StepType.AMQP, StepType.MEDIACONVERT, StepType.DELAY);

    private PlanCodec() {}

    public static byte[] toBytes(Plan plan) {
        WireOut out = new WireOut(512);
        write(plan, out);
        return out.toBytes();
    }

    public static Plan fromBytes(byte[] bytes) {
        return read(new WireIn(bytes));
    }

    static void write(Plan plan, WireOut out) {
        out.tag(VERSION).string(plan.name()).optionalString(plan.ref());
        out.optionalString(plan.input())
                .optionalString(plan.webhook())
                .number(plan.steps().size());
        for (PlannedStep step : plan.steps()) {
            out.string(step.name()).tag(TYPES.indexOf(step.type())).number(step.after().length);
            for (int earlier : step.after()) {
                out.number(earlier);
            }
            out.number(step.retries()).number(step.backoffMillis()).number(step.timeoutMillis());
            out.flag(step.isPublic()).flag(step.fansOut()).string(step.lane()).optionalString(step.settings());
            out.optionalString(step.sizedBy() == null ? null : step.sizedBy().text())
                    .number(step.fixedItems() + 1L);
        }
    }

    static Plan read(WireIn in) {
        in.version(VERSION, "plan");
        String name = in.string();
        String ref = in.optionalString();
        String input = in.optionalString();
        String webhook = in.optionalString();
        List<PlannedStep> steps = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            steps.add(new PlannedStep(
                    in.string(),
                    TYPES.get(in.tag()),
                    positions(in),
                    in.integer(),
                    in.number(),
                    in.number(),
                    in.flag(),
                    in.flag(),
                    in.string(),
                    in.optionalString(),
                    in.optionalString() instanceof String text ? Reference.parse(text) : null,
                    in.integer() - 1));
        }
        return new Plan(name, ref, input, webhook, steps);
    }

    private static int[] positions(WireIn in) {
        int[] positions = new int[in.integer()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = in.integer();
        }
        return positions;
    }
}
