package io.tallyline.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tallyline.servers.Programs;
import io.tallyline.system.TallylineProcess;
import io.tallyline.system.WebhookReceiver;
import io.tallyline.system.job.Jobs;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ClockTest {
    @Test
    void aCopyWhoseClockIsAheadGivesStepsTheirFullTime() {
        assumeTrue(Programs.onPath("faketime").isPresent(), "faketime is not installed");
        try (var shop = new WebhookReceiver();
                var tallyline = TallylineProcess.start(
                        "jobs: {allowed-hosts: ['" + shop.url() + "']}", Node.clockOffBy(Duration.ofMinutes(10)))) {
            Jobs jobs = new Jobs(tallyline);
            String id = jobs.submit("""
                    {'name': 'j', 'steps': [{'name': 'call', 'type': 'http', 'url': '%s', 'timeout': '2m'},
                      {'name': 'work', 'type': 'worker', 'queue': 'q', 'timeout': '2m'}]}""", shop.url());

            jobs.finish(jobs.claimOne("q"), "'status': 'succeeded'");

            jobs.awaitEnd(id, "succeeded");
            assertThat(shop.calls()).hasSize(1);
        }
    }
}
