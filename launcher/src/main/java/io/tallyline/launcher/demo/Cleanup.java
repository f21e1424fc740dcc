package io.tallyline.launcher.demo;

import io.tallyline.launcher.client.ApiClient;
import io.tallyline.launcher.client.Refused;
import io.tallyline.launcher.client.Reply;
import java.util.List;

/** Takes away the demo's counts, and whatever of it could still raise a notice. */
final class Cleanup {
    private Cleanup() {}

    static void run(ApiClient api) {
        doneOrNeedless(api.delete("/v1/counts?site=" + SampleVisits.SITE));
        for (String type :
                List.of(SampleAlerts.BATCH, SampleAlerts.BACKUP, SampleAlerts.REPORT, "job:" + SampleJobs.INVOICE)) {
            doneOrNeedless(api.post("/v1/alerts/" + ApiClient.escape(type) + "/resolve"));
        }
        for (String monitor : List.of(SampleAlerts.BACKUP, SampleAlerts.REPORT)) {
            doneOrNeedless(api.delete("/v1/monitors/" + monitor));
        }
    }

    private static void doneOrNeedless(Reply reply) {
        if (!reply.succeeded() && reply.status() != 404 && reply.status() != 409) {
            throw new Refused(reply.problem());
        }
    }
}
