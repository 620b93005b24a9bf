package dev.pgo.diff.internal.align;

import java.util.Arrays;

/** A partial one-to-one map between the indices of two lists, A and B. */
public final class IndexMap {
    public static final int NONE = -1;

    private final int[] toB;
    private final int[] toA;

    public IndexMap(int sizeA, int sizeB) {
        this(new int[sizeA], new int[sizeB]);
        Arrays.fill(toB, NONE);
        Arrays.fill(toA, NONE);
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
        return toB[a];
    }

    public int inA(int b) {
        return toA[b];
    }

    public boolean areFree(int a, int b) {
        return toB[a] == NONE && toA[b] == NONE;
    }

    /** Links two indices unless one is taken, and returns whether it did. */
    public boolean link(int a, int b) {
        if (!areFree(a, b)) {
            return false;
        }
        toB[a] = b;
        toA[b] = a;
        return true;
    }

    /** Frees an index of A and its partner, if it has one. */
    public void unlink(int a) {
        if (toB[a] != NONE) {
            toA[toB[a]] = NONE;
            toB[a] = NONE;
        }
    }

    /** Returns a view from B to A. */
    public IndexMap inverse() {
        return new IndexMap(toA, toB);
    }
}
