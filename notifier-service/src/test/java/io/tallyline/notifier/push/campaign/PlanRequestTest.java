package io.tallyline.notifier.push.campaign;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRequestTest {
    @ParameterizedTest
    @ValueSource(strings = {"+999999999-01-01T00:00:00Z", "-999999999-01-01T00:00:00Z"})
    void aTimeThatNoTimerCanHoldIsRefused(Instant time) {
        assertThatThrownBy(new PlanRequest("a", "b", null, null, time, null, null)::toPlan)
                .hasMessage("sendAt: must be in the years 1 to 9999");
        assertThatThrownBy(new PlanRequest("a", "b", null, null, null, time, null)::toPlan)
                .hasMessage("expiresAt: must be in the years 1 to 9999");
    }
}
