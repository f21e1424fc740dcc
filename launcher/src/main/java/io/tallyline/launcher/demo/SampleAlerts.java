package io.tallyline.launcher.demo;

import io.tallyline.events.Alert;
import io.tallyline.events.Alert.Severity;
import io.tallyline.events.Alert.Status;
import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Refused;
import io.tallyline.launcher.client.Reply;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A batch that fails forty times and makes one notice, an alert that recovers, and two scheduled jobs. */
final class SampleAlerts {
    static final String BATCH = "demo-product-sync";
    static final String BACKUP = "demo-nightly-backup";
    static final String REPORT = "demo-royalty-report";

    private final ApiClient api;

    SampleAlerts(ApiClient api) {
        this.api = api;
    }

    void send() {
        api.post(
                        "/v1/alerts",
                        IntStream.rangeClosed(1, 40)
                                .mapToObj(SampleAlerts::badRow)
                                .toList())
                .orFail();
        api.post("/v1/alerts", List.of(fullDisk(Status.FAILED), fullDisk(Status.OK)))
                .orFail();
        for (int night = 1; night <= 12; night++) {
            run(BACKUP, 0, 200 + 7 * night, "Saved " + (40 + night) + " GB.");
            boolean fails = night == 12;
            run(REPORT, fails ? 2 : 0, 41, fails ? "rates.csv: No such file or directory" : "Sent.");
        }
    }

    private static Alert badRow(int number) {
        String message = "Row " + 37 * number + " of the product feed has no price.";
        return new Alert(BATCH, null, "shop-7", message, null, UUID.randomUUID().toString());
    }

    private static Alert fullDisk(Status status) {
        String message = status == Status.OK ? null : "/var is 93% full.";
        return new Alert("demo-disk-space", status, "db-1", message, Severity.WARNING, null);
    }

    private void run(String monitor, int exitCode, int seconds, String output) {
        String path = "/ping/-/%s/%d?create=1&duration=%ds".formatted(monitor, exitCode, seconds);
        Reply reply = api.post(path, output);
        if (!reply.succeeded()) {
            throw new Refused(reply.problem());
        }
    }
}
