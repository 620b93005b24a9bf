package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.name.JvmNames;
import dev.pgo.diff.match.Alignment;

import dev.pgo.diff.result.CodeChange;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.List;

/** Reads off an alignment how a method's code changed. */
final class Edits {
    private final MethodShape a;
    private final MethodShape b;
    private final Alignment forward;
    private final Alignment back;

    Edits(MethodShape a, MethodShape b, Alignment alignment) {
        this.a = a;
        this.b = b;
        forward = alignment;
        back = alignment.inverse();
    }

    CodeChange describe() {
        int blocks = 0;
        for (int i = 0; i < a.blocks().size(); i++) {
            blocks += forward.block(i) == Alignment.NONE ? 0 : 1;
        }
        int edges = 0;
        for (int i = 0; i < a.edges().size(); i++) {
            edges += forward.edge(i) == Alignment.NONE ? 0 : 1;
        }
        if (a.hasPlainBlocks() && b.hasPlainBlocks()) {
            // Nothing is known of bare counters but their number, so only the difference can be stated.
            blocks = Math.min(a.blocks().size(), b.blocks().size());
        }
        List<String> removed = new ArrayList<>();
        for (int i = 0; i < a.calls().size(); i++) {
            if (!isKept(i, forward.call(i))) {
                removed.add(a.calls().get(i).target());
            }
        }
        List<String> added = new ArrayList<>();
        for (int j = 0; j < b.calls().size(); j++) {
            if (!isKept(back.call(j), j)) {
                added.add(b.calls().get(j).target());
            }
        }
        return new CodeChange(
                b.blocks().size() - blocks,
                a.blocks().size() - blocks,
                b.edges().size() - edges,
                a.edges().size() - edges,
                added,
                removed);
    }

    /** A call that now names another method counts as one removed and one added, unless only a number shifted. */
    private boolean isKept(int callA, int callB) {
        if (callA == Alignment.NONE || callB == Alignment.NONE) {
            return false;
        }
        String before = a.calls().get(callA).target();
        String after = b.calls().get(callB).target();
        return before.equals(after) || JvmNames.stem(before).equals(JvmNames.stem(after));
    }

    /** Returns B's line of the first block that is new or edited, or that follows removed code; 0 if unknown. */
    int firstLine() {
        for (int j = 0; j < b.blocks().size(); j++) {
            Block block = b.blocks().get(j);
            int i = back.block(j);
            if (i != j || a.blocks().get(i).fingerprint() != block.fingerprint()) {
                return block.line();
            }
        }
        return 0;
    }
}
