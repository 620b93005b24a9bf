package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.name.JvmNames;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.result.CodeChange;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        if (Aligner.isBareCounters(a) && Aligner.isBareCounters(b)) {
            // Nothing is known of bare counters but their number, so only the difference can be stated.
            blocks = Math.min(a.blocks().size(), b.blocks().size());
        }
        return new CodeChange(
                b.blocks().size() - blocks,
                a.blocks().size() - blocks,
                b.edges().size() - edges,
                a.edges().size() - edges,
                surplus(b.calls(), a.calls()),
                surplus(a.calls(), b.calls()));
    }

    /** Returns the targets that one list calls more often than another, serial numbers aside. */
    private static List<String> surplus(List<Call> calls, List<Call> others) {
        Map<String, Integer> left = new HashMap<>();
        for (Call call : others) {
            String stem = JvmNames.stem(call.target());
            left.put(stem, left.getOrDefault(stem, 0) + 1);
        }
        List<String> surplus = new ArrayList<>();
        for (Call call : calls) {
            String stem = JvmNames.stem(call.target());
            int count = left.getOrDefault(stem, 0);
            if (count == 0) {
                surplus.add(call.target());
            } else {
                left.put(stem, count - 1);
            }
        }
        return surplus;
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
