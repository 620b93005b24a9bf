package dev.pgo.diff.internal.flip;

/** Numbers as a flip's descriptions show them, the same in every locale. */
final class Words {
    private Words() {}

    /** Returns a share to a tenth of a percent, and never as 0% or 100% unless it is. */
    static String percent(double share) {
        long tenths = Math.round(share * 1000);
        if (tenths == 0 && share > 0) {
            return "<0.1%";
        }
        if (tenths == 1000 && share < 1) {
            return ">99.9%";
        }
        return tenths / 10 + (tenths % 10 == 0 ? "%" : "." + tenths % 10 + "%");
    }
}
