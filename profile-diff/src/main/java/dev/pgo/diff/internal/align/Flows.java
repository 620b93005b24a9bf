package dev.pgo.diff.internal.align;

import dev.pgo.format.model.Code;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;

/**
 * The two records of a pair in the most telling terms that both have: as counts of flow graphs where code is known, and
 * otherwise as they are.
 */
public record Flows(Counts a, Counts b) {
    /** Takes two records. If they have one schema, the code of either serves both. */
    public static Flows of(Counts a, Counts b) {
        return haveCode(a.shape(), b.shape())
                ? new Flows(
                        withCode(a, b.shape()).flow(), withCode(b, a.shape()).flow())
                : new Flows(a, b);
    }

    /** Returns whether {@link #of} would give flow graphs in place of rows of counters. */
    public static boolean haveCode(MethodShape a, MethodShape b) {
        return (a.code() != null && b.code() != null)
                || ((a.code() != null || b.code() != null) && Aligner.sameSchema(a, b));
    }

    private static Counts withCode(Counts record, MethodShape other) {
        Code code = other.code();
        return record.shape().code() != null || code == null
                ? record
                : record.withShape(record.shape().withCode(code));
    }
}
