package io.tallyline.service.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronLineTest {
    /** June 1, 2026 is a Monday. Berlin skips 02:00 to 03:00 on March 29, and has that hour twice on October 25. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 3 * * *          | 2026-06-01T03:00+02:00    | 2026-06-02T03:00+02:00
            @DAILY             | 2026-06-01T03:00+02:00    | 2026-06-02T00:00+02:00
            @weekly            | 2026-06-01T03:00+02:00    | 2026-06-07T00:00+02:00
            05  04 * * 7       | 2026-06-01T03:00+02:00    | 2026-06-07T04:05+02:00
            0 0 * jul Sat,sun  | 2026-06-01T03:00+02:00    | 2026-07-04T00:00+02:00
            0 0 * * sun-tue    | 2026-06-03T03:00+02:00    | 2026-06-07T00:00+02:00
            0 0 * * 5-7        | 2026-06-06T03:00+02:00    | 2026-06-07T00:00+02:00
            0 0 * * */2        | 2026-06-01T03:00+02:00    | 2026-06-02T00:00+02:00
            0 0 13 * 5         | 2026-06-01T03:00+02:00    | 2026-06-05T00:00+02:00
            0 0 13 * 5         | 2026-06-12T03:00+02:00    | 2026-06-13T00:00+02:00
            0 0 */2 * 5        | 2026-06-05T03:00+02:00    | 2026-06-19T00:00+02:00
            0 0 ? * 5          | 2026-06-01T03:00+02:00    | 2026-06-05T00:00+02:00
            1-5/2147483647 * * * * | 2026-06-01T03:30Z     | 2026-06-01T04:01Z
            * 2 25-31 3 */7    | 2026-01-01T00:00+01:00    | 2026-03-29T03:00+02:00
            0 0 29 2 *         | 2026-06-01T03:00+02:00    | 2028-02-29T00:00+01:00
            10-40/15 * * * *   | 2026-06-01T03:25:00.001Z  | 2026-06-01T03:40Z
            30 2 * * *         | 2026-03-29T00:00+01:00    | 2026-03-29T03:00+02:00
            30 2 * * *         | 2026-03-29T03:00+02:00    | 2026-03-30T02:30+02:00
            30 2 * * *         | 2026-10-25T00:00+02:00    | 2026-10-25T02:30+02:00
            30 2 * * *         | 2026-10-25T02:10+01:00    | 2026-10-26T02:30+01:00
            30 * * * *         | 2026-03-29T01:30+01:00    | 2026-03-29T03:30+02:00
            30 * * * *         | 2026-10-25T02:30+02:00    | 2026-10-25T02:30+01:00
            */15 * * * *       | 2026-10-25T02:45+02:00    | 2026-10-25T02:00+01:00
            */15 * * * *       | 2026-03-29T01:45+01:00    | 2026-03-29T03:00+02:00
            """)
    void isDueWhenCronWouldRun(String line, OffsetDateTime after, OffsetDateTime due) {
        assertThat(CronLine.parse(line).next(after.toInstant(), ZoneId.of("Europe/Berlin")))
                .isEqualTo(due.toInstant());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 3 * * * | five fields
            @reboot     | five fields
            0 25 * * *  | 25
            0 0 31 2 *  | never comes
            """)
    void refusesWhatCannotBeWatched(String line, String reason) {
        assertThatThrownBy(() -> CronLine.parse(line)).hasMessageContaining(reason);
    }
}
