package dev.pgo.diff.internal.align;

/** A partial one-to-one map between the indices of two lists, A and B. */
public final class IndexMap {
    public static final int NONE = -1;

    // Each holds the partner plus one, so that a new array means no partners.
    private final int[] toB;
    private final int[] toA;

    public IndexMap(int sizeA, int sizeB) {
        this(new int[sizeA], new int[sizeB]);
    }

    private IndexMap(int[] toB, int[] toA) {
        this.toB = toB;
        this.toA = toA;
    }

    /** Links equal indices, if the lists are of one length. */
    void linkByIndex() {
        for (int i = 0; i < toB.length && toA.length == toB.length; i++) {
            link(i, i);
        }
    }

    public int inB(int a) {
        return toB[a] - 1;
    }

    public int inA(int b) {
        return toA[b] - 1;
    }

    public boolean areFree(int a, int b) {
        return toB[a] == 0 && toA[b] == 0;
    }

    /** Links two indices unless one is taken, and returns whether it did. */
    public boolean link(int a, int b) {
        if (!areFree(a, b)) {
            return false;
        }
        toB[a] = b + 1;
        toA[b] = a + 1;
        return true;
    }

    /** Frees an index of A and its partner, if it has one. */
    public void unlink(int a) {
        if (toB[a] != 0) {
            toA[inB(a)] = 0;
            toB[a] = 0;
        }
    }

    /** Returns a view from B to A. */
    public IndexMap inverse() {
        return new IndexMap(toA, toB);
    }
}
