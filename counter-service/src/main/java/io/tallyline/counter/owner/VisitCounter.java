package io.tallyline.counter.owner;

import io.tallyline.counter.Tables;
import io.tallyline.counter.live.LiveSheets;
import io.tallyline.counter.page.rules.Identity;
import io.tallyline.counter.sheet.ReferrerTable.Cell;
import io.tallyline.counter.sheet.SheetRow;
import io.tallyline.counter.sheet.rules.Grain;
import io.tallyline.counter.verdict.Scratch;
import io.tallyline.counter.verdict.Verdict;
import io.tallyline.counter.verdict.Verdicts;
import io.tallyline.processing.ledger.Position;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.owner.PartitionState;
import io.tallyline.processing.rules.LogTime;
import io.tallyline.processing.rules.Rules;
import io.tallyline.service.config.Allowance;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.visit.Hours;
import io.tallyline.service.visit.Sites;
import io.tallyline.service.visit.VisitEvent;
import io.tallyline.service.visit.VisitEvent.PageDeleted;
import io.tallyline.service.visit.VisitEvent.SiteDeleted;
import io.tallyline.service.visit.VisitEvent.Visited;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Owns a partition of visits: judges each as it comes, and enters those that count at the next checkpoint. */
public final class VisitCounter implements PartitionState<VisitEvent> {
    private static final long OUTSIDE_HEAP_BYTES = 128 << 20;
    private static final int ENTRY_BITS = 20;

    /** What all partitions share. */
    public record Surroundings(Tables tables, LiveSheets live, Sites sites, SettingsFile settings) {}

    private final Surroundings around;
    private final Partition partition;
    private final Verdicts verdicts;
    private final Places places;
    private final OpenSheets sheets;
    private final List<SheetRow> published = new ArrayList<>();
    private Backlog backlog = new Backlog();
    private boolean storing;
    private long appliedUntil;

    public VisitCounter(Surroundings around, Partition partition) {
        this.around = around;
        this.partition = partition;
        long heap = Runtime.getRuntime().maxMemory() / partition.count();
        Path folder = Objects.requireNonNullElse(
                around.settings().current().visits().scratchFolder(), Path.of(System.getProperty("java.io.tmpdir")));
        this.verdicts = new Verdicts(new Scratch(folder, OUTSIDE_HEAP_BYTES / partition.count()));
        this.places = new Places(around.tables(), partition.number(), heap / 16);
        this.sheets = new OpenSheets(around.tables().sheets(), partition.number(), heap / 4);
        around.live().ownedHere(1, partition.count());
    }

    @Override
    public void prepare(List<VisitEvent> events) {
        verdicts.expect(events);
    }

    @Override
    public String apply(VisitEvent event, LogTime time) {
        switch (event) {
            case Visited visit -> {
                Verdict verdict = verdicts.judge(visit, time.now(), limit());
                if (verdict == Verdict.COUNTED || verdict == Verdict.BOT) {
                    backlog.add(visit);
                }
                return verdict.outcome();
            }
            case PageDeleted page -> backlog.deletePage(page);
            case SiteDeleted(String site) -> backlog.deleteSite(site);
        }
        return "deleted";
    }

    @Override
    public void applied(long offset, LogTime time) {
        appliedUntil = time.now();
    }

    @Override
    public void recall(VisitEvent event, LogTime time) {
        if (event instanceof Visited visit) {
            verdicts.judge(visit, time.now(), limit());
        }
    }

    @Override
    public long remembersSince(LogTime time) {
        long from = verdicts.remembersFrom(time.now(), limit());
        return from == Long.MAX_VALUE ? Rules.NEVER : from;
    }

    @Override
    public boolean isFull() {
        return backlog.isFull();
    }

    /**
     * A checkpoint costs by the sheets that it touches, so gathering for longer makes it cheaper. It also makes counts
     * visible, so it comes sooner while they are being read, unless the time is needed to catch up.
     */
    @Override
    public Duration checkpointInterval(Duration lastTook) {
        long took = lastTook.toMillis();
        return Duration.ofMillis(
                around.live().isAwaited(appliedUntil)
                        ? Math.clamp(2 * took, 100, 1_000)
                        : Math.clamp(16 * took, 200, 1_000));
    }

    @Override
    public void store(Position position) {
        if (storing || !backlog.deletedSites.isEmpty() || !backlog.deletedPages.isEmpty()) {
            // Memory is ahead of MySQL after a rollback, and would be behind it after a deletion.
            places.forgetAll();
            sheets.forgetAll();
            published.clear();
        }
        storing = true;
        long version = position.offset() << ENTRY_BITS | position.entry();
        long now = position.clock().now();
        Hours hours = around.sites().hours();
        int today = hours.at(now).day();
        Consumer<SheetRow> changed = row -> {
            if (LiveSheets.isLive(row.id(), today)) {
                published.add(row);
            }
        };
        Deletion deletion = new Deletion(around.tables(), partition, version, now, changed);
        backlog.deletedSites.forEach(site -> deletion.site(site, today));
        backlog.deletedPages.forEach(deletion::page);
        places.claim(backlog.pages.values().stream().map(visits -> visits.url).toList());
        new Posting(sheets, hours, () -> sheets.save(version, now).forEach(changed))
                .post(backlog.pages.values(), places);
        around.tables().referrers().add(referrals(hours), partition.number());
        around.live().publish(published);
    }

    @Override
    public void committed() {
        // Without Redis, a reader may have taken the old figures from MySQL in the meantime.
        around.live().forget(published);
        published.clear();
        backlog = new Backlog();
        storing = false;
    }

    @Override
    public void close() {
        around.live().ownedHere(-1, partition.count());
        verdicts.close();
    }

    private Map<Cell, Long> referrals(Hours hours) {
        Map<String, Long> sites = new HashMap<>();
        Map<Cell, Long> cells = new HashMap<>();
        backlog.referrals.forEach((referral, count) -> {
            long site = sites.computeIfAbsent(referral.site(), Identity::ofSite);
            for (Grain grain : List.of(Grain.DAY, Grain.MONTH)) {
                cells.merge(
                        new Cell(site, grain, grain.periodOf(hours.inQuarter(referral.quarter())), referral.from()),
                        (long) count[0],
                        Long::sum);
            }
        });
        return cells;
    }

    private Allowance limit() {
        return around.settings().current().visits().limit();
    }
}
