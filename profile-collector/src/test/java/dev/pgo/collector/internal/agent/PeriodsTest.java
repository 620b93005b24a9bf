package dev.pgo.collector.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodsTest {
    @ParameterizedTest
    @CsvSource({
        "2026-03-01T10:20:30Z, PT1H, 2026-03-01T11:00:00Z",
        "2026-03-01T11:00:00Z, PT1H, 2026-03-01T12:00:00Z",
        "2026-03-01T10:20:30Z, PT24H, 2026-03-02T00:00:00Z",
        "2026-03-01T22:00:00Z, PT7H, 2026-03-02T00:00:00Z",
        "2026-03-02T00:00:00Z, PT7H, 2026-03-02T07:00:00Z"
    })
    void periodsAreCountedFromMidnightAndEndThere(Instant now, Duration length, Instant end) {
        assertThat(Periods.boundaryAfter(now.toEpochMilli(), length.toMillis())).isEqualTo(end.toEpochMilli());
    }
}
