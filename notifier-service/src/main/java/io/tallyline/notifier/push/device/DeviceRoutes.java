package io.tallyline.notifier.push.device;

import io.tallyline.events.InvalidField;
import io.tallyline.notifier.push.csv.CsvBody;
import io.tallyline.notifier.push.csv.DeviceCsv;
import io.tallyline.notifier.push.csv.Spool;
import io.tallyline.notifier.push.provider.Routing;
import io.tallyline.notifier.push.rules.Device;
import io.tallyline.notifier.push.rules.UserIds;
import io.tallyline.notifier.push.store.DeviceTable;
import io.tallyline.notifier.push.store.DeviceTable.Owned;
import io.tallyline.notifier.push.store.PushTables;
import io.tallyline.processing.owner.Faults;
import io.tallyline.service.Refusal;
import io.tallyline.service.access.Needs;
import io.tallyline.service.access.Scope;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.json.BatchReader;
import io.tallyline.service.json.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Registers devices, one or millions. */
@RestController
@RequestMapping("/v1/devices")
class DeviceRoutes {
    /** How much of a file is in memory at once. */
    private static final long RUN_CHARS = 32 << 20;

    private static final int OVERHEAD_CHARS = 250;

    record Registration(
            @Nullable JsonNode userId,
            @Nullable String provider,
            @Nullable String token,
            @Nullable String fid) {}

    record Registered(long accepted, List<Receipt.Rejection> rejected) {}

    private final BatchReader<Registration> reader = new BatchReader<>(Registration.class);
    private final DeviceTable devices;
    private final SettingsFile settings;

    DeviceRoutes(PushTables tables, SettingsFile settings) {
        this.devices = tables.devices();
        this.settings = settings;
    }

    @PostMapping
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Registered register(@RequestBody byte[] body) {
        Routing routing = new Routing(settings.current().push());
        List<Owned> taken = new ArrayList<>();
        Receipt receipt = reader.read(
                body,
                (each, _) -> taken.add(new Owned(
                        UserIds.of("userId", each.userId()),
                        routing.device(each.provider(), each.token(), each.fid()))));
        if (taken.isEmpty()) {
            throw new InvalidField("", receipt.rejected().getFirst().detail());
        }
        store(taken);
        return new Registered(receipt.accepted(), receipt.rejected());
    }

    /** @param provider for the rows that name none */
    @PostMapping(consumes = {CsvBody.CSV, CsvBody.EXCEL_CSV})
    @Needs(Scope.PUSH)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Registered upload(@RequestParam @Nullable String provider, ServerHttpRequest request) throws IOException {
        Routing routing = new Routing(settings.current().push());
        try (Spool spool = new Spool()) {
            long count = CsvBody.read(
                    request,
                    body -> DeviceCsv.read(body, (userId, named, token, fid) -> {
                        Device device = routing.device(named == null ? provider : named, token, fid);
                        List.of(userId, device.provider(), device.address(), Boolean.toString(device.fid()))
                                .forEach(spool::add);
                    }));
            Iterator<String> values = spool.values();
            while (values.hasNext()) {
                List<Owned> run = new ArrayList<>();
                for (long chars = 0; chars < RUN_CHARS && values.hasNext(); ) {
                    run.add(new Owned(
                            values.next(),
                            Device.of(values.next(), values.next(), Boolean.parseBoolean(values.next()))));
                    chars += OVERHEAD_CHARS + run.getLast().device().address().length();
                }
                store(run);
            }
            return new Registered(count, List.of());
        }
    }

    private void store(List<Owned> some) {
        try {
            devices.register(some);
        } catch (DataAccessException | TransactionException e) {
            throw Faults.isOutage(e)
                    ? Refusal.unavailable(
                            "MySQL is away, and some of these devices may be registered. Send the same upload again: that is safe, and completes it.",
                            e)
                    : e;
        }
    }
}
