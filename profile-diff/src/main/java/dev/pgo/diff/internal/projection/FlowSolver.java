package dev.pgo.diff.internal.projection;

import dev.pgo.format.model.Edge;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Solves "a block's count is its inflow plus what its predecessors send" for all blocks. Iterating would take as many
 * rounds as the hottest loop has trips, so blocks are eliminated instead, last first. In compiled code that order
 * leaves a block few successors but the heads of its loops.
 */
final class FlowSolver {
    private static final int STEPS_PER_EDGE = 100;
    // Stands in for a loop with no way out. Whatever enters one makes the result too large to be believed.
    private static final double NO_ESCAPE = 1e-30;

    private FlowSolver() {}

    /**
     * Returns each block's count, or nothing if the graph is too tangled to solve in linear time.
     *
     * @param odds for each edge, the chance that its source block is left by it
     */
    static Optional<double[]> solve(List<Edge> edges, double[] odds, double[] inflow) {
        int size = inflow.length;
        List<Map<Integer, Double>> successors = new ArrayList<>();
        List<Map<Integer, Double>> predecessors = new ArrayList<>();
        // The chance of leaving the method from a block. Keeping it avoids 1 - p, which is noise for a hot loop.
        double[] leaves = new double[size];
        for (int i = 0; i < size; i++) {
            successors.add(new TreeMap<>());
            predecessors.add(new TreeMap<>());
            leaves[i] = 1;
        }
        for (int i = 0; i < odds.length; i++) {
            Edge edge = edges.get(i);
            link(successors, predecessors, edge.from(), edge.to(), odds[i]);
            leaves[edge.from()] -= odds[i];
        }
        for (int i = 0; i < size; i++) {
            leaves[i] = leaves[i] < 1e-14 ? 0 : leaves[i];
        }

        double[] flow = inflow.clone();
        double[] escapes = new double[size];
        long steps = STEPS_PER_EDGE * (size + (long) odds.length);
        for (int block = size - 1; block >= 0; block--) {
            Map<Integer, Double> onward = successors.get(block);
            double escape = leaves[block];
            for (double chance : onward.values()) {
                escape += chance;
            }
            escapes[block] = Math.max(escape, NO_ESCAPE);
            steps -= (long) onward.size() * predecessors.get(block).size();
            if (steps < 0) {
                return Optional.empty();
            }
            for (Map.Entry<Integer, Double> to : onward.entrySet()) {
                predecessors.get(to.getKey()).remove(block);
                flow[to.getKey()] += flow[block] * to.getValue() / escapes[block];
            }
            for (Map.Entry<Integer, Double> from : predecessors.get(block).entrySet()) {
                double through = from.getValue() / escapes[block];
                successors.get(from.getKey()).remove(block);
                leaves[from.getKey()] += escape == 0 ? from.getValue() : through * leaves[block];
                onward.forEach((to, chance) -> link(successors, predecessors, from.getKey(), to, through * chance));
            }
        }
        for (int block = 0; block < size; block++) {
            for (Map.Entry<Integer, Double> from : predecessors.get(block).entrySet()) {
                flow[block] += flow[from.getKey()] * from.getValue();
            }
            flow[block] /= escapes[block];
        }
        return Optional.of(flow);
    }

    /** A block's way back to itself is left out: it is whatever does not escape. */
    private static void link(
            List<Map<Integer, Double>> successors,
            List<Map<Integer, Double>> predecessors,
            int from,
            int to,
            double chance) {
        if (from != to && chance > 0) {
            predecessors.get(to).put(from, successors.get(from).merge(to, chance, Double::sum));
        }
    }
}
