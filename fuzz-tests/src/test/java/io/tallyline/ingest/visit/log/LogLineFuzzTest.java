package io.tallyline.ingest.visit.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import io.tallyline.events.InvalidField;
import io.tallyline.ingest.visit.VisitWriter;
import io.tallyline.ingest.visit.log.rules.Request;
import io.tallyline.service.config.SettingsFile;
import io.tallyline.service.log.Batch;
import io.tallyline.service.log.Stream;
import io.tallyline.service.visit.Sites;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.ValueSource;

class LogLineFuzzTest {
    private static final String ADDRESS = "203.0.113.7";
    private static final String REQUEST = "\"request\":{\"client_ip\":\"" + ADDRESS
            + "\",\"method\":\"GET\",\"host\":\"example.com\",\"uri\":\"/a\",\"headers\":{\"Referer\":[\"b.example\"]}}";
    private static final SettingsFile SETTINGS =
            SettingsFile.of("timezone: Europe/Berlin", Map.of("TALLYLINE_SECRET", "0123456789abcdef".repeat(3)));
    private static final Sites SITES = new Sites(SETTINGS);
    private static final VisitWriter WRITER =
            new VisitWriter(SETTINGS, SITES, Clock.fixed(Instant.parse("2026-05-17T00:00:00Z"), ZoneOffset.UTC));
    private static final Selection EVERYTHING = Selection.of("example.com", true, null, null, ZoneOffset.UTC);

    /** Any other exception would fail the whole request, and with it the import of every later line. */
    @DictionaryEntries({"\\\\x", "e999", "E-99999999", "9999999999", "null", "[]", "{}", "true", "http://", "::", "%"})
    @ValueSource(
            strings = {
                ADDRESS
                        + " - jo [17/May/2024:10:05:03 +0900] \"GET /a.css?b=\\xea HTTP/1.1\" 200 5 \"http://b.example/\" \"A \\\"bot\"",
                "  [17/May/2024:10:05:03 +0900] \"GET /\" 200 5",
                "a - - [17/May/2024:10:05:03 +0900] \"GET /\" -20 5",
                "{\"ts\":1e9999999999}",
                "example.com:443 [::1]:80 - - [2024-05-17T10:05:03+09:00] \"GET http://example.com/\" 304 -",
                "{\"ts\":1715907903.5," + REQUEST
                        + ",\"status\":200,\"resp_headers\":{\"Content-Type\":[\"text/html\"]}}",
                "{\"ts\":\"2024-05-17T10:05:03.000+0900\"," + REQUEST + ",\"status\":\"200\"}"
            })
    @Timeout(20)
    @FuzzTest
    void aLineHasOneFateAndNeverLeaksItsAddress(@NotNull String line) {
        var reading = new LogReading(SITES, WRITER, EVERYTHING, _ -> 1, new Batch(Stream.VISITS, 128));
        reading.read(1, line);

        LogReport report = reading.report();
        int fates = report.accepted()
                + report.skipped().size()
                + report.unreadable().size();
        assertThat(fates).isEqualTo(line.replaceFirst("^\uFEFF", "").isBlank() ? 0 : 1);
        assertThat(report.unreadable().toString()).doesNotContain(ADDRESS);
        try {
            Request request = Request.read(line);
            assertThat(request.status()).isBetween(0, 999);
            if (request.whyNoPage() == null) {
                assertThat(request.method()).isEqualTo("GET");
            }
        } catch (InvalidField refusal) {
            assertThat(refusal.getMessage()).doesNotContain(ADDRESS);
        }
    }
}
