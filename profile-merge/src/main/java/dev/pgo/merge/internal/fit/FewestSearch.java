package dev.pgo.merge.internal.fit;

import dev.pgo.merge.internal.fit.Solver.Mix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the fewest scenarios that come within a point of the best overlap, by branch and bound. Each scenario is kept
 * or left out, the largest share first, and a branch ends once even all that remain fall short.
 */
final class FewestSearch {
    private static final double POINT = 0.01;

    /** Multiplications, about a second's worth. Counting them, and not time, keeps the result the same everywhere. */
    private static final double BUDGET = 1e9;

    /** A larger set keeps the shares that it has in the best mix, since fitting it anew takes long and gains little. */
    private static final int MOST_REFITTED = 40;

    private final Solver solver;
    private final double needed;
    private final double deadline;
    private int size;

    /** The mix of the fewest that were found. */
    Mix fewest;

    /** Whether the search ended within its budget. */
    boolean proven = true;

    FewestSearch(Solver solver, List<Integer> all, Mix best) {
        this.solver = solver;
        needed = best.overlap() - POINT;
        List<Integer> ranked = ranked(all, best);
        double[] first = new double[best.shares().length];
        do {
            first[ranked.get(size)] = best.shares()[ranked.get(size)];
            fewest = solver.mix(first);
        } while (++size < ranked.size() && fewest.overlap() < needed);
        fewest = size > MOST_REFITTED ? fewest : solver.best(ranked.subList(0, size));
        // A scenario that the best mix does not use may still do alone.
        for (int scenario : all) {
            Arrays.setAll(first, other -> other == scenario ? 1 : 0);
            Mix alone = solver.mix(first);
            if (alone.overlap() >= (size == 1 ? fewest.overlap() : needed)) {
                fewest = alone;
                size = 1;
            }
        }
        deadline = solver.work + BUDGET;
        search(List.of(), ranked);
    }

    /** Looks for a smaller set with all of {@code kept} and some of {@code open}, which together are enough. */
    private void search(List<Integer> kept, List<Integer> open) {
        List<Integer> left = open;
        while (size > 2 && kept.size() < size - 1 && !left.isEmpty() && hasBudget()) {
            search(join(kept, left.subList(0, 1)), left.subList(1, left.size()));
            left = left.subList(1, left.size());
            if (kept.size() < size - 1 && !left.isEmpty() && hasBudget()) {
                Mix without = solver.best(join(kept, left));
                if (without.overlap() < needed) {
                    return;
                }
                left = ranked(left, without);
            }
        }
        if (!kept.isEmpty() && kept.size() < size && hasBudget()) {
            Mix mix = solver.best(kept);
            if (mix.overlap() >= needed) {
                fewest = mix;
                size = kept.size();
            }
        }
    }

    private boolean hasBudget() {
        proven &= solver.work < deadline;
        return proven;
    }

    private static List<Integer> ranked(List<Integer> scenarios, Mix mix) {
        List<Integer> ranked = new ArrayList<>(scenarios);
        ranked.sort(Comparator.comparingDouble(scenario -> -mix.shares()[scenario]));
        return ranked;
    }

    private static List<Integer> join(List<Integer> a, List<Integer> b) {
        return Stream.concat(a.stream(), b.stream()).toList();
    }
}
