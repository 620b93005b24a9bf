package dev.pgo.merge.internal.hold;

import static java.util.stream.Collectors.toCollection;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps calls and entries consistent. Where the calls between a taken method and a held one have changed by enough to
 * show in the callee's entries, the held one is taken too.
 */
final class Neighbours {
    /** The calls from one method to another. */
    private static final class Link {
        private double published;
        private double fresh;
    }

    private final Map<String, Pair> byName = new HashMap<>();
    private final Map<String, Map<String, Link>> callees = new HashMap<>();
    private final Map<String, Map<String, Link>> callers = new HashMap<>();
    private final Map<String, Double> inflow = new HashMap<>();
    private final Moves moves;

    private Neighbours(Moves moves) {
        this.moves = moves;
    }

    static void drawAlong(List<Pair> pairs, Profile published, Profile fresh, Moves moves, double scale) {
        Deque<Pair> taken = pairs.stream().filter(pair -> !pair.isHeld()).collect(toCollection(ArrayDeque::new));
        if (taken.isEmpty()) {
            return;
        }
        Neighbours graph = new Neighbours(moves);
        Map<String, String> newNames = new HashMap<>();
        for (Pair pair : pairs) {
            graph.byName.putIfAbsent(pair.shape().name(), pair);
            if (!pair.other.isEmpty()) {
                newNames.put(pair.other, pair.shape().name());
            }
        }
        for (CallEdge edge : CallGraph.of(published).edges()) {
            String caller = edge.caller().name();
            String callee = newNames.getOrDefault(edge.callee(), edge.callee());
            graph.link(newNames.getOrDefault(caller, caller), callee).published += Unsigned.toDouble(edge.count());
            graph.inflow.merge(callee, Unsigned.toDouble(edge.count()), Double::sum);
        }
        for (CallEdge edge : CallGraph.of(fresh).edges()) {
            graph.link(edge.caller().name(), edge.callee()).fresh += scale * Unsigned.toDouble(edge.count());
        }
        while (!taken.isEmpty()) {
            graph.spread(taken.remove(), taken);
        }
    }

    private Link link(String caller, String callee) {
        Link link =
                callees.computeIfAbsent(caller, name -> new TreeMap<>()).computeIfAbsent(callee, name -> new Link());
        callers.computeIfAbsent(callee, name -> new TreeMap<>()).put(caller, link);
        return link;
    }

    private void spread(Pair from, Deque<Pair> taken) {
        String name = from.shape().name();
        callees.getOrDefault(name, Map.of()).forEach((callee, link) -> check(from, callee, true, link, taken));
        callers.getOrDefault(name, Map.of()).forEach((caller, link) -> check(from, caller, false, link, taken));
    }

    private void check(Pair from, String name, boolean isCallee, Link link, Deque<Pair> taken) {
        Pair neighbour = byName.get(name);
        if (neighbour == null || !neighbour.isOpen()) {
            return;
        }
        Pair callee = isCallee ? neighbour : from;
        double entries = Math.max(
                Unsigned.toDouble(callee.before().entries()),
                inflow.getOrDefault(callee.shape().name(), 0.0));
        if (moves.differ(callee, entries, Math.max(0, entries - link.published + link.fresh))) {
            neighbour.drawAlong(from);
            taken.add(neighbour);
        }
    }
}
