package io.tallyline.notifier.push.store;

import com.google.common.collect.Lists;
import io.tallyline.notifier.push.rules.ChunkPass.DeadDevice;
import io.tallyline.notifier.push.rules.Device;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** The registry of devices and opt-outs. Every write is idempotent, and is committed before its route answers. */
public record DeviceTable(Database database) {
    private static final int ROWS_AT_ONCE = 2_000;

    public record Owned(String userId, Device device) {}

    /** A device as replies show it: without its address, with which anyone who has the app's keys could reach it. */
    public record Listed(UUID id, String provider, Instant registeredAt) {}

    /** A device has one user, the latest: someone else has signed in on it. */
    public void register(List<Owned> devices) {
        Map<UUID, Owned> latest = new HashMap<>();
        devices.forEach(owned -> latest.put(owned.device().id(), owned));
        // In the table's own order, a large import visits each page once.
        List<Owned> sorted = latest.values().stream()
                .sorted(Comparator.comparing(Owned::userId))
                .toList();
        Lists.partition(sorted, ROWS_AT_ONCE).forEach(this::upsert);
    }

    private void upsert(List<Owned> devices) {
        long now = database.now();
        database.inTransaction(() -> database.batch(
                "INSERT INTO push_device (user_id, id, provider, address, fid, registered_at) VALUES (?, ?, ?, ?, ?, ?)"
                        + " ON DUPLICATE KEY UPDATE user_id = VALUES(user_id), fid = VALUES(fid),"
                        + " registered_at = VALUES(registered_at)",
                devices,
                owned -> {
                    Device device = owned.device();
                    return new Object[] {
                        owned.userId(), device.id(), device.provider(), device.address(), device.fid(), now
                    };
                }));
    }

    public List<Listed> of(String userId) {
        return database.jdbc()
                .query(
                        "SELECT id, provider, registered_at FROM push_device WHERE user_id = ? ORDER BY registered_at, id",
                        (row, _) ->
                                new Listed(Rows.uuid(row, 1), Rows.text(row, 2), Instant.ofEpochMilli(row.getLong(3))),
                        userId);
    }

    public void removeAll(String userId) {
        database.jdbc().update("DELETE FROM push_device WHERE user_id = ?", userId);
    }

    public void remove(String userId, String idOrAddress) {
        database.jdbc()
                .update(
                        "DELETE FROM push_device WHERE user_id = ? AND (address IN (?, ?) OR HEX(id) = UPPER(REPLACE(?, '-', '')))",
                        userId,
                        idOrAddress,
                        idOrAddress.toLowerCase(Locale.ROOT),
                        idOrAddress);
    }

    /** A device that was registered again after the provider gave it up stays. */
    public void removeDead(List<DeadDevice> dead) {
        database.batch("DELETE FROM push_device WHERE id = ? AND registered_at <= ?", dead, device ->
                new Object[] {device.id(), device.since()});
    }

    public void setOptedOut(String userId, boolean optedOut) {
        database.jdbc()
                .update(
                        optedOut
                                ? "INSERT IGNORE INTO push_opt_out VALUES (?)"
                                : "DELETE FROM push_opt_out WHERE user_id = ?",
                        userId);
    }

    public boolean isOptedOut(String userId) {
        return !database.jdbc()
                .queryForList("SELECT 1 FROM push_opt_out WHERE user_id = ?", userId)
                .isEmpty();
    }
}
