package io.tallyline.service.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import io.tallyline.events.InvalidField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.ValueSource;

class CronLineFuzzTest {
    /** Shortly before Berlin's clocks go forward, and back. */
    private static final List<Instant> TIMES =
            List.of(Instant.parse("2026-03-29T00:59:30Z"), Instant.parse("2032-10-31T00:30:00Z"));

    @DictionaryEntries({"*/", "-7", "0-", "29", "31", "sun", "feb", "2147483647", "L", "W", "#5", "?"})
    @ValueSource(
            strings = {
                "@weekly",
                "5 *,2 L-741 jan-Jul mon-fri",
                "*/2 2 * 3 7#5",
                "40 0 */5 * 0-sun",
                "0 0 * * sun-7",
                "1-5/2147483647 * * * *",
                "* * * * *",
                "30 2 29 2 *",
                "10-40/15 */2 1,15 jan-Jul mon-fri",
                "0 0 */2 * 5-7",
                "5 4 13 * sun,2-6/2"
            })
    @Timeout(20)
    @FuzzTest
    void aLineIsRefusedOrDueWhenCronWouldRunIt(@NotNull String text) {
        Optional<CronByTheDay> cron = CronByTheDay.parse(text);
        CronLine line;
        try {
            line = CronLine.parse(text);
        } catch (InvalidField refusal) {
            assertThat(cron.flatMap(known -> known.next(wall(TIMES.getFirst()))))
                    .as(refusal.getMessage())
                    .isEmpty();
            return;
        }
        assertThat(CronLine.parse(line.toString())).isEqualTo(line);
        for (Instant after : TIMES) {
            assertThat(line.next(after, ZoneId.of("Europe/Berlin"))).isAfter(after);
            LocalDateTime due = wall(line.next(after, ZoneOffset.UTC));
            cron.ifPresent(known -> assertThat(known.next(wall(after))).as(text).contains(due));
        }
    }

    private static LocalDateTime wall(Instant time) {
        return LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
}
