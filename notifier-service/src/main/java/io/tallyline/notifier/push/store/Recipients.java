package io.tallyline.notifier.push.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyline.notifier.push.rules.Device;
import io.tallyline.notifier.push.rules.Recipient;
import io.tallyline.notifier.push.rules.Route;
import io.tallyline.processing.sql.Database;
import io.tallyline.processing.sql.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Joins users to their opt-outs and devices. Sending, the trial and the count of the reachable all see them so. */
public record Recipients(Database database, MemberTable members, DeviceTable registry) {
    private static final String SELECT =
            "SELECT user_id, id, provider, address, fid FROM push_device FORCE INDEX (PRIMARY) WHERE user_id ";

    /** MySQL reads about so many neighbouring rows in the time that it takes to look one user up. */
    private static final int ROWS_PER_LOOK_UP = 4;

    private static final int FIRST_SCAN = 128;
    private static final Comparator<String> AS_STORED =
            Comparator.comparing(id -> id.getBytes(UTF_8), Arrays::compareUnsigned);

    /** Opt-outs are few, so MySQL can start from whichever side is smaller. */
    public List<Recipient> in(Span span, Route route) {
        Set<String> optedOut = Set.copyOf(database.jdbc()
                .query(
                        "SELECT o.user_id FROM push_opt_out o JOIN push_member m ON m.user_id = o.user_id WHERE "
                                + Span.CONDITION + " AND o.user_id > ? AND o.user_id <= ?",
                        (row, _) -> Rows.text(row, 1),
                        span.serial(),
                        span.after(),
                        span.last(),
                        span.after(),
                        span.last()));
        return of(members.in(span), route, optedOut::contains);
    }

    public Recipient one(String userId, Route route) {
        return of(List.of(userId), route, registry::isOptedOut).getFirst();
    }

    private List<Recipient> of(List<String> users, Route route, Predicate<String> optedOut) {
        Map<String, List<Device>> devices = route.gateway() ? Map.of() : devicesOf(users, route);
        return users.stream()
                .map(user -> new Recipient(
                        user,
                        optedOut.test(user),
                        route.gateway()
                                ? List.of(Device.behindGateway(route.providers().getFirst(), user))
                                : devices.getOrDefault(user, List.of())))
                .toList();
    }

    /**
     * A campaign to most users finds their devices side by side, so the registry is read straight through for as long as
     * that pays. The users who are left then are looked up. The result may hold other users too.
     */
    private Map<String, List<Device>> devicesOf(List<String> users, Route route) {
        Map<String, List<Device>> found = HashMap.newHashMap(users.size());
        List<String> left = users;
        for (int limit = FIRST_SCAN; !left.isEmpty(); limit = ROWS_PER_LOOK_UP * left.size() + FIRST_SCAN) {
            Gatherer scan = new Gatherer(found, route);
            database.jdbc()
                    .query(
                            SELECT + "BETWEEN ? AND ? ORDER BY user_id LIMIT ?",
                            scan,
                            left.getFirst(),
                            left.getLast(),
                            limit);
            if (scan.rows < limit) {
                return found;
            }
            // The limit may have fallen among the last user's devices.
            found.remove(scan.lastUser);
            int place = Collections.binarySearch(left, scan.lastUser, AS_STORED);
            int covered = place < 0 ? -place - 1 : place;
            left = left.subList(covered, left.size());
            if (covered * ROWS_PER_LOOK_UP < limit) {
                break;
            }
        }
        database.queryIn(SELECT + "IN (?...)", left, new Gatherer(found, route));
        return found;
    }

    private static final class Gatherer implements RowCallbackHandler {
        private final Map<String, List<Device>> found;
        private final Route route;
        private int rows;
        private String lastUser = "";

        Gatherer(Map<String, List<Device>> found, Route route) {
            this.found = found;
            this.route = route;
        }

        @Override
        public void processRow(ResultSet row) throws SQLException {
            rows++;
            lastUser = Rows.text(row, 1);
            int place = route.providers().indexOf(Rows.text(row, 3));
            if (place >= 0) {
                // The route's own string has its hash already, by which the devices are grouped.
                String provider = route.providers().get(place);
                found.computeIfAbsent(lastUser, _ -> new ArrayList<>(1))
                        .add(new Device(Rows.uuid(row, 2), provider, Rows.text(row, 4), row.getBoolean(5)));
            }
        }
    }
}
