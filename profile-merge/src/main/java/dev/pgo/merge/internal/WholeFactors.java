package dev.pgo.merge.internal;

import dev.pgo.format.model.Toolchain;
import java.util.Arrays;

/** Chooses factors for {@linkplain Toolchain.Trait#WHOLE_MULTIPLES counts that must not be rounded}. */
public final class WholeFactors {
    /** Lets one function be a fifth hotter than it should be beside the others. A limit for hot code is far coarser. */
    private static final double MEETING_TOLERANCE = 0.1;

    private WholeFactors() {}

    /**
     * Returns whole numbers that are nearly in proportion to some factors, and as small as that allows. Factors that
     * are all whole come back as they are. For example, 0.33, 0.34 and 0.17 become 2, 2 and 1 within 3%.
     *
     * @param factors each above zero
     * @param importance how much each factor's error counts
     * @param tolerance the largest mean relative error, above zero
     */
    public static double[] inProportion(double[] factors, double[] importance, double tolerance) {
        if (Arrays.stream(factors).allMatch(factor -> factor == Math.rint(factor))) {
            return factors.clone();
        }
        double largest = Arrays.stream(factors).max().orElseThrow();
        for (double top = 1; ; top = Math.ceil(top * 1.01)) {
            double[] whole = new double[factors.length];
            double excess = 0;
            for (int i = 0; i < whole.length; i++) {
                double exact = factors[i] / largest * top;
                whole[i] = Math.max(1, Math.rint(exact));
                excess += importance[i] * (Math.abs(whole[i] / exact - 1) - tolerance);
            }
            if (excess <= 0 || top > Integer.MAX_VALUE) {
                return whole;
            }
        }
    }

    /**
     * Returns by how much to multiply one profile, so that the records of another can be brought to its scale. It is 1
     * unless the toolchain needs whole multiples. If the other profile is three times as large, it is 3.
     *
     * @param factor what would bring the other's records to the first one's scale as it is
     */
    public static double toMeet(Toolchain toolchain, double factor) {
        if (!toolchain.has(Toolchain.Trait.WHOLE_MULTIPLES)) {
            return 1;
        }
        return inProportion(new double[] {1, factor}, new double[] {1, 1}, MEETING_TOLERANCE)[0];
    }
}
