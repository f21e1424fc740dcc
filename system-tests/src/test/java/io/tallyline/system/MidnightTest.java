package io.tallyline.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MidnightTest {
    @ParameterizedTest
    @CsvSource({"14:58:59, true", "14:59:00, false", "15:00:00, true", "23:59:59, false", "00:00:00, true"})
    void waitsForTheZonesMidnightAndForThatOfUtc(String utcTime, boolean clear) {
        Instant now = Instant.parse("2026-05-17T" + utcTime + "Z");
        assertThat(Midnight.isClear(now, ZoneId.of("Asia/Seoul"), Duration.ofMinutes(1)))
                .isEqualTo(clear);
    }
}
