package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds methods that were extracted or inlined: those that one profile lacks, that an edited method calls there, and
 * whose code that method has in the other profile instead.
 */
public final class Moves {
    private final List<Move> all = new ArrayList<>();
    private final Map<Integer, List<Integer>> partsOfHost = new HashMap<>();
    private final Set<Integer> parts = new HashSet<>();

    Moves(Join join) {
        if (!join.hasEmptySide()) {
            find(join, true);
            find(join, false);
        }
    }

    public List<Move> all() {
        return List.copyOf(all);
    }

    /** Returns the rows of the methods that a row's code moved into or came from. */
    List<Integer> partsOf(int row) {
        return partsOfHost.getOrDefault(row, List.of());
    }

    /** Returns whether a row is a method that was extracted or inlined. */
    public boolean isPart(int row) {
        return parts.contains(row);
    }

    private void find(Join join, boolean extracted) {
        Map<String, MethodShape> alone = new HashMap<>();
        Map<String, Integer> rows = new HashMap<>();
        for (int row = 0; row < join.rows(); row++) {
            boolean ran = (extracted ? join.shareB(row) : join.shareA(row)) > 0;
            if (!join.isPair(row) && ran && !join.isUnmeasured(row) && !join.isSpareVariant(row)) {
                MethodShape shape =
                        (extracted ? join.b().shape(join.inB(row)) : join.a().shape(join.inA(row))).graph();
                if (Aligner.hasFingerprints(shape)) {
                    alone.put(shape.name(), shape);
                    rows.put(shape.name(), row);
                }
            }
        }
        for (int row = 0; row < join.rows() && !alone.isEmpty(); row++) {
            if (join.isPair(row)
                    && join.status(row) != Status.MATCHED
                    && join.shareA(row) > 0
                    && join.shareB(row) > 0) {
                MethodShape a = join.a().shape(join.inA(row)).graph();
                MethodShape b = join.b().shape(join.inB(row)).graph();
                for (String part : extracted ? parts(a, b, alone) : parts(b, a, alone)) {
                    all.add(new Move(b.name(), part, extracted));
                    parts.add(rows.get(part));
                    partsOfHost.computeIfAbsent(row, host -> new ArrayList<>()).add(rows.get(part));
                }
            }
        }
    }

    /** Returns the lone methods that hold what the whole method has and the rest of it lacks, and takes them. */
    private static List<String> parts(MethodShape whole, MethodShape rest, Map<String, MethodShape> alone) {
        Map<Object, Integer> lost = new HashMap<>();
        features(whole).forEach(feature -> lost.merge(feature, 1, Integer::sum));
        features(rest).forEach(feature -> lost.merge(feature, -1, Integer::sum));
        List<String> parts = new ArrayList<>();
        Deque<Call> calls = new ArrayDeque<>(rest.calls());
        while (!calls.isEmpty()) {
            MethodShape part = alone.get(calls.pop().target());
            if (part != null && holds(part, lost, length(whole) - length(rest))) {
                alone.remove(part.name());
                parts.add(part.name());
                calls.addAll(part.calls());
            }
        }
        return parts;
    }

    /** The first and last blocks of moved code are cut anew, so a part that has no others is judged by its length. */
    private static boolean holds(MethodShape part, Map<Object, Integer> lost, int lengthLost) {
        List<Object> inner = new ArrayList<>();
        for (Block block : part.blocks().subList(1, part.blocks().size())) {
            if (block.exit() != Block.Exit.RETURN) {
                inner.add(block.fingerprint());
            }
        }
        part.calls().forEach(call -> inner.add(call.target()));
        long found = inner.stream()
                .filter(feature -> lost.getOrDefault(feature, 0) > 0)
                .count();
        return inner.isEmpty() ? lengthLost > 0 && 3 * lengthLost >= length(part) : 2 * found >= inner.size();
    }

    private static List<Object> features(MethodShape shape) {
        List<Object> features = new ArrayList<>();
        shape.blocks().forEach(block -> features.add(block.fingerprint()));
        shape.calls().forEach(call -> features.add(call.target()));
        return features;
    }

    private static int length(MethodShape shape) {
        return shape.blocks().get(shape.blocks().size() - 1).lastOffset();
    }
}
