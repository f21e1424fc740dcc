package io.tallyline.notifier.push.rules;

import io.tallyline.notifier.push.rules.CampaignEffect.CutChunk;
import io.tallyline.notifier.push.rules.CampaignEffect.KeepResults;
import io.tallyline.notifier.push.rules.CampaignEffect.ReleaseChunk;
import io.tallyline.notifier.push.rules.CampaignEffect.RemoveDevices;
import io.tallyline.notifier.push.rules.CampaignEvent.ChunkReported;
import io.tallyline.notifier.push.rules.ChunkVerdict.Next;
import io.tallyline.notifier.push.rules.Flight.Phase;
import io.tallyline.processing.rules.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Run} while one decision changes it. Chunks are released a few at a time, as others come back. So a pause, an
 * outage or a wrong key touches only those few, and the cost of a step does not grow with the audience.
 */
final class Flights {
    private static final int MAX_UNFINISHED = 1024;
    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

    private final Campaign campaign;
    private final List<CampaignEffect> effects;
    private final Route route;
    private final Pace pace;
    private final long now;
    private final int round;
    private final List<Flight> flights;
    private int chunks;
    private int nextChunk;
    private long tickets;
    private Tally tally;
    private Health health;

    Flights(Campaign campaign, Run run, List<CampaignEffect> effects, long now) {
        this.now = now;
        this.campaign = campaign;
        this.effects = effects;
        this.route = run.route();
        this.pace = run.pace();
        this.round = run.round();
        this.flights = new ArrayList<>(run.flights());
        this.chunks = run.chunks();
        this.nextChunk = run.nextChunk();
        this.tickets = run.tickets();
        this.tally = run.tally();
        this.health = run.health();
    }

    Run toRun() {
        return new Run(route, pace, chunks, round, nextChunk, tickets, List.copyOf(flights), tally, health);
    }

    /** Takes a report that the campaign {@linkplain Campaign#awaits awaits}, and gives the reason to pause, if there is one. */
    @Nullable
    String land(ChunkReported report, boolean sending) {
        Flight flight = flights.stream()
                .filter(f -> f.ticket() == report.ticket())
                .findFirst()
                .orElseThrow();
        ChunkVerdict verdict = report.verdict();
        flights.remove(flight);
        if (verdict.tried() > 0 || verdict.next() == Next.FINISHED) {
            chunks = Math.toIntExact(Math.ceilDiv(report.audience(), pace.chunkSize()));
        }
        tally = tally.plus(verdict.change());
        health = health.after(verdict, now);
        if (report.results().length > 0) {
            effects.add(new KeepResults(campaign.serial(), flight.chunk(), report.results()));
        }
        if (!report.dead().isEmpty()) {
            effects.add(new RemoveDevices(report.dead()));
        }
        String complaint = health.complaint(verdict, pace, round > 0, now);
        if (verdict.next() != Next.FINISHED) {
            int stalls = verdict.next() == Next.OUTAGE ? flight.stalls() + 1 : 0;
            long backoff = stalls == 0
                    ? 0
                    : Backoff.after(stalls, FIRST_BACKOFF, LONGEST_BACKOFF, 0).toMillis();
            long notBefore = now + Math.max(verdict.delayMillis(), backoff);
            if (sending && complaint == null) {
                release(flight.chunk(), verdict.next() == Next.STRAGGLERS ? Phase.ASIDE : Phase.OUT, stalls, notBefore);
            } else {
                flights.add(new Flight(flight.chunk(), flight.ticket(), Phase.HELD, 0, now + verdict.delayMillis()));
            }
        }
        if (complaint == null && reachedNobody()) {
            return "every device failed" + (verdict.reason().isEmpty() ? "" : ": " + verdict.reason());
        }
        return complaint;
    }

    /** A campaign too small for a sample shows its mass failure only at the end. */
    private boolean reachedNobody() {
        return finished() && round == 0 && tally.sent() == 0 && tally.failed() > 0 && health.refused() > 0;
    }

    /** Until the first chunk has had an answer, no other leaves: it tries the credentials and the payload on few users. */
    void fill() {
        long room = (chunks == Run.UNKNOWN ? 1 : pace.inFlight())
                - flights.stream().filter(flight -> flight.phase() == Phase.OUT).count();
        for (Flight flight : List.copyOf(flights)) {
            if (room > 0 && flight.phase() == Phase.HELD) {
                flights.remove(flight);
                release(flight.chunk(), Phase.OUT, 0, flight.notBefore());
                room--;
            }
        }
        for (; room > 0 && hasUnreleased() && flights.size() < MAX_UNFINISHED; room--) {
            if (round == 0) {
                effects.add(new CutChunk(campaign.serial(), nextChunk, pace.chunkSize()));
            }
            release(nextChunk++, Phase.OUT, 0, 0);
        }
    }

    private void release(int chunk, Phase phase, int stalls, long notBefore) {
        // Each campaign counts from its own start, so one that takes a deleted one's id ignores its late reports.
        tickets = 1 + (tickets == 0 ? campaign.serial() >>> 2 : tickets);
        flights.add(new Flight(chunk, tickets, phase, stalls, notBefore));
        effects.add(new ReleaseChunk(campaign.id(), campaign.serial(), chunk, tickets, Math.max(0, notBefore - now)));
    }

    private boolean hasUnreleased() {
        return nextChunk < (chunks == Run.UNKNOWN ? 1 : chunks);
    }

    boolean finished() {
        return flights.isEmpty() && !hasUnreleased();
    }

    boolean hasStarted() {
        return tickets > 0;
    }

    void forgetTrouble() {
        health = Health.FRESH;
    }
}
