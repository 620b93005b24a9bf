package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.interop.internal.mibc.Instructions.Kind;
import dev.pgo.interop.internal.tally.KeyedCounts;

/**
 * What sampling gave for a method: its callees, and the samples in the method itself. Neither has a place in the code,
 * and neither is a counter, so each is a site at an offset that no instruction has.
 */
final class Weights {
    static final String CALLS_TAG = "WeightedCallData";
    static final String SELF_TAG = "ExclusiveWeight";

    static final Site CALLS = Site.at(SiteKind.CALL, -1);

    /** It has no callee: the weight is its {@code other}. */
    static final Site SELF = Site.at(SiteKind.CALL, -2);

    private Weights() {}

    /** Reads the next section if it is one of the two, and returns whether it was. */
    static boolean read(Instructions in, Names names, KeyedCounts counts) {
        if (in.accept(SELF_TAG)) {
            counts.addOther(SELF, weight(in));
            return true;
        }
        if (!in.accept(CALLS_TAG)) {
            return false;
        }
        for (long left = in.take(Kind.INTEGER, "a number of callees"); left > 0; left--) {
            String callee = names.method((int) in.take(Kind.TOKEN, "a callee"), in.place());
            counts.addValue(CALLS, callee, weight(in));
        }
        return true;
    }

    private static long weight(Instructions in) {
        double weight = in.at(Kind.REAL)
                ? Double.longBitsToDouble(in.take(Kind.REAL, "a weight"))
                : (double) in.take(Kind.INTEGER, "a weight");
        return weight > 0 ? Math.max(1, Math.round(weight)) : 0;
    }
}
