package dev.pgo.diff.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.stats.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.stat.inference.TTest;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Test
    void welchsIntervalEndsWhereHisTestGivesFivePercent() {
        double[] a = {10, 12, 11, 15};
        double[] b = {20, 31, 18, 25, 40, 22};
        Interval interval = Welch.difference(a, b);

        assertThat(interval.value()).isEqualTo(26 - 12);
        for (double end : new double[] {interval.low(), interval.high()}) {
            assertThat(new TTest()
                            .tTest(a, Arrays.stream(b).map(value -> value - end).toArray()))
                    .isCloseTo(0.05, within(1e-6));
        }
        assertThat(Welch.difference(new double[] {1, 1}, new double[] {3, 3})).isEqualTo(new Interval(2, 2, 2));
    }

    @Test
    void theWeightedMedianIsThePlainOneOfRepeatedValues() {
        // 1, 2, 3, 3, 3, 3, 9
        List<int[]> weighted = List.of(new int[] {9, 1}, new int[] {3, 4}, new int[] {1, 1}, new int[] {2, 1});
        assertThat(WeightedMedian.of(weighted, item -> item[0], item -> item[1]))
                .isEqualTo(3);
        assertThat(WeightedMedian.of(weighted, item -> item[0], item -> 1)).isEqualTo(2);
    }

    @Test
    void theHotCutoffIsThatOfAFullSort() {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            double[] counts = random.doubles(1 + round)
                    .map(x -> Math.floor(Math.pow(1e6, x)))
                    .sorted()
                    .toArray();
            double total = Arrays.stream(counts).sum();
            int at = counts.length;
            for (double held = 0; held < 0.99 * total; ) {
                held += counts[--at];
            }

            assertThat(HotCutoff.of((least, action) -> Arrays.stream(counts).forEach(action), total, 0.99))
                    .isEqualTo(counts[at]);
        }
    }
}
