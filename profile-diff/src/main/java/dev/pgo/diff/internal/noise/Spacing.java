package dev.pgo.diff.internal.noise;

import java.util.List;
import java.util.stream.IntStream;

/** Picks from many runs without chance, so that equal inputs give equal results. */
public final class Spacing {
    private Spacing() {}

    /** Returns all the items, or {@code limit} (two or more) evenly spaced ones with the first and last among them. */
    public static <T> List<T> evenly(List<T> items, int limit) {
        if (items.size() <= limit) {
            return items;
        }
        return IntStream.range(0, limit)
                .mapToObj(i -> items.get((int) ((long) i * (items.size() - 1) / (limit - 1))))
                .toList();
    }
}
