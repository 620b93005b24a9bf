package dev.pgo.merge.internal.fit;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers the counters of the profile to fit to, and picks the rows among them that the solver sees.
 *
 * <p>A counter adds at most its own share to an overlap. So the hot counters are all rows, while a row drawn from the
 * cold ones stands for others like it. That keeps the solver's time and memory the same for a program of any size.
 */
final class Target {
    private static final int MOST_ROWS = 1 << 14;
    private static final int LEAST_ROWS = 1 << 12;

    /** The solver's time grows with the rows and the square of the scenarios, so many scenarios get fewer rows. */
    private static final int CELLS = 1 << 20;

    final Profile profile;
    final double total;

    /** Of all counters. */
    final double[] counts;

    private final List<MethodShape> shapes;
    private final int[] firstCounters;
    private final int[] rows;
    private final double step;

    Target(Profile profile, int scenarios) {
        this.profile = profile;
        total = profile.total();
        shapes = profile.methods().stream().map(MethodProfile::shape).toList();
        firstCounters = new int[shapes.size() + 1];
        for (int i = 0; i < shapes.size(); i++) {
            firstCounters[i + 1] = firstCounters[i] + shapes.get(i).counterCount();
        }
        counts = new double[firstCounters[shapes.size()]];
        project(profile, counts);
        step = step(
                Arrays.stream(counts).filter(count -> count > 0).sorted().toArray(),
                Math.max(LEAST_ROWS, Math.min(MOST_ROWS, CELLS / scenarios)));
        IntStream.Builder picked = IntStream.builder();
        double passed = step / 2;
        for (int i = 0; i < counts.length; i++) {
            passed += Math.min(counts[i], step);
            if (passed >= step) {
                picked.add(i);
                passed -= step;
            }
        }
        rows = picked.build().toArray();
    }

    int firstCounter(int method) {
        return firstCounters[method];
    }

    /** Fills an array with what another profile has at each of the target's counters. */
    void project(Profile other, double[] into) {
        Arrays.fill(into, 0);
        if (listing(other).equals(listing(profile))) {
            copy(other, into);
            return;
        }
        Pairing pairing = Pairing.of(profile, other);
        List<MethodProfile> methods = other.methods();
        for (int method = 0; method < shapes.size(); method++) {
            if (pairing.inB(method) == Pairing.NONE) {
                continue;
            }
            Counts theirs = methods.get(pairing.inB(method)).counts();
            Alignment alignment =
                    pairing.status(method) == Status.MATCHED ? null : Alignment.of(shapes.get(method), theirs.shape());
            for (int i = 0, at = firstCounters[method]; at < firstCounters[method + 1]; i++, at++) {
                int counter = alignment == null ? i : alignment.counter(i);
                into[at] = counter == Alignment.NONE ? 0 : Unsigned.toDouble(theirs.counter(counter));
            }
        }
    }

    /** A profile of the target's own build has its counters in the same order, so nothing needs pairing. */
    private static void copy(Profile other, double[] into) {
        int start = 0;
        for (Chunk chunk : other.chunks()) {
            int at = start;
            for (Chunk.Layer layer : chunk.layers()) {
                at = start;
                int end = 0;
                for (MethodShape shape : chunk.shapes()) {
                    // Blocks are followed by edges, and otherwise every value is a counter.
                    end += shape.valueCount();
                    int last = end - (shape.blocksCounted() ? shape.edges().size() : 0);
                    for (int value = last - shape.counterCount(); value < last; value++) {
                        into[at++] += Unsigned.toDouble(layer.value(value));
                    }
                }
            }
            start = at;
        }
    }

    private static List<List<MethodShape>> listing(Profile profile) {
        return profile.chunks().stream().map(Chunk::shapes).toList();
    }

    int rowCount() {
        return rows.length;
    }

    /** Adds projected counts to rows, each times the number of counters that its row stands for. */
    double[] addRows(double[] projected, double[] sums) {
        for (int i = 0; i < rows.length; i++) {
            sums[i] += projected[rows[i]] * Math.max(1, step / counts[rows[i]]);
        }
        return sums;
    }

    /** Returns the least count that is sure to be a row. Smaller ones give one row for each such amount. */
    private static double step(double[] rising, int rows) {
        double cold = 0;
        for (int i = 0; i < rising.length; i++) {
            if (cold / rising[i] + (rising.length - i) <= rows) {
                return rising[i];
            }
            cold += rising[i];
        }
        return Math.max(1, cold / rows);
    }
}
