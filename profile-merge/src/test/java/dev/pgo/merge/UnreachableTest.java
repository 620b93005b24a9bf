package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.merge;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnreachableTest {
    @ParameterizedTest
    @ValueSource(longs = {1L << 56, Long.MIN_VALUE, -5})
    void aBlendNamesTheCountAndTakesItsScaleFromTheRest(long damaged) {
        MergeResult result = blend(2, run("2026-03-01", 999, damaged), run("2026-03-02", 601, 399));
        assertThat(values(result)).containsExactly(800, 200);
        assertThat(result.profile().header().inputs())
                .allSatisfy(input -> assertThat(input.weight()).isEqualTo(0.5));
        assertThat(result.warnings()).extracting(MergeWarning::kind).containsExactly(MergeWarning.Kind.UNREACHABLE);
    }

    @Test
    void aPlainSumNamesTheCountAndTakesItAsOne() {
        MergeResult result = merge(new MergeOptions(), run("2026-03-01", 1L << 60), run("2026-03-02", 7));
        assertThat(values(result)).containsExactly(1 + 7);
        assertThat(result.warnings()).extracting(MergeWarning::kind).containsExactly(MergeWarning.Kind.UNREACHABLE);
    }

    @Test
    void theLargestCountThatARunCouldReachIsLeftAlone() {
        MergeResult result = blend(1, run("2026-03-01", (1L << 56) - 1));
        assertThat(values(result)).containsExactly((1L << 56) - 1);
        assertThat(result.warnings()).isEmpty();
    }
}
