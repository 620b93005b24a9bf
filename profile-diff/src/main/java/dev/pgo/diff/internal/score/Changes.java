package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.Flows;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Each row's cause and aligned distance, and the lists of changes, whose records are made when they are read. */
public final class Changes {
    /** Ranks methods of equal aligned distance by their distance. */
    private static final double TIE_BREAK = 1e-9;

    private final Join join;
    private final double[] distances;
    private final double[] alignedDistances;
    private final @Nullable MethodChange[] made;
    private final Ranking ranking;
    private final double overlap;
    private @Nullable Tallies byCause;
    private double recovered;
    private double alignedDistance;

    public Changes(Join join, Scores scores) {
        this.join = join;
        overlap = scores.overlap();
        distances = scores.distances();
        alignedDistances = distances.clone();
        made = new MethodChange[distances.length];
        ranking = new Ranking(distances);
        if (scores.tally(Status.SKEWED).methods() + scores.tally(Status.RENAMED).methods() > 0) {
            for (int row = 0; row < distances.length; row++) {
                align(row);
            }
        }
    }

    private void align(int row) {
        if (join.status(row) != Status.MATCHED && join.shareA(row) > 0 && join.shareB(row) > 0) {
            scoreAligned(row);
        }
        alignedDistance += alignedDistances[row];
    }

    private Cause cause(int row) {
        return distances[row] == 0 ? Cause.UNCHANGED : Causes.of(join, row);
    }

    private void scoreAligned(int row) {
        Alignment alignment = join.alignment(row);
        MethodTable a = join.a();
        MethodTable b = join.b();
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        double unalignedA = a.total(methodA);
        double unalignedB = b.total(methodB);
        double gap = 0;
        for (int i = 0; i < a.shape(methodA).counterCount(); i++) {
            int j = alignment.counter(i);
            if (j != Alignment.NONE) {
                double countA = a.counter(methodA, i);
                double countB = b.counter(methodB, j);
                unalignedA -= countA;
                unalignedB -= countB;
                gap += Math.abs(a.share(countA) - b.share(countB));
                recovered += Math.min(a.share(countA), b.share(countB));
            }
        }
        alignedDistances[row] = Math.max(0, gap + a.share(unalignedA) + b.share(unalignedB)) / 2;
    }

    public double alignedOverlap() {
        return recovered == 0 ? overlap : Math.max(overlap, Scores.overlap(overlap + recovered, alignedDistance));
    }

    public synchronized Tally tally(Cause cause) {
        if (byCause == null) {
            byCause = new Tallies(join, Cause.values().length);
            for (int row = 0; row < distances.length; row++) {
                byCause.add(cause(row), row, distances[row]);
            }
        }
        return byCause.of(cause);
    }

    public List<MethodChange> largestFirst() {
        return new View<>(ranking.size(), rank -> change(ranking.get(rank)));
    }

    public List<MethodChange> all() {
        return new View<>(join.rows(), this::change);
    }

    public List<Finding> findings() {
        double[] keys = new double[distances.length];
        for (int row = 0; row < keys.length; row++) {
            boolean isPart = join.status(row) != Status.MATCHED && join.moves().isPart(row);
            keys[row] = isPart ? 0 : withParts(row) + TIE_BREAK * distances[row];
        }
        Ranking order = new Ranking(keys);
        return new View<>(order.size(), rank -> finding(order.get(rank)));
    }

    private Finding finding(int row) {
        MethodChange change = change(row);
        double entriesA = change.a() == null
                ? 0
                : Unsigned.toDouble(change.a().counts().flow().entries());
        double entriesB = change.b() == null
                ? 0
                : Unsigned.toDouble(change.b().counts().flow().entries());
        return new Finding(
                change,
                join.moves().partsOf(row).stream().map(this::change).toList(),
                withParts(row),
                entriesA == 0 || entriesB == 0
                        ? Double.NaN
                        : (entriesB / join.b().runs()) / (entriesA / join.runsA()));
    }

    private double withParts(int row) {
        if (join.status(row) == Status.MATCHED || join.moves().partsOf(row).isEmpty()) {
            return alignedDistances[row];
        }
        double change = join.shareB(row) - join.shareA(row);
        for (int part : join.moves().partsOf(row)) {
            change += join.shareB(part) - join.shareA(part);
        }
        return Math.abs(change) / 2;
    }

    private synchronized MethodChange change(int row) {
        MethodChange change = made[row];
        if (change == null) {
            change = make(row);
            made[row] = change;
        }
        return change;
    }

    private MethodChange make(int row) {
        MethodProfile a = join.inA(row) < 0 ? null : join.a().record(join.inA(row));
        MethodProfile b = join.inB(row) < 0 ? null : join.b().record(join.inB(row));
        MethodShape shape = Objects.requireNonNull(b != null ? b : a).shape();
        Cause cause = cause(row);
        CodeChange edit = null;
        int line = 0;
        if (a != null && b != null && !Aligner.sameSchema(a.shape(), shape)) {
            Edits edits = Flows.haveCode(a.shape(), shape)
                    ? new Edits(
                            a.shape().graph(),
                            shape.graph(),
                            join.alignment(row).ofGraphs(),
                            join.pairing())
                    : new Edits(a.shape(), shape, join.alignment(row), join.pairing());
            edit = edits.describe();
            line = edits.firstLine();
        } else if (a != null && b != null && cause == Cause.CHANGED_INSIDE) {
            Flows flows = join.flows(row);
            line = Aligner.sameSchema(flows.a().shape(), flows.b().shape())
                    ? Lines.ofLargestShift(flows.a(), flows.b())
                    : 0;
        }
        return new MethodChange(
                shape.name(),
                join.status(row),
                cause,
                distances[row],
                alignedDistances[row],
                join.shareA(row),
                join.shareB(row),
                shape.source(),
                line != 0 ? line : shape.line(),
                edit,
                a,
                b);
    }

    private static final class View<T> extends AbstractList<T> implements RandomAccess {
        private final int size;
        private final IntFunction<T> element;

        View(int size, IntFunction<T> element) {
            this.size = size;
            this.element = element;
        }

        @Override
        public T get(int index) {
            return element.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}
