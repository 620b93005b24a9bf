package dev.pgo.diff.internal.align;

import static dev.pgo.diff.internal.align.BlockEvidence.ENOUGH;
import static dev.pgo.diff.internal.align.BlockEvidence.FAN;
import static dev.pgo.diff.internal.align.IndexMap.NONE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.PriorityQueue;

/**
 * Aligns blocks that have fingerprints, best evidence first.
 *
 * <p>The first claims come from content that occurs once on each side. Each accepted claim strengthens those between
 * its neighbours, so the alignment spreads along the flow graph into repeated and edited blocks. A block adds a bounded
 * number of claims, which makes the whole O(n log n).
 */
final class BlockAligner {
    private static final int UNIQUE_AND_TELLING = 24;
    private static final int UNIQUE = 8;
    private static final int TELLING_BYTES = 10;
    private static final int LEVELS = 5;
    private static final int ROUNDS = 3;

    /** One aligned neighbour, and a place next to an aligned block. */
    private static final int PLAUSIBLE = 19;

    private final Flow a;
    private final Flow b;
    private final IndexMap map;
    private final BlockEvidence evidence;
    private final PriorityQueue<Claim> claims = new PriorityQueue<>();
    // For a block of A whose content occurs once on each side: the block of B that has it.
    private final int[] twin;

    private final BitSet outA = new BitSet();
    private final BitSet outB = new BitSet();
    private int enough = ENOUGH;

    private record Claim(int score, int i, int j) implements Comparable<Claim> {
        @Override
        public int compareTo(Claim other) {
            if (score != other.score) {
                return Integer.compare(other.score, score);
            }
            return i != other.i ? Integer.compare(i, other.i) : Integer.compare(j, other.j);
        }
    }

    BlockAligner(Flow a, Flow b, IndexMap map) {
        this.a = a;
        this.b = b;
        this.map = map;
        evidence = new BlockEvidence(a, b, map);
        twin = new int[a.size()];
        Arrays.fill(twin, NONE);
    }

    /** Keeps some blocks of each side from getting a partner. */
    void leaveOut(BitSet ofA, BitSet ofB) {
        outA.or(ofA);
        outB.or(ofB);
    }

    /** After {@link #run}, aligns the blocks that only stand in the same place, whatever their content. */
    void fillGaps() {
        enough = PLAUSIBLE;
        claim(0, 0);
        for (int i = 0; i < a.size(); i++) {
            if (map.inB(i) != NONE) {
                claimNeighbours(i, map.inB(i));
            }
        }
        settle();
    }

    void run() {
        // Later rounds find what is unique among the blocks that are left over.
        for (int round = 0; round < ROUNDS; round++) {
            claimTwins(free(a, map, outA), free(b, map.inverse(), outB), true);
            claim(0, 0);
            claim(a.size() - 1, b.size() - 1);
            settle();
            review();
            settle();
        }
    }

    /** An early claim was judged with few neighbours known. Gives a block to a free rival that now fits better. */
    private void review() {
        for (int i = 0; i < a.size(); i++) {
            if (map.inB(i) != NONE) {
                reviewAll(a.predecessors(i), b.predecessors(map.inB(i)));
            }
            if (map.inB(i) != NONE) {
                reviewAll(a.successors(i), b.successors(map.inB(i)));
            }
        }
    }

    private void reviewAll(int[] ofA, int[] ofB) {
        for (int x = 0; x < Math.min(FAN, ofA.length); x++) {
            for (int y = 0; y < Math.min(FAN, ofB.length); y++) {
                int i = ofA[x];
                int j = ofB[y];
                if ((map.inB(i) == NONE) == (map.inA(j) == NONE) || outA.get(i) || outB.get(j)) {
                    continue;
                }
                int heldA = map.inB(i) == NONE ? map.inA(j) : i;
                int heldB = map.inB(heldA);
                map.unlink(heldA);
                if (score(i, j) > Math.max(ENOUGH, score(heldA, heldB))) {
                    map.link(i, j);
                    claimNeighbours(i, j);
                } else {
                    map.link(heldA, heldB);
                }
            }
        }
    }

    private void settle() {
        for (Claim claim = claims.poll(); claim != null; claim = claims.poll()) {
            if (!map.areFree(claim.i, claim.j)) {
                continue;
            }
            if (score(claim.i, claim.j) < claim.score) {
                claim(claim.i, claim.j);
            } else {
                map.link(claim.i, claim.j);
                claimNeighbours(claim.i, claim.j);
            }
        }
    }

    private void claimNeighbours(int i, int j) {
        claimAll(a.successors(i), b.successors(j));
        claimAll(a.predecessors(i), b.predecessors(j));
        if (i > 0 && j > 0) {
            claim(i - 1, j - 1);
        }
        if (i + 1 < a.size() && j + 1 < b.size()) {
            claim(i + 1, j + 1);
        }
    }

    private void claimAll(int[] ofA, int[] ofB) {
        if (ofA.length > FAN || ofB.length > FAN) {
            claimTwins(ofA, ofB, false);
            for (int x = 0; x < ofA.length && ofA.length == ofB.length && enough == PLAUSIBLE; x++) {
                claim(ofA[x], ofB[x]);
            }
            return;
        }
        for (int i : ofA) {
            for (int j : ofB) {
                claim(i, j);
            }
        }
    }

    private void claimTwins(int[] ofA, int[] ofB, boolean wholeMethod) {
        for (int level = LEVELS - 1; level >= 0; level--) {
            Groups<Long> groups = new Groups<>();
            for (int i : ofA) {
                groups.addA(key(a, level, i), i);
            }
            for (int j : ofB) {
                groups.addB(key(b, level, j), j);
            }
            for (Groups.Group group : groups.all()) {
                if (group.isUnique()) {
                    int i = group.a().get(0);
                    int j = group.b().get(0);
                    // Strict levels come last, and overrule lenient ones.
                    twin[i] = wholeMethod && key(a, level, i) != 0 ? j : twin[i];
                    claim(i, j);
                }
            }
        }
    }

    private static long key(Flow flow, int level, int block) {
        return switch (level) {
            case 0 -> flow.keys.exact(block);
            case 1 -> flow.keys.operations(block);
            case 2 -> flow.keys.outline(block);
            case 3 -> flow.keys.callNames(block);
            default -> flow.isOnlyReturn(block) ? 1 : 0;
        };
    }

    private void claim(int i, int j) {
        int score = map.areFree(i, j) && !outA.get(i) && !outB.get(j) ? score(i, j) : 0;
        if (score >= enough) {
            claims.add(new Claim(score, i, j));
        }
    }

    private int score(int i, int j) {
        if (twin[i] != j) {
            return evidence.score(i, j);
        }
        boolean telling = a.keys.callNames(i) != 0 || BlockKeys.length(a.block(i)) >= TELLING_BYTES;
        return evidence.score(i, j) + (telling ? UNIQUE_AND_TELLING : UNIQUE);
    }

    private static int[] free(Flow flow, IndexMap map, BitSet out) {
        int[] free = new int[flow.size()];
        int count = 0;
        for (int block = 0; block < free.length; block++) {
            if (map.inB(block) == NONE && !out.get(block)) {
                free[count++] = block;
            }
        }
        return Arrays.copyOf(free, count);
    }
}
