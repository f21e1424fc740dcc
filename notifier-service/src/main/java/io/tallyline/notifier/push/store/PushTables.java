package io.tallyline.notifier.push.store;

import io.tallyline.processing.sql.Database;

/** The push stream's tables. */
public record PushTables(
        CampaignTable campaigns,
        MemberTable members,
        ChunkTable chunks,
        DeviceTable devices,
        Recipients recipients,
        PaceTable pace) {
    public static PushTables in(Database database) {
        MemberTable members = new MemberTable(database);
        DeviceTable devices = new DeviceTable(database);
        return new PushTables(
                new CampaignTable(database),
                members,
                new ChunkTable(database, members),
                devices,
                new Recipients(database, members, devices),
                new PaceTable(database));
    }
}
