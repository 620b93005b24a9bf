package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.model.Histogram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The calls of one sampled function in both profiles. Go knows a call only by its line within the function, so a line
 * added above it makes it look like a new call, unless it is followed to where it went.
 */
final class SampledCalls {
    final Side a;
    final Side b;

    /** One profile's sites of the function, with B's names for the callees. It has none if it lacks the function. */
    final class Side {
        final List<Histogram> sites = new ArrayList<>();
        private final int[] partners;

        private Side(MethodTable table, int method, UnaryOperator<Histogram> names) {
            for (int i = 0; method >= 0 && i < table.shape(method).sites().size(); i++) {
                sites.add(names.apply(table.site(method, i)));
            }
            partners = new int[sites.size()];
            Arrays.fill(partners, Alignment.NONE);
        }

        /** Returns the other profile's site for a call: the one that it moved to, or else the one on its line; or -1. */
        int counterpart(int site, String callee) {
            int moved = movedTo(site, callee);
            return moved >= 0 ? moved : partners[site];
        }

        /**
         * Returns the site that a call moved to, or -1. It has moved if the other profile lacks the callee on this line,
         * and has it on a line where this profile lacks it. Of several, the first that left is the first that came.
         */
        int movedTo(int site, String callee) {
            Side other = this == a ? b : a;
            List<Integer> came = other.unmatched(this, callee);
            int rank = unmatched(other, callee).indexOf(site);
            return rank < 0 || came.isEmpty() ? Alignment.NONE : came.get(Math.min(rank, came.size() - 1));
        }

        private List<Integer> unmatched(Side other, String callee) {
            List<Integer> found = new ArrayList<>();
            for (int site = 0; site < sites.size(); site++) {
                if (calls(site, callee) && !other.calls(partners[site], callee)) {
                    found.add(site);
                }
            }
            return found;
        }

        private boolean calls(int site, String callee) {
            return site >= 0
                    && sites.get(site).values().stream()
                            .anyMatch(value -> value.name().equals(callee));
        }
    }

    SampledCalls(Join join, int row) {
        a = new Side(join.a(), join.inA(row), join.pairing()::inB);
        b = new Side(join.b(), join.inB(row), UnaryOperator.identity());
        for (int i = 0; join.isPair(row) && i < a.sites.size(); i++) {
            a.partners[i] = join.alignment(row).site(i);
            if (a.partners[i] >= 0) {
                b.partners[a.partners[i]] = i;
            }
        }
    }
}
