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
    private static final int SAME_LENGTH = 12;
    private static final int SAME_CALLS = 22;
    private static final int OTHER_EXIT = -12;
    private static final int OTHER_HANDLER = -30;
    private static final int NEIGHBOUR = 20;
    // A branch is known by where it leads: what comes before it also comes before a test inserted in front of it.
    private static final int TARGET_OF_BRANCH = 26;
    private static final int SOURCE_OF_BRANCH = 14;
    private static final int BY_ANOTHER_WAY = -6;
    private static final int NEIGHBOUR_ELSEWHERE = -8;
    private static final int NEIGHBOUR_ALIKE = 6;
    private static final int BOTH_LEAVE = 16;
    private static final int ONLY_RETURN = 30;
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
        if (a.keys.outline(i) == b.keys.outline(j)) {
            return a.keys.callNames(i) == 0 ? SAME_LENGTH : SAME_OUTLINE;
        }
        return sharedCalls(i, j);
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
            return (a.block(i).exit() == b.block(j).exit() ? BOTH_LEAVE : 0)
                    + (a.isOnlyReturn(i) && b.isOnlyReturn(j) ? ONLY_RETURN : 0);
        }
        int worth = areBranches(i, j) ? TARGET_OF_BRANCH : NEIGHBOUR;
        int score = 0;
        for (int x = 0; x < Math.min(FAN, ofA.length); x++) {
            int partner = ofA[x] == i ? j : map.inB(ofA[x]);
            if (partner == NONE) {
                score += ofA.length == ofB.length && areAlike(ofA[x], ofB[x]) ? NEIGHBOUR_ALIKE : 0;
            } else if (!contains(ofB, partner)) {
                score += NEIGHBOUR_ELSEWHERE;
            } else {
                score += worth + (isSameWay(i, ofA[x], j, partner) ? 0 : BY_ANOTHER_WAY);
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
        int worth = areBranches(i, j) ? SOURCE_OF_BRANCH : NEIGHBOUR;
        int best = i == 0 && j == 0 ? worth : 0;
        int agreeing = 0;
        int pairedA = 0;
        int pairedB = 0;
        for (int x = 0; x < Math.min(FAN, ofA.length); x++) {
            int partner = map.inB(ofA[x]);
            pairedA += partner == NONE ? 0 : 1;
            if (partner != NONE && contains(ofB, partner)) {
                best = Math.max(best, worth + (isSameWay(ofA[x], i, partner, j) ? 0 : BY_ANOTHER_WAY));
                agreeing++;
            }
        }
        for (int y = 0; y < Math.min(FAN, ofB.length); y++) {
            pairedB += map.inA(ofB[y]) == NONE ? 0 : 1;
        }
        if (best > 0) {
            return best + (agreeing > 1 ? ADJACENT : 0);
        }
        if (pairedA + pairedB > 0) {
            // With paired predecessors on one side only, new code may have come between.
            return pairedA > 0 && pairedB > 0 ? NEIGHBOUR_ELSEWHERE : 0;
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

    private boolean areBranches(int i, int j) {
        return a.successors(i).length > 1 && b.successors(j).length > 1;
    }

    /** Returns whether two edges leave their blocks by the same side of a branch, or the same case of equal switches. */
    private boolean isSameWay(int fromA, int toA, int fromB, int toB) {
        if (a.block(fromA).exit() == Block.Exit.SWITCH && a.successors(fromA).length == b.successors(fromB).length) {
            return Arrays.binarySearch(a.successors(fromA), toA) == Arrays.binarySearch(b.successors(fromB), toB);
        }
        return a.isJump(fromA, toA) == b.isJump(fromB, toB);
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
