package dev.pgo.diff.internal.align;

import static dev.pgo.diff.internal.align.BlockKeys.mix;
import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the arms of a branch or switch that changed places, where they differ only in a constant, field, local or
 * operator. The flow graph is then the same, and so is the schema.
 *
 * <p>The test must have changed as well, and the arms must be the same ones in another order. Anything less is also what
 * an edited constant or a new local variable looks like.
 */
final class SwappedArms {
    private static final int LONGEST_ARM = 256;

    private final Flow a;
    private final Flow b;
    private final IndexMap map;

    /** The blocks from {@code first} up to {@code end}, and a hash of what they do. */
    private record Arm(int first, int end, long content) {}

    private SwappedArms(Flow a, Flow b, IndexMap map) {
        this.a = a;
        this.b = b;
        this.map = map;
    }

    /** Returns whether two shapes of one schema have any. */
    static boolean between(MethodShape a, MethodShape b) {
        for (int i = 0; i < a.blocks().size(); i++) {
            if (testChanged(a.blocks().get(i), b.blocks().get(i))) {
                IndexMap map = new IndexMap(a.blocks().size(), b.blocks().size());
                map.linkByIndex();
                return follow(new Flow(a), new Flow(b), map);
            }
        }
        return false;
    }

    /** Gives the blocks of such arms their true partners, and returns whether there were any. */
    static boolean follow(Flow a, Flow b, IndexMap map) {
        SwappedArms arms = new SwappedArms(a, b, map);
        boolean found = false;
        for (int i = 0; i < a.size(); i++) {
            int j = map.inB(i);
            found |= j != NONE && testChanged(a.block(i), b.block(j)) && arms.relink(i, j);
        }
        return found;
    }

    private static boolean testChanged(Block x, Block y) {
        if (x.exit() == Block.Exit.SWITCH && y.exit() == Block.Exit.SWITCH) {
            // A switch's hash has its keys in the order of their targets.
            return x.variables() != y.variables() && x.variables() != 0 && y.variables() != 0;
        }
        return x.exit() == Block.Exit.BRANCH
                && y.exit() == Block.Exit.BRANCH
                && (x.fingerprint() != y.fingerprint() || x.constants() != y.constants());
    }

    private boolean relink(int i, int j) {
        // Profiles of an older agent lack the hash of variables.
        boolean known = a.block(i).variables() != 0 && b.block(j).variables() != 0;
        List<Arm> ofA = arms(a, i, known);
        List<Arm> ofB = arms(b, j, known);
        Groups<Long> groups = new Groups<>();
        for (int x = 0; x < ofA.size(); x++) {
            groups.addA(ofA.get(x).content, x);
        }
        for (int y = 0; y < ofB.size(); y++) {
            groups.addB(ofB.get(y).content, y);
        }
        IndexMap partners = new IndexMap(ofA.size(), ofB.size());
        groups.linkInOrder(partners);
        boolean reordered = false;
        for (int x = 0; x < ofA.size(); x++) {
            if (partners.inB(x) == NONE) {
                return false;
            }
            reordered |= x > 0 && partners.inB(x) < partners.inB(x - 1);
        }
        for (int x = 0; reordered && x < ofA.size(); x++) {
            Arm from = ofA.get(x);
            Arm to = ofB.get(partners.inB(x));
            for (int k = 0; k < Math.min(from.end - from.first, to.end - to.first); k++) {
                map.unlink(from.first + k);
                map.inverse().unlink(to.first + k);
                map.link(from.first + k, to.first + k);
            }
        }
        return reordered;
    }

    /** An arm ends at the next one, or at a block that something outside it leads to. */
    private static List<Arm> arms(Flow flow, int branch, boolean known) {
        int[] starts = flow.successors(branch);
        List<Arm> arms = new ArrayList<>();
        for (int first : starts) {
            int[] entering = flow.predecessors(first);
            // Where the arms join again is no arm. Earlier tests of one condition may lead to an arm, though.
            if (first <= branch || Arrays.stream(entering).anyMatch(from -> from > branch && from < first)) {
                continue;
            }
            int end = first + 1;
            while (end < Math.min(flow.size(), first + LONGEST_ARM)
                    && Arrays.binarySearch(starts, end) < 0
                    && (flow.predecessors(end).length == 0 || flow.predecessors(end)[0] >= first)) {
                end++;
            }
            // All arms but the last end in a jump over the others, which may be a block of its own.
            Block last = flow.block(end - 1);
            end -= end - 1 > first && last.exit() == Block.Exit.NEXT && last.offset() == last.lastOffset() ? 1 : 0;
            long content = 0;
            for (int k = first; k < end; k++) {
                Block block = flow.block(k);
                // Without variables, a fingerprint helps only where it holds no such jump.
                int operations = known || block.exit() == Block.Exit.NEXT ? 0 : block.fingerprint();
                content = mix(mix(content, flow.keys.callNames(k)), known ? block.variables() : block.constants());
                content = mix(content, operations);
            }
            arms.add(new Arm(first, end, content));
        }
        return arms;
    }
}
