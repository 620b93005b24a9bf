package dev.pgo.interop.internal.pprof;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Makes up stacks that add up to given call edges and to given samples in each method itself, as pprof has no other
 * way to hold either. Each starts at a leaf and climbs the edges that have weight left.
 *
 * <p>Rounding, recursion or a mix of records can leave an edge over. It becomes a stack of its own, and a negative
 * sample takes back what that gave to the callee.
 */
final class Stacks {
    /** It keeps the output in proportion to the edges. */
    private static final int DEPTH = 256;

    record Call(String caller, int offset) {}

    /** The calls that led to a leaf, innermost first. */
    record Stack(String leaf, List<Call> calls, long weight) {}

    private static final class Edge {
        final Call call;
        long left;

        Edge(Call call, long left) {
            this.call = call;
            this.left = left;
        }
    }

    private final Map<String, Long> self = new TreeMap<>();
    private final Map<String, Deque<Edge>> into = new TreeMap<>();

    void addSelf(String method, long weight) {
        self.merge(method, weight, Long::sum);
    }

    void addCall(Call call, String callee, long weight) {
        into.computeIfAbsent(callee, unused -> new ArrayDeque<>()).add(new Edge(call, weight));
    }

    /** Returns the stacks, and uses up the edges. */
    List<Stack> make() {
        List<Stack> stacks = new ArrayList<>();
        self.forEach((leaf, weight) -> {
            for (long left = weight; left > 0; left -= stacks.get(stacks.size() - 1).weight) {
                stacks.add(climb(leaf, left));
            }
        });
        into.forEach((callee, edges) -> {
            for (Edge edge : edges) {
                if (edge.left > 0) {
                    stacks.add(new Stack(callee, List.of(edge.call), edge.left));
                    stacks.add(new Stack(callee, List.of(), -edge.left));
                }
            }
        });
        return stacks;
    }

    /** No call comes twice in a stack, as readers would count it once. */
    private Stack climb(String leaf, long most) {
        List<Edge> path = new ArrayList<>();
        Set<Call> used = new HashSet<>();
        long weight = most;
        for (Deque<Edge> edges = into.get(leaf); edges != null && path.size() < DEPTH; ) {
            while (!edges.isEmpty() && edges.getFirst().left == 0) {
                edges.removeFirst();
            }
            Edge edge = edges.stream()
                    .limit(DEPTH)
                    .filter(next -> next.left > 0 && !used.contains(next.call))
                    .findFirst()
                    .orElse(null);
            if (edge == null) {
                break;
            }
            used.add(edge.call);
            path.add(edge);
            weight = Math.min(weight, edge.left);
            edges = into.get(edge.call.caller);
        }
        List<Call> calls = new ArrayList<>();
        for (Edge edge : path) {
            edge.left -= weight;
            calls.add(edge.call);
        }
        return new Stack(leaf, calls, weight);
    }
}
