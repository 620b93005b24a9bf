package dev.pgo.diff.internal.align;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.format.model.Block;
import java.util.Arrays;

/**
 * Scores the claim that two blocks are the same one, from their content and from the partners of their neighbours. It
 * looks at a bounded number of neighbours and calls, so a score takes constant time.
 */
final class BlockEvidence {
    /** The score at which a claim is believed. Content alone falls short of it, and so does one neighbour alone. */
    static final int ENOUGH = 45;

    /** The most neighbours of a block that are looked at one by one. */
    static final int FAN = 8;

    private static final int EXACT = 40;
    private static final int SAME_OPERATIONS = 28;
    private static final int SAME_OUTLINE = 24;
    private static final int SAME_CALLS = 22;
    private static final int OTHER_EXIT = -12;
    private static final int OTHER_HANDLER = -30;
    private static final int NEIGHBOUR = 20;
    private static final int NEIGHBOUR_ON_OTHER_SIDE = 12;
    private static final int NEIGHBOUR_ELSEWHERE = -8;
    private static final int NEIGHBOUR_ALIKE = 6;
    private static final int BOTH_LEAVE = 16;
    private static final int ADJACENT = 5;
    private static final int SAME_LINE_STEP = 3;
    private static final int CALLS_COMPARED = 16;

    private final Flow a;
    private final Flow b;
    private final IndexMap map;

    BlockEvidence(Flow a, Flow b, IndexMap map) {
        this.a = a;
        this.b = b;
        this.map = map;
    }

    int score(int i, int j) {
        Block before = a.block(i);
        Block after = b.block(j);
        return content(i, j)
                + (before.exit() == after.exit() ? 0 : OTHER_EXIT)
                + (before.handler() == after.handler() ? 0 : OTHER_HANDLER)
                + successors(i, j)
                + predecessors(i, j)
                + layout(i, j);
    }

    private int content(int i, int j) {
        if (a.keys.exact(i) == b.keys.exact(j)) {
            return EXACT;
        }
        if (a.keys.operations(i) == b.keys.operations(j)) {
            return SAME_OPERATIONS;
        }
        return a.keys.outline(i) == b.keys.outline(j) ? SAME_OUTLINE : sharedCalls(i, j);
    }

    private int sharedCalls(int i, int j) {
        int countA = Math.min(CALLS_COMPARED, a.firstCall(i + 1) - a.firstCall(i));
        int countB = Math.min(CALLS_COMPARED, b.firstCall(j + 1) - b.firstCall(j));
        int used = 0;
        for (int x = 0; x < countA; x++) {
            for (int y = 0; y < countB; y++) {
                if ((used >> y & 1) == 0 && a.callKey(a.firstCall(i) + x) == b.callKey(b.firstCall(j) + y)) {
                    used |= 1 << y;
                    break;
                }
            }
        }
        int shared = Integer.bitCount(used);
        // An edit that splits a block leaves each half with a part of its calls, so containment earns half the score.
        return shared == 0
                ? 0
                : SAME_CALLS * shared / (countA + countB) + SAME_CALLS * shared / (2 * Math.min(countA, countB));
    }

    private int successors(int i, int j) {
        int[] ofA = a.successors(i);
        int[] ofB = b.successors(j);
        if (ofA.length == 0 || ofB.length == 0) {
            return a.block(i).exit() == b.block(j).exit() ? BOTH_LEAVE : 0;
        }
        int score = 0;
        for (int x = 0; x < Math.min(FAN, ofA.length); x++) {
            int partner = ofA[x] == i ? j : map.inB(ofA[x]);
            if (partner == NONE) {
                score += ofA.length == ofB.length && areAlike(ofA[x], ofB[x]) ? NEIGHBOUR_ALIKE : 0;
            } else if (!contains(ofB, partner)) {
                score += NEIGHBOUR_ELSEWHERE;
            } else {
                score += a.isJump(i, ofA[x]) == b.isJump(j, partner) ? NEIGHBOUR : NEIGHBOUR_ON_OTHER_SIDE;
            }
        }
        for (int y = 0; y < Math.min(FAN, ofB.length); y++) {
            int partner = map.inA(ofB[y]);
            score += partner != NONE && !contains(ofA, partner) ? NEIGHBOUR_ELSEWHERE : 0;
        }
        return score;
    }

    /** Many predecessors say little more than one, so the best counts in full and the others a little. */
    private int predecessors(int i, int j) {
        int[] ofA = a.predecessors(i);
        int[] ofB = b.predecessors(j);
        int best = i == 0 && j == 0 ? NEIGHBOUR : 0;
        int agreeing = 0;
        boolean elsewhere = false;
        for (int x = 0; x < Math.min(FAN, ofA.length); x++) {
            int partner = map.inB(ofA[x]);
            if (partner != NONE && contains(ofB, partner)) {
                boolean sameSide = a.isJump(ofA[x], i) == b.isJump(partner, j);
                best = Math.max(best, sameSide ? NEIGHBOUR : NEIGHBOUR_ON_OTHER_SIDE);
                agreeing++;
            } else {
                elsewhere |= partner != NONE;
            }
        }
        for (int y = 0; y < Math.min(FAN, ofB.length); y++) {
            elsewhere |= map.inA(ofB[y]) != NONE;
        }
        if (best > 0) {
            return best + (agreeing > 1 ? ADJACENT : 0);
        }
        if (elsewhere) {
            return NEIGHBOUR_ELSEWHERE;
        }
        if (ofA.length == 0 && ofB.length == 0) {
            return a.block(i).handler() && b.block(j).handler() ? NEIGHBOUR_ALIKE : 0;
        }
        return ofA.length == ofB.length && areAlike(ofA[0], ofB[0]) ? NEIGHBOUR_ALIKE : 0;
    }

    private int layout(int i, int j) {
        int score = 0;
        if (i == 0 || j == 0) {
            score += i == j ? ADJACENT : 0;
        } else if (map.inB(i - 1) == j - 1) {
            score += ADJACENT + (sameLineStep(i - 1, j - 1) ? SAME_LINE_STEP : 0);
        }
        if (i == a.size() - 1 || j == b.size() - 1) {
            score += a.size() - i == b.size() - j ? ADJACENT : 0;
        } else if (map.inB(i + 1) == j + 1) {
            score += ADJACENT + (sameLineStep(i, j) ? SAME_LINE_STEP : 0);
        }
        return score;
    }

    private boolean sameLineStep(int i, int j) {
        return a.block(i + 1).line() - a.block(i).lastLine()
                == b.block(j + 1).line() - b.block(j).lastLine();
    }

    private boolean areAlike(int i, int j) {
        return map.areFree(i, j) && (a.keys.exact(i) == b.keys.exact(j) || a.keys.outline(i) == b.keys.outline(j));
    }

    private static boolean contains(int[] sorted, int block) {
        return Arrays.binarySearch(sorted, block) >= 0;
    }
}
