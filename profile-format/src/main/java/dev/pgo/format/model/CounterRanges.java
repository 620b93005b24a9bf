package dev.pgo.format.model;

import java.util.Arrays;
import java.util.List;

/** Where the counters lie among a chunk's values, so that totalling a layer need not visit its shapes. */
final class CounterRanges {
    // Starts and ends by turns. Neighbouring ranges are joined.
    private final int[] bounds;

    CounterRanges(List<MethodShape> shapes) {
        int[] found = new int[2 * shapes.size()];
        int size = 0;
        int at = 0;
        for (int i = 0; i < shapes.size(); i++) {
            MethodShape shape = shapes.get(i);
            int start = shape.blocksCounted() && shape.hasEntries() ? at + 1 : at;
            if (size == 0 || found[size - 1] != start) {
                found[size] = start;
                size += 2;
            }
            found[size - 1] = start + shape.counterCount();
            at += shape.valueCount();
        }
        bounds = Arrays.copyOf(found, size);
    }

    /** Adds the halves of the counts apart, which is exact and cannot overflow. */
    double total(long[] values) {
        long high = 0;
        long low = 0;
        for (int range = 0; range < bounds.length; range += 2) {
            for (int i = bounds[range], end = bounds[range + 1]; i < end; i++) {
                long value = values[i];
                high += value >>> 32;
                low += value & 0xffffffffL;
            }
        }
        return (double) high * 0x1p32 + (double) low;
    }
}
