package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Flows;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.score.MethodOverlay.SitePair;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Two profiles side by side: one row for each pair of methods, and for each method with counters and no partner. */
public final class Join {
    private final MethodTable a;
    private final MethodTable b;
    private final Pairing pairing;
    private final int[] inA;
    private final int[] inB;
    private final Status[] statuses;
    private final Map<Integer, Alignment> alignments = new HashMap<>();
    private final double runsA;
    private @Nullable Moves moves;
    private int rows;
    private int pairs;

    /** Joins two profiles whose amounts are per run. */
    public Join(MethodTable a, MethodTable b) {
        this(a, b, Double.NaN);
    }

    /** Joins two profiles, of which A did so many times the operations of B; NaN if amounts are per run. */
    public Join(MethodTable a, MethodTable b, double operationsRatio) {
        runsA = Double.isNaN(operationsRatio) ? a.runs() : operationsRatio * b.runs();
        this.a = a;
        this.b = b;
        pairing = Pairing.of(a.profile(), b.profile());
        inA = new int[a.size() + b.size()];
        inB = new int[inA.length];
        statuses = new Status[inA.length];
        for (int i = 0, size = a.size(); i < size; i++) {
            addOfA(i);
        }
        for (int j = 0; j < b.size() && pairs < b.size(); j++) {
            if (pairing.inA(j) == Pairing.NONE && b.shape(j).counterCount() > 0) {
                add(Pairing.NONE, j, Status.ONLY_IN_B);
            }
        }
    }

    private void addOfA(int method) {
        int partner = pairing.inB(method);
        pairs += partner == Pairing.NONE ? 0 : 1;
        if (partner != Pairing.NONE || a.shape(method).counterCount() > 0) {
            add(method, partner, pairing.status(method));
        }
    }

    private void add(int methodA, int methodB, Status status) {
        inA[rows] = methodA;
        inB[rows] = methodB;
        statuses[rows++] = status;
    }

    public MethodTable a() {
        return a;
    }

    public MethodTable b() {
        return b;
    }

    /** Returns what to divide A's counts by, to set them against one run of B: its runs, or its operations in such runs. */
    public double runsA() {
        return runsA;
    }

    public synchronized Moves moves() {
        if (moves == null) {
            moves = new Moves(this);
        }
        return moves;
    }

    public Pairing pairing() {
        return pairing;
    }

    public int rows() {
        return rows;
    }

    /** Returns a row's method number in A, or -1. */
    public int inA(int row) {
        return inA[row];
    }

    /** Returns a row's method number in B, or -1. */
    public int inB(int row) {
        return inB[row];
    }

    public Status status(int row) {
        return statuses[row];
    }

    public boolean isPair(int row) {
        return inA[row] >= 0 && inB[row] >= 0;
    }

    public boolean hasEmptySide() {
        return a.total() == 0 || b.total() == 0;
    }

    public double shareA(int row) {
        return a.share(a.total(inA[row]));
    }

    public double shareB(int row) {
        return b.share(b.total(inB[row]));
    }

    /** Returns whether a row has one side only because the other did not measure the method. */
    public boolean isUnmeasured(int row) {
        return inA[row] < 0
                ? a.leftUnmeasured(b.shape(inB[row]).name())
                : inB[row] < 0 && b.leftUnmeasured(a.shape(inA[row]).name());
    }

    /** Returns whether a row has one side only, yet is one of several schemas of a name that both profiles have. */
    public boolean isSpareVariant(int row) {
        return inA[row] < 0 ? hasPairedVariant(b, inB[row], a) : inB[row] < 0 && hasPairedVariant(a, inA[row], b);
    }

    private static boolean hasPairedVariant(MethodTable own, int method, MethodTable other) {
        String name = own.shape(method).name();
        boolean hasVariants = (method > 0 && own.shape(method - 1).name().equals(name))
                || (method + 1 < own.size() && own.shape(method + 1).name().equals(name));
        return hasVariants && other.lists(name);
    }

    /** Returns the alignment of a pair. Those of matched methods are trivial and many, so they are not kept. */
    public synchronized Alignment alignment(int row) {
        Alignment alignment = alignments.get(row);
        if (alignment == null) {
            alignment = Alignment.of(a.shape(inA[row]), b.shape(inB[row]));
            if (statuses[row] != Status.MATCHED) {
                alignments.put(row, alignment);
            }
        }
        return alignment;
    }

    /** Returns the records of a pair, as flow graphs if their code is known. */
    public Flows flows(int row) {
        return Flows.of(a.record(inA[row]).counts(), b.record(inB[row]).counts());
    }

    public MethodOverlay overlay(MethodChange change) {
        Counts before = change.a() == null ? null : change.a().counts().flow();
        Counts after = change.b() == null ? null : change.b().counts().flow();
        if (change.a() != null && change.b() != null) {
            Flows flows = Flows.of(change.a().counts(), change.b().counts());
            before = flows.a();
            after = flows.b();
        }
        Alignment alignment = before == null || after == null ? null : Alignment.of(before.shape(), after.shape());
        List<SitePair> sites = new ArrayList<>();
        for (int j = 0; after != null && j < after.shape().sites().size(); j++) {
            sites.add(new SitePair(after.shape().sites().get(j), null, after.site(j)));
        }
        for (int i = 0; before != null && i < before.shape().sites().size(); i++) {
            Site site = before.shape().sites().get(i);
            Histogram seen = pairing.inB(before.site(i));
            int j = alignment == null ? Alignment.NONE : alignment.site(i);
            if (j == Alignment.NONE) {
                sites.add(new SitePair(site, seen, null));
            } else {
                sites.set(
                        j, new SitePair(sites.get(j).site(), seen, sites.get(j).b()));
            }
        }
        return new MethodOverlay(before, after, alignment, sites);
    }
}
