package io.tallyline.pipeline.job.store;

import io.tallyline.pipeline.job.rules.Attempt;
import io.tallyline.pipeline.job.rules.Attempt.Lease;
import io.tallyline.pipeline.job.rules.Fan;
import io.tallyline.pipeline.job.rules.JobKey;
import io.tallyline.pipeline.job.rules.Output;
import io.tallyline.pipeline.job.rules.StepState;
import io.tallyline.pipeline.job.rules.StepState.Setbacks;
import io.tallyline.pipeline.job.rules.StepStatus;
import io.tallyline.pipeline.job.rules.Ticket;
import io.tallyline.service.job.JobCodec;
import io.tallyline.service.job.JobEvent.Reported;
import io.tallyline.service.job.JobId;
import io.tallyline.service.log.WireIn;
import io.tallyline.service.log.WireOut;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored form of each list that the job tables hold: a version byte, and then the items to the end. */
public final class StoredPages {
    private static final int VERSION = 1;
    // A status is stored as its place here.
    private static final List<StepStatus> STATUSES = List.of(
            StepStatus.WAITING,
            StepStatus.QUEUED,
            StepStatus.RUNNING,
            StepStatus.RETRYING,
            StepStatus.SUCCEEDED,
            StepStatus.FAILED,
            StepStatus.CANCELLED);
    private static final int NO_FAN = 0;
    private static final int ITEMS = 1;
    private static final int ITEM = 2;

    private StoredPages() {}

    public static byte[] ofSteps(List<StepState> steps) {
        return page(steps, StoredPages::writeStep);
    }

    public static List<StepState> steps(byte[] page) {
        return items(page, StoredPages::readStep);
    }

    public static byte[] ofTickets(List<Ticket> tickets) {
        return page(
                tickets,
                (ticket, out) -> ticket.job()
                        .id()
                        .write(out.number(ticket.job().createdAt()))
                        .number(ticket.step())
                        .number(ticket.attempt()));
    }

    public static List<Ticket> tickets(byte[] page) {
        return items(page, in -> new Ticket(new JobKey(in.number(), JobId.read(in)), in.integer(), in.integer()));
    }

    static byte[] ofReports(List<Reported> reports) {
        return page(reports, JobCodec.INSTANCE::write);
    }

    static List<Reported> reports(byte[] page) {
        return items(page, in -> (Reported) JobCodec.INSTANCE.read(in));
    }

    static byte[] ofAttempts(List<Attempt> attempts) {
        return page(attempts, StoredPages::writeAttempt);
    }

    static List<Attempt> attempts(byte[] page) {
        return items(page, StoredPages::readAttempt);
    }

    private static <T> byte[] page(List<T> items, BiConsumer<T, WireOut> writer) {
        WireOut out = new WireOut(1 + 40 * items.size()).tag(VERSION);
        items.forEach(item -> writer.accept(item, out));
        return out.toBytes();
    }

    private static <T> List<T> items(byte[] page, Function<WireIn, T> reader) {
        WireIn in = new WireIn(page).version(VERSION, "job");
        List<T> items = new ArrayList<>();
        while (in.hasMore()) {
            items.add(reader.apply(in));
        }
        return items;
    }

    private static void writeStep(StepState step, WireOut out) {
        writeAttempt(
                step.attempt(),
                out.tag(STATUSES.indexOf(step.status()))
                        .number(step.waitingFor())
                        .number(step.dueAt()));
        out.number(step.setbacks().failures()).number(step.setbacks().lostLeases());
        // No JSON is empty, so the empty text is free to stand for the usual case.
        out.optionalString(
                step.output().equals(Output.NONE)
                        ? ""
                        : step.output() instanceof Output.Inline inline ? inline.json() : null);
        switch (step.fan()) {
            case null -> out.tag(NO_FAN);
            case Fan.Items items -> out.tag(ITEMS).number(items.first()).number(items.count());
            case Fan.Item item -> out.tag(ITEM).number(item.parent()).number(item.index());
        }
        out.number(step.size() + 1);
    }

    private static StepState readStep(WireIn in) {
        return new StepState(
                STATUSES.get(in.tag()),
                in.integer(),
                in.number(),
                readAttempt(in),
                new Setbacks(in.integer(), in.integer()),
                readOutput(in),
                readFan(in),
                in.number() - 1);
    }

    private static Output readOutput(WireIn in) {
        String json = in.optionalString();
        return json == null ? Output.APART : json.isEmpty() ? Output.NONE : new Output.Inline(json);
    }

    private static @Nullable Fan readFan(WireIn in) {
        return switch (in.tag()) {
            case ITEMS -> new Fan.Items(in.integer(), in.integer());
            case ITEM -> new Fan.Item(in.integer(), in.integer());
            default -> null;
        };
    }

    private static void writeAttempt(Attempt attempt, WireOut out) {
        long base = attempt.queuedAt();
        out.number(attempt.number())
                .number(base)
                .number(offset(attempt.startedAt(), base))
                .number(offset(attempt.endedAt(), base));
        Lease lease = attempt.lease();
        JobCodec.writeProgress(attempt.progress(), out).flag(lease != null);
        if (lease != null) {
            out.number(offset(lease.until(), base)).number(lease.lengthMillis()).optionalString(lease.worker());
        }
        out.optionalString(attempt.error());
    }

    private static Attempt readAttempt(WireIn in) {
        int number = in.integer();
        long base = in.number();
        return new Attempt(
                number,
                base,
                time(in, base),
                time(in, base),
                JobCodec.readProgress(in),
                in.flag() ? new Lease(time(in, base), in.number(), in.optionalString()) : null,
                in.optionalString());
    }

    private static long offset(long time, long base) {
        return time == 0 ? 0 : time - base + 1;
    }

    private static long time(WireIn in, long base) {
        long offset = in.number();
        return offset == 0 ? 0 : base + offset - 1;
    }
}
