package dev.pgo.diff.internal.flip;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as a flip's descriptions show them, the same in every locale. */
final class Words {
    private static final MathContext TWO_DIGITS = new MathContext(2);

    private Words() {}

    /** Returns a share to a tenth of a percent or, below 1%, to two digits; never as 0% or 100% unless it is. */
    static String percent(double share) {
        if (share > 0 && share < 1e-6) {
            return "<0.0001%";
        }
        if (share >= 0.9995 && share < 1) {
            return ">99.9%";
        }
        BigDecimal exact = BigDecimal.valueOf(share).movePointRight(2);
        BigDecimal rounded = share < 0.01 ? exact.round(TWO_DIGITS) : exact.setScale(1, RoundingMode.HALF_UP);
        return rounded.stripTrailingZeros().toPlainString() + "%";
    }
}
