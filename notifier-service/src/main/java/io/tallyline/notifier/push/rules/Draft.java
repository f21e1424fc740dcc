package io.tallyline.notifier.push.rules;

import io.tallyline.notifier.push.rules.CampaignEffect.Alert;
import io.tallyline.notifier.push.rules.CampaignEffect.ChangeAudience;
import io.tallyline.notifier.push.rules.CampaignEffect.FreeSets;
import io.tallyline.notifier.push.rules.CampaignEvent.Action;
import io.tallyline.notifier.push.rules.CampaignEvent.AudienceChanged;
import io.tallyline.notifier.push.rules.CampaignEvent.ChunkReported;
import io.tallyline.notifier.push.rules.CampaignEvent.Planned;
import io.tallyline.notifier.push.rules.CampaignEvent.SendOrdered;
import io.tallyline.notifier.push.rules.CampaignEvent.Steered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A campaign while one decision changes it. */
final class Draft {
    /** The silence after which an upload counts as abandoned, and no longer holds up {@code send}. */
    static final long UPLOAD_SILENCE_MILLIS = 120_000;

    private final Campaign before;
    private final long now;
    private final List<CampaignEffect> effects = new ArrayList<>();
    private final Map<Long, Long> uploads;
    private Plan plan;
    private Status status;
    private String reason;
    private boolean alerted;
    private @Nullable Flights flights;

    Draft(Campaign before, long now) {
        this.before = before;
        this.now = now;
        this.uploads = new HashMap<>(before.uploads());
        this.plan = before.plan();
        this.status = before.status();
        this.reason = before.reason();
        this.alerted = before.alerted();
        this.flights = before.run() == null ? null : new Flights(before, before.run(), effects, now);
    }

    Campaign toCampaign() {
        Run run = flights == null ? null : flights.toRun();
        return new Campaign(
                before.id(),
                before.serial(),
                before.createdAt(),
                plan,
                status,
                reason,
                Map.copyOf(uploads),
                run,
                alerted);
    }

    List<CampaignEffect> effects() {
        return effects;
    }

    /** For an event that {@link Admission} has let in, or a report that is awaited. */
    void take(CampaignEvent event) {
        switch (event) {
            case Planned planned -> plan = planned.plan();
            case AudienceChanged change -> change(change);
            case SendOrdered order -> {
                if (status == Status.COLLECTING) {
                    status = Status.SCHEDULED;
                    flights = new Flights(before, Run.at(order.route(), order.pace()), effects, now);
                }
            }
            case Steered steered -> steer(steered.action());
            case ChunkReported report -> land(report);
        }
    }

    private void change(AudienceChanged change) {
        if (!change.userIds().isEmpty()) {
            effects.add(new ChangeAudience(before.serial(), change.removal(), change.userIds()));
        }
        if (change.moreFollows()) {
            uploads.put(change.request(), now + UPLOAD_SILENCE_MILLIS);
        } else {
            uploads.remove(change.request());
        }
    }

    private void steer(Action action) {
        if (action == Action.PAUSE) {
            status = Status.PAUSED;
        } else if (action == Action.RESUME && status == Status.PAUSED) {
            status = flights().hasStarted() ? Status.SENDING : Status.SCHEDULED;
            reason = "";
            flights().forgetTrouble();
        } else if (action == Action.CANCEL && status != Status.CANCELLED) {
            end(Status.CANCELLED, Campaign.CANCELLED);
            recover("was cancelled");
        } else if (action == Action.DELETE) {
            recover("was deleted");
            effects.add(new CampaignEffect.Purge(before.id(), before.serial()));
        } else if (action == Action.RETRY && status == Status.DONE && !plan.expiredAt(now)) {
            Run run = flights().toRun();
            if (run.tally().failed() > 0) {
                status = Status.SENDING;
                flights = new Flights(before, run.retried(), effects, now);
            }
        }
    }

    /** A report counts after the end too: its users were sent to, whatever was ordered meanwhile. */
    private void land(ChunkReported report) {
        boolean sending = status == Status.SENDING;
        String complaint = flights().land(report, sending && !plan.expiredAt(now));
        if (sending && complaint != null) {
            status = Status.PAUSED;
            reason = complaint;
            alerted = true;
            String state = flights().finished() ? "is done" : "is paused";
            effects.add(new Alert(before.id(), true, "Campaign %s %s: %s".formatted(before.id(), state, complaint)));
        } else if (sending && report.verdict().change().sent() > 0) {
            recover("is sending again");
        }
    }

    /** Does whatever is due. Every decision ends with this. */
    void advance() {
        uploads.values().removeIf(deadline -> deadline <= now);
        if (flights == null || status.hasEnded()) {
            return;
        }
        if (flights.finished()) {
            end(Status.DONE, "");
        } else if (plan.expiredAt(now) && uploads.isEmpty()) {
            end(Status.DONE, Campaign.EXPIRED);
        } else if (status != Status.PAUSED && uploads.isEmpty() && now >= plan.sendAtMillis()) {
            status = Status.SENDING;
            flights.fill();
        }
    }

    private void end(Status last, String why) {
        status = last;
        reason = why;
        uploads.clear();
        effects.add(new FreeSets(before.serial()));
    }

    private void recover(String how) {
        if (alerted) {
            alerted = false;
            effects.add(new Alert(before.id(), false, "Campaign " + before.id() + " " + how));
        }
    }

    private Flights flights() {
        return Objects.requireNonNull(flights, "only a campaign that was sent gets here");
    }
}
