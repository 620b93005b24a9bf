package dev.pgo.merge.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.junit.jupiter.api.Test;

class WholeFactorsTest {
    @Test
    void factorsBecomeTheSmallestWholeNumbersInProportion() {
        double[] alike = {1, 1, 1};
        assertArrayEquals(
                new double[] {2, 2, 1}, WholeFactors.inProportion(new double[] {0.33, 0.34, 0.17}, alike, 0.03));
        assertArrayEquals(
                new double[] {3, 7, 1}, WholeFactors.inProportion(new double[] {0.3, 0.7, 0.1}, alike, 0.005));
        assertArrayEquals(new double[] {2, 4, 6}, WholeFactors.inProportion(new double[] {2, 4, 6}, alike, 0.03));
    }
}
