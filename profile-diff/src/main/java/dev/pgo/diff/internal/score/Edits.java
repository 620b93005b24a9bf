package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads off an alignment how a method's code changed. */
final class Edits {
    private final MethodShape a;
    private final MethodShape b;
    private final Alignment forward;
    private final Alignment back;
    private final List<Call> renamed = new ArrayList<>();
    private List<Call> added;
    private List<Call> removed;

    Edits(MethodShape a, MethodShape b, Alignment alignment, Pairing pairing) {
        this.a = a;
        this.b = b;
        forward = alignment;
        back = alignment.inverse();
        added = IntStream.range(0, b.calls().size())
                .filter(j -> !isKept(back.call(j), j))
                .mapToObj(b.calls()::get)
                .toList();
        removed = IntStream.range(0, a.calls().size())
                .filter(i -> !isKept(i, forward.call(i)))
                .mapToObj(a.calls()::get)
                .toList();
        cancel(JvmName::unnumbered, JvmName::unnumbered);
        renamed.addAll(cancel(pairing::nameInB, target -> target));
        renamed.addAll(cancel(Edits::withoutSignature, Edits::withoutSignature));
    }

    private boolean isKept(int i, int j) {
        return i != Alignment.NONE
                && j != Alignment.NONE
                && a.calls().get(i).target().equals(b.calls().get(j).target());
    }

    private static String withoutSignature(String target) {
        return MethodName.of(target).withoutSignature();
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
                targets(added),
                targets(removed),
                targets(renamed));
    }

    private static List<String> targets(List<Call> calls) {
        return calls.stream().map(Call::target).distinct().toList();
    }

    /** Takes the calls that agree in a key out of both lists, in code order, and returns those of B. */
    private List<Call> cancel(UnaryOperator<String> keyInA, UnaryOperator<String> keyInB) {
        Map<String, Deque<Integer>> open = new HashMap<>();
        for (int i = 0; i < removed.size(); i++) {
            open.computeIfAbsent(keyInA.apply(removed.get(i).target()), key -> new ArrayDeque<>())
                    .add(i);
        }
        Set<Integer> taken = new HashSet<>();
        List<Call> paired = new ArrayList<>();
        List<Call> left = new ArrayList<>();
        for (Call call : added) {
            Integer partner = open.getOrDefault(keyInB.apply(call.target()), new ArrayDeque<>())
                    .poll();
            (partner == null ? left : paired).add(call);
            taken.add(partner);
        }
        added = left;
        removed = IntStream.range(0, removed.size())
                .filter(i -> !taken.contains(i))
                .mapToObj(removed::get)
                .toList();
        return paired;
    }

    /**
     * Returns B's line of the first edit; 0 if unknown. A block can span lines, so a call that is new to it says more
     * than its start, and so does a new way of ending.
     */
    int firstLine() {
        for (int j = 0; j < b.blocks().size(); j++) {
            Block block = b.blocks().get(j);
            int i = back.block(j);
            if (i != j || a.blocks().get(i).fingerprint() != block.fingerprint()) {
                int index = j;
                boolean newEnd = i == Alignment.NONE
                        ? j >= a.blocks().size() || a.blocks().get(j).exit() != block.exit()
                        : a.blocks().get(i).exit() != block.exit();
                boolean branches = block.exit() == Block.Exit.BRANCH || block.exit() == Block.Exit.SWITCH;
                return Stream.concat(added.stream(), renamed.stream())
                        .filter(call -> call.block() == index)
                        .mapToInt(this::line)
                        .filter(line -> line != 0)
                        .findFirst()
                        .orElse(newEnd && branches ? block.lastLine() : block.line());
            }
        }
        return 0;
    }

    /** Older profiles have the lines of those calls only that have a site. */
    private int line(Call call) {
        return call.line() != 0
                ? call.line()
                : b.sites().stream()
                        .filter(site ->
                                site.block() == call.block() && site.target().equals(call.target()))
                        .mapToInt(Site::line)
                        .findFirst()
                        .orElse(0);
    }
}
