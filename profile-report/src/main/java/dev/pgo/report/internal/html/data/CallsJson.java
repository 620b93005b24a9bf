package dev.pgo.report.internal.html.data;

import static java.util.Comparator.comparingDouble;

import dev.pgo.diff.internal.work.Calls;
import dev.pgo.format.model.Unsigned;
import dev.pgo.report.internal.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The callers and callees of a page's methods.
 *
 * @param renamed B's name for each method that A names otherwise
 */
record CallsJson(List<Calls> sides, Map<String, String> renamed, CountScale scale, boolean sampled) {
    private static final int MOST_ROWS = 200;

    /** The callers or the callees of a method, of which {@code more} had no room. */
    record Neighbours(String title, List<Neighbour> rows, int more) implements Json.Row {}

    /** A caller or callee, as {@link Links} names it. */
    record Neighbour(Object method, List<Double> counts, boolean estimate) implements Json.Row {}

    /** Returns whether samples show that a method ran, although none may have fallen in its own code. */
    boolean isCalledOrCalls(int side, String method) {
        return sampled
                && !(sides.get(side).graph().callers(method).isEmpty()
                        && sides.get(side).graph().callees(method).isEmpty());
    }

    /** Returns the name under which the page has a side's method. */
    String nameOnPage(int side, String name) {
        return side == 0 ? renamed.getOrDefault(name, name) : name;
    }

    /** Returns the callers and the callees, where there are any. */
    List<Neighbours> of(Overlay method, Links links) {
        List<Neighbours> lists = new ArrayList<>();
        add(lists, "Called by", method, links, Calls::callers);
        add(lists, "Calls", method, links, Calls::callees);
        return lists;
    }

    private void add(
            List<Neighbours> lists,
            String title,
            Overlay method,
            Links links,
            BiFunction<Calls, String, List<Calls.Neighbour>> neighbours) {
        Map<String, double[]> counts = new LinkedHashMap<>();
        Set<String> estimates = new HashSet<>();
        for (int side = 0; side < sides.size(); side++) {
            if (method.sides().get(side) == null) {
                continue;
            }
            for (Calls.Neighbour other : neighbours.apply(
                    sides.get(side), method.counts(side).shape().name())) {
                String name = nameOnPage(side, other.name());
                counts.computeIfAbsent(name, key -> new double[sides.size()])[side] += Unsigned.toDouble(other.count());
                if (other.isEstimate()) {
                    estimates.add(name);
                }
            }
        }
        double[] totals = Sides.sum(sides.size(), List.copyOf(counts.values()));
        List<Map.Entry<String, double[]>> kept = counts.entrySet().stream()
                .sorted(comparingDouble(other -> -Sides.largest(Sides.shares(other.getValue(), totals))))
                .limit(MOST_ROWS)
                .toList();
        List<Object> names = links.to(kept.stream().map(Map.Entry::getKey).toList());
        List<Neighbour> rows = new ArrayList<>();
        for (Map.Entry<String, double[]> other : kept) {
            rows.add(new Neighbour(
                    names.get(rows.size()),
                    Sides.list(scale.apply(other.getValue())),
                    estimates.contains(other.getKey())));
        }
        if (!rows.isEmpty()) {
            lists.add(new Neighbours(title, rows, counts.size() - rows.size()));
        }
    }
}
