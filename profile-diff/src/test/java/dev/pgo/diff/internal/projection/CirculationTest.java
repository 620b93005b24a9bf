package dev.pgo.diff.internal.projection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CirculationTest {
    private static final int NODES = 4;
    private static final int ARCS = 6;
    private static final int LARGEST = 3;

    private record Spec(int from, int to, int target, int weight) {}

    /** Returns the cost of some flows, or the greatest number if they do not conserve flow. */
    private static long cost(List<Spec> specs, long[] flows) {
        long[] surplus = new long[NODES];
        long cost = 0;
        for (int i = 0; i < flows.length; i++) {
            Spec spec = specs.get(i);
            surplus[spec.from] -= flows[i];
            surplus[spec.to] += flows[i];
            cost += spec.weight * Math.abs(flows[i] - spec.target);
        }
        return Arrays.stream(surplus).allMatch(left -> left == 0) ? cost : Long.MAX_VALUE;
    }

    private static long cheapest(List<Spec> specs, long[] flows, int next) {
        if (next == flows.length) {
            return cost(specs, flows);
        }
        long best = Long.MAX_VALUE;
        for (flows[next] = 0; flows[next] <= LARGEST + 1; flows[next]++) {
            best = Math.min(best, cheapest(specs, flows, next + 1));
        }
        return best;
    }

    @Test
    void noFlowThatAnExhaustiveSearchFindsIsNearer() {
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            Circulation network = new Circulation(NODES);
            List<Spec> specs = new ArrayList<>();
            List<Circulation.Arc> arcs = new ArrayList<>();
            for (int i = 0; i < ARCS; i++) {
                int from = random.nextInt(NODES);
                Spec spec = new Spec(
                        from,
                        (from + 1 + random.nextInt(NODES - 1)) % NODES,
                        random.nextInt(LARGEST + 1),
                        1 + random.nextInt(9));
                specs.add(spec);
                arcs.add(network.add(spec.from, spec.to, spec.target, spec.weight, false));
            }
            network.solve();

            long[] flows = arcs.stream().mapToLong(Circulation.Arc::flow).toArray();
            assertThat(Arrays.stream(flows).min().orElseThrow()).isNotNegative();
            assertThat(cost(specs, flows)).isLessThanOrEqualTo(cheapest(specs, new long[ARCS], 0));
        }
    }

    @Test
    void codeThatRanKeepsOneCountAgainstAllOtherEvidence() {
        Circulation network = new Circulation(2);
        Circulation.Arc ran = network.add(0, 1, 50, 1, true);
        network.add(1, 0, 0, 1000, false);
        network.solve();

        assertThat(ran.flow()).isOne();
    }
}
