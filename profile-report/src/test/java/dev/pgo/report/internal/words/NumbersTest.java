package dev.pgo.report.internal.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @Test
    void countsAreUnsignedAndGrouped() {
        assertThat(Numbers.count(999)).isEqualTo("999");
        assertThat(Numbers.count(1_000)).isEqualTo("1,000");
        assertThat(Numbers.count(-1L)).isEqualTo("18,446,744,073,709,551,615");
        assertThat(Numbers.count(-123_456.0)).isEqualTo("-123,456");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0.0%",
        "1e-9, <0.1%",
        "0.00051, 0.1%",
        "0.9734, 97.3%",
        "0.9994, 99.9%",
        "0.99999, >99.9%",
        "0.9999999999999998, 100.0%",
        "1, 100.0%",
        "NaN, n/a"
    })
    void onlyNoneAndAllAreShownAsSuch(double share, String shown) {
        assertThat(Numbers.percent(share)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"80, 80 B", "2.5, 2.5 B", "1023, '1,023 B'", "1536, 1.5 KiB", "-3145728, -3.0 MiB"})
    void sizesTakeBinaryUnits(double bytes, String shown) {
        assertThat(Numbers.bytes(bytes)).isEqualTo(shown);
    }
}
