package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * What one site saw.
 *
 * @param values sorted by name, each name once, none with a count of zero. The constructor brings any list into that
 *     form by adding equal names up
 * @param other observations of values that were not kept
 */
public record Histogram(List<Value> values, long other) {
    /** The histogram of a site that never ran. */
    public static final Histogram EMPTY = new Histogram(List.of(), 0);

    /** How the name of a call's target starts if that lies in code which was not instrumented. The words are LLVM's. */
    public static final String UNKNOWN_TARGET = "** External Symbol **";

    /**
     * One bar of a histogram.
     *
     * @param name a type, function or number
     * @param count how often it was seen
     * @param bytes allocated in all, at allocation and native sites; otherwise 0
     */
    public record Value(String name, long count, long bytes) implements Comparable<Value> {
        /** Makes a value without bytes. */
        public Value(String name, long count) {
            this(name, count, 0);
        }

        /** Returns false for a target of which the profile knows only that it is another than the rest. */
        public boolean isNamed() {
            return !name.startsWith(UNKNOWN_TARGET);
        }

        @Override
        public int compareTo(Value other) {
            return name.compareTo(other.name);
        }
    }

    /** Sorts the values, adds equal names up and drops zeros. */
    public Histogram {
        values = List.copyOf(isCanonical(values) ? values : canonical(values));
    }

    /** Returns the number of observations, {@link #other()} included. */
    public long total() {
        long total = other;
        for (Value value : values) {
            total = Unsigned.add(total, value.count);
        }
        return total;
    }

    /** Returns whether the site saw nothing. */
    public boolean isEmpty() {
        return other == 0 && values.isEmpty();
    }

    /** Returns the value-by-value sum. */
    public Histogram plus(Histogram addend) {
        if (addend.isEmpty()) {
            return this;
        }
        if (isEmpty()) {
            return addend;
        }
        List<Value> both = new ArrayList<>(values);
        both.addAll(addend.values);
        return new Histogram(both, Unsigned.add(other, addend.other));
    }

    /** Returns this histogram with a function applied to every count and every number of bytes. */
    public Histogram map(LongUnaryOperator function) {
        if (isEmpty()) {
            return this;
        }
        List<Value> mapped = new ArrayList<>(values.size());
        for (Value value : values) {
            mapped.add(new Value(value.name, function.applyAsLong(value.count), function.applyAsLong(value.bytes)));
        }
        return new Histogram(mapped, function.applyAsLong(other));
    }

    /** Returns this histogram with other names. Values that get the same one are added up. */
    public Histogram renamed(UnaryOperator<String> newName) {
        List<Value> renamed = new ArrayList<>(values.size());
        for (Value value : values) {
            renamed.add(new Value(newName.apply(value.name), value.count, value.bytes));
        }
        return new Histogram(renamed, other);
    }

    /** Returns this histogram with the counts of some values moved to {@link #other()}. */
    public Histogram without(Set<String> names) {
        List<Value> kept = new ArrayList<>();
        long rest = other;
        for (Value value : values) {
            if (names.contains(value.name)) {
                rest = Unsigned.add(rest, value.count);
            } else {
                kept.add(value);
            }
        }
        return new Histogram(kept, rest);
    }

    /** Returns this histogram times a factor, each number rounded as by {@link Unsigned#scaled}. */
    public Histogram scaled(double factor) {
        return factor == 1 ? this : map(count -> Unsigned.scaled(count, factor));
    }

    private static boolean isCanonical(List<Value> values) {
        Value previous = null;
        for (Value value : values) {
            if (value.count == 0 || (previous != null && previous.compareTo(value) >= 0)) {
                return false;
            }
            previous = value;
        }
        return true;
    }

    private static List<Value> canonical(List<Value> values) {
        List<Value> sorted = new ArrayList<>(values);
        sorted.sort(null);
        List<Value> result = new ArrayList<>(sorted.size());
        for (Value value : sorted) {
            int last = result.size() - 1;
            if (last >= 0 && result.get(last).name.equals(value.name)) {
                Value same = result.get(last);
                result.set(
                        last,
                        new Value(
                                value.name,
                                Unsigned.add(same.count, value.count),
                                Unsigned.add(same.bytes, value.bytes)));
            } else if (value.count != 0) {
                result.add(value);
            }
        }
        return result;
    }
}
