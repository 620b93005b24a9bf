package dev.pgo.merge;

import java.math.BigDecimal;
import java.util.List;

/** Says in words how a merge combined its inputs, for its header. */
final class Recipe {
    private Recipe() {}

    static String ofSum(List<Part> parts, MergeOptions options) {
        boolean weighted = false;
        for (Part part : parts) {
            weighted |= part.weight() != 1;
        }
        return (!options.target.isEmpty() ? "sum fitted to " + options.targetName : weighted ? "weighted sum" : "sum")
                + normalized(options);
    }

    static String ofBlend(Window window, MergeOptions options) {
        return "blend of " + days(options.blendDays) + " to " + window.to()
                + (Double.isInfinite(options.halfLife) ? "" : ", half-life " + days(options.halfLife))
                + normalized(options);
    }

    private static String normalized(MergeOptions options) {
        return options.normalize ? ", inputs normalized" : "";
    }

    private static String days(double count) {
        return BigDecimal.valueOf(count).stripTrailingZeros().toPlainString() + (count == 1 ? " day" : " days");
    }
}
