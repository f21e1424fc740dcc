package io.tallyline.notifier.push.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyline.notifier.push.rules.Device;
import io.tallyline.notifier.push.rules.Recipient;
import io.tallyline.notifier.push.rules.Route;
import io.tallyline.notifier.push.store.DeviceTable.Owned;
import io.tallyline.processing.sql.Database;
import io.tallyline.servers.SharedServers;
import io.tallyline.service.log.Stream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The registry is read straight through or user by user, as the audience is dense or thin. Both find the same devices. */
class RecipientsTest {
    private static final int USERS = 3_000;
    private static final Map<String, Set<Device>> registered = new HashMap<>();

    @AutoClose
    static Database database;

    /** Java orders these three prefixes otherwise than their bytes do. */
    private static String user(int number) {
        return List.of("u", "ｕ", "🎉").get(number * 3 / USERS) + (USERS + number);
    }

    @BeforeAll
    static void register() {
        database = Database.open(Stream.PUSH, SharedServers.get().newDatabase().settings()::get);
        SplittableRandom random = new SplittableRandom(1);
        List<Owned> devices = new ArrayList<>();
        for (int number = 0; number < USERS; number++) {
            Set<Device> own = new HashSet<>();
            for (int left = number == 1_200 ? 700 : random.nextInt(4); left > 0; left--) {
                own.add(Device.of("android", number + "-" + left, false));
            }
            registered.put(user(number), own);
            for (Device device : own) {
                devices.add(new Owned(user(number), device));
            }
            devices.add(new Owned(user(number), Device.of("not-in-the-route", "" + number, false)));
        }
        new DeviceTable(database).register(devices);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 3000, 1",
        "2, 0, 0, 20",
        "3, 0, 300, 20",
        "4, 1200, 3000, 1",
        "5, 950, 1100, 40",
        "6, 1970, 2100, 200"
    })
    void everyMemberGetsAllTheirDevicesOnce(long serial, int first, int denseUntil, int thenEvery) {
        PushTables tables = PushTables.in(database);
        List<String> members = IntStream.range(first, USERS)
                .filter(number -> number < denseUntil || number % thenEvery == 0)
                .mapToObj(RecipientsTest::user)
                .toList();
        tables.members().change(serial, false, members);

        List<Recipient> found =
                tables.recipients().in(new Span(serial, Span.START, Span.END), new Route(List.of("android"), false));

        assertThat(found).map(Recipient::userId).isEqualTo(members);
        assertThat(found)
                .allSatisfy(each ->
                        assertThat(each.devices()).containsExactlyInAnyOrderElementsOf(registered.get(each.userId())));
    }
}
