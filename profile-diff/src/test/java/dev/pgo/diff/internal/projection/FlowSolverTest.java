package dev.pgo.diff.internal.projection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.format.model.Edge;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FlowSolverTest {
    /** A random walk gives a flow that is known to be right, through any loops, irreducible ones included. */
    @Property(tries = 100, seed = "5")
    void recoversTheCountsOfAWalkFromItsOdds(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 2 + random.nextInt(30);
        int[][] targets = new int[size][];
        for (int i = 0; i < size; i++) {
            targets[i] = new int[] {Math.min(i + 1, size - 1), random.nextInt(size)};
        }
        long[] visits = new long[size];
        Map<Edge, Long> taken = new TreeMap<>();
        for (int entry = 0; entry < 20; entry++) {
            int block = 0;
            for (visits[0]++; block < size - 1 && random.nextInt(200) != 0; visits[block]++) {
                Edge edge = new Edge(block, targets[block][random.nextInt(2)]);
                taken.merge(edge, 1L, Long::sum);
                block = edge.to();
            }
        }
        double[] odds = taken.entrySet().stream()
                .mapToDouble(edge ->
                        (double) edge.getValue() / (double) visits[edge.getKey().from()])
                .toArray();
        double[] inflow = new double[size];
        inflow[0] = 20;

        double[] flow =
                FlowSolver.solve(List.copyOf(taken.keySet()), odds, inflow).orElseThrow();

        for (int i = 0; i < size; i++) {
            assertThat(flow[i]).isCloseTo((double) visits[i], withinPercentage(1e-6));
        }
    }

    @Test
    void aLoopOfATrillionTripsKeepsItsLength() {
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(0, 2), new Edge(1, 0));
        double[] flow = FlowSolver.solve(edges, new double[] {1 - 1e-12, 1e-12, 1}, new double[] {1, 0, 0})
                .orElseThrow();

        assertThat(flow[0]).isCloseTo(1e12, withinPercentage(1e-9));
        assertThat(flow[2]).isCloseTo(1, withinPercentage(1e-9));
    }

    @Test
    void givesUpOnAGraphThatWouldTakeCubicTime() {
        Random random = new Random(6);
        List<Edge> edges = new ArrayList<>();
        int size = 3000;
        for (int i = 0; i < 3 * size; i++) {
            edges.add(new Edge(i / 3, random.nextInt(size)));
        }
        double[] odds = edges.stream().mapToDouble(edge -> 0.3).toArray();

        assertThat(FlowSolver.solve(edges, odds, new double[size])).isEmpty();
    }
}
