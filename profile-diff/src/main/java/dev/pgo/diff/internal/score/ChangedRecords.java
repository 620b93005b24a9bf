package dev.pgo.diff.internal.score;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.SiteKind;
import java.util.Set;

/** Counts the methods whose records differ at all. Only equal records are sure to give equal machine code. */
public final class ChangedRecords {

    private ChangedRecords() {}

    /** Returns how many methods have other counts, sites or code, and stops at the most asked for. One that ran on neither side is left out. */
    public static int count(Join join, int most) {
        // LLVM's markers for a hot or warm function stand in the place of its counts.
        Set<String> markedA = join.a().header().facts().table(Facts.MARKERS).keySet();
        Set<String> markedB = join.b().header().facts().table(Facts.MARKERS).keySet();
        int differ = markedA.size()
                + markedB.size()
                - 2 * (int) markedA.stream().filter(markedB::contains).count();
        for (int row = 0; row < join.rows() && differ < most; row++) {
            int a = join.inA(row);
            int b = join.inB(row);
            if (join.isPair(row) ? !areEqual(join, a, b) : a < 0 ? ran(join.b(), b) : ran(join.a(), a)) {
                differ++;
            }
        }
        return differ;
    }

    private static boolean ran(MethodTable table, int method) {
        boolean ran = table.total(method) > 0;
        for (int i = 0; i < table.shape(method).sites().size() && !ran; i++) {
            ran = isCompared(table.shape(method), i) && !table.site(method, i).isEmpty();
        }
        return ran;
    }

    private static boolean areEqual(Join join, int a, int b) {
        MethodShape before = join.a().shape(a);
        MethodShape after = join.b().shape(b);
        if (before.schema() != after.schema()
                || before.counterCount() != after.counterCount()
                || before.sites().size() != after.sites().size()) {
            return !ran(join.a(), a) && !ran(join.b(), b);
        }
        boolean equal = join.a().total(a) == join.b().total(b);
        for (int i = 0; i < after.counterCount() && equal; i++) {
            equal = join.a().counter(a, i) == join.b().counter(b, i);
        }
        for (int i = 0; i < after.sites().size() && equal; i++) {
            equal = before.sites().get(i).key() == after.sites().get(i).key()
                    && (!isCompared(after, i)
                            || join.pairing()
                                    .inB(join.a().site(a, i))
                                    .equals(join.b().site(b, i)));
        }
        return equal;
    }

    private static boolean isCompared(MethodShape shape, int site) {
        return shape.sites().get(site).kind() != SiteKind.OPAQUE;
    }
}
