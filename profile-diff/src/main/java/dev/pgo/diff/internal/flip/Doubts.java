package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.result.SamplingGap;
import dev.pgo.format.model.MethodShape;
import java.util.Set;
import org.apache.commons.math3.distribution.BinomialDistribution;

/** What a comparison cannot know: whether other counts give other code, and which of them are mere chance. */
public final class Doubts {
    private static final String MARKERS = "llvm.markers";
    private static final double Z_ONE_SIDED = 1.644854;

    private Doubts() {}

    /** Returns how many methods have other counts, sites or code. One that ran on neither side is left out. */
    public static int recordsThatDiffer(Join join) {
        // LLVM's markers for a hot or warm function stand in the place of its counts.
        Set<String> markedA = join.a().header().facts().table(MARKERS).keySet();
        Set<String> markedB = join.b().header().facts().table(MARKERS).keySet();
        int differ = markedA.size()
                + markedB.size()
                - 2 * (int) markedA.stream().filter(markedB::contains).count();
        for (int row = 0; row < join.rows(); row++) {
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
            ran = !table.site(method, i).isEmpty();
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
        boolean equal = true;
        for (int i = 0; i < after.counterCount() && equal; i++) {
            equal = join.a().counter(a, i) == join.b().counter(b, i);
        }
        for (int i = 0; i < after.sites().size() && equal; i++) {
            equal = before.sites().get(i).key() == after.sites().get(i).key()
                    && join.pairing().inB(join.a().site(a, i)).equals(join.b().site(b, i));
        }
        return equal;
    }

    /**
     * Deals each method's samples out again at random, in proportion to the sizes of two sampled profiles with counts.
     * De Moivre's formula gives the mean deviation of such a deal exactly.
     */
    public static SamplingGap samplingGap(Join join) {
        double perCountA = Chance.perCount(join.a());
        double perCountB = Chance.perCount(join.b());
        double sizeA = join.a().total() * perCountA;
        double sizeB = join.b().total() * perCountB;
        double p = sizeA / (sizeA + sizeB);
        double mean = 0;
        double variance = 0;
        for (int row = 0; row < join.rows(); row++) {
            double both = join.a().total(join.inA(row)) * perCountA + join.b().total(join.inB(row)) * perCountB;
            int samples = (int) Math.ceil(Math.min(1e9, both) - 0.5);
            int above = (int) (samples * p) + 1;
            double deviation = 2.0 * above * (1 - p) * new BinomialDistribution(null, samples, p).probability(above);
            mean += deviation;
            variance += Math.max(0, samples * p * (1 - p) - deviation * deviation);
        }
        double unit = (1 / sizeA + 1 / sizeB) / 2;
        return new SamplingGap(
                Math.min(1, unit * mean), Math.min(1, unit * (mean + Z_ONE_SIDED * Math.sqrt(variance))));
    }
}
