package io.tallyline.notifier.push.store;

import io.tallyline.notifier.push.rules.Campaign;
import io.tallyline.notifier.push.rules.Status;
import io.tallyline.processing.owner.Partition;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import io.tallyline.processing.timers.StateStore.Timer;
import io.tallyline.service.Refusal;
import io.tallyline.service.http.Page;
import io.tallyline.service.log.Slots;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Campaigns' states, and the requests that they refused. Only the owner writes. */
public record CampaignTable(Database database) {
    private static final String SELECT = "SELECT number, audience, journal_end, state FROM push_campaign WHERE ";
    private static final Duration KEEP_REFUSALS = Duration.ofDays(1);

    /** @param journalEnd the place in the journal up to which {@code audience} counts */
    public record Stored(long number, long audience, long journalEnd, Campaign campaign) {}

    public Optional<Stored> find(String id) {
        return database.jdbc().query(SELECT + "id = ?", (row, _) -> read(row), id).stream()
                .findAny();
    }

    public Optional<Stored> find(long serial) {
        return database.jdbc().query(SELECT + "serial = ?", (row, _) -> read(row), serial).stream()
                .findAny();
    }

    public Stored require(String id) {
        return find(id).orElseThrow(() -> Refusal.notFound("There is no campaign " + id + "."));
    }

    public List<Stored> list(Page page, @Nullable Status status) {
        return database.jdbc()
                .query(
                        SELECT + "number < ? AND status LIKE ? ORDER BY number DESC LIMIT ?",
                        (row, _) -> read(row),
                        page.before(),
                        status == null ? "%" : status.label(),
                        page.limit());
    }

    public Optional<String> refusalOf(long request) {
        return database
                .jdbc()
                .query("SELECT reason FROM push_refusal WHERE request = ?", (row, _) -> row.getString(1), request)
                .stream()
                .findAny();
    }

    Map<String, Campaign> load(Collection<String> ids) {
        Map<String, Campaign> found = new HashMap<>();
        database.queryIn(SELECT + "id IN (?...)", ids, row -> {
            Campaign campaign = read(row).campaign();
            found.put(campaign.id(), campaign);
        });
        return found;
    }

    void save(Campaign campaign, long nextTimer, boolean isNew) {
        byte[] state = Blobs.start(1024).json(campaign).toBytes();
        String columns = " push_campaign SET status = ?, next_timer = ?, state = ?";
        String status = campaign.status().label();
        if (isNew) {
            database.jdbc()
                    .update(
                            "INSERT INTO" + columns + ", id = ?, serial = ?, slot = ?",
                            status,
                            nextTimer,
                            state,
                            campaign.id(),
                            campaign.serial(),
                            Slots.of(campaign.id()));
        } else {
            database.jdbc().update("UPDATE" + columns + " WHERE id = ?", status, nextTimer, state, campaign.id());
        }
    }

    void delete(long serial) {
        database.jdbc().update("DELETE FROM push_campaign WHERE serial = ?", serial);
    }

    void refuse(long request, String reason) {
        long now = database.now();
        database.jdbc().update("DELETE FROM push_refusal WHERE refused_at < ?", now - KEEP_REFUSALS.toMillis());
        database.jdbc().update("INSERT IGNORE INTO push_refusal VALUES (?, ?, ?)", request, now, reason);
    }

    List<Timer> timers(Partition partition, long from, long until, int limit) {
        return database.jdbc()
                .query(
                        "SELECT next_timer, id FROM push_campaign WHERE next_timer >= ? AND next_timer < ? AND "
                                + partition.ownsSql("slot") + " ORDER BY next_timer LIMIT ?",
                        (row, _) -> new Timer(row.getLong(1), Rows.text(row, 2)),
                        from,
                        until,
                        limit);
    }

    private static Stored read(ResultSet row) throws SQLException {
        return new Stored(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                Blobs.open(row.getBytes(4)).json(Campaign.class));
    }
}
