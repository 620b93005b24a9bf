package dev.pgo.diff.internal.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The median of values that do not all count the same. */
public final class WeightedMedian {
    private WeightedMedian() {}

    /** Returns the least value that has half of the weight or more at or below it. There is at least one item. */
    public static <T> double of(List<T> items, ToDoubleFunction<T> value, ToDoubleFunction<T> weight) {
        List<T> sorted = new ArrayList<>(items);
        sorted.sort(Comparator.comparingDouble(value));
        double left = sorted.stream().mapToDouble(weight).sum() / 2;
        int at = 0;
        while (at < sorted.size() - 1 && left > weight.applyAsDouble(sorted.get(at))) {
            left -= weight.applyAsDouble(sorted.get(at++));
        }
        return value.applyAsDouble(sorted.get(at));
    }
}
