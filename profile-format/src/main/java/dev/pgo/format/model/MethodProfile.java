package dev.pgo.format.model;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The record of one method: its shape and its counts. Records order as their shapes do. */
public final class MethodProfile implements Comparable<MethodProfile> {
    private final Counts counts;
    private final @Nullable List<Counts> layers;

    /** Makes a record with a single layer of counts. */
    public MethodProfile(Counts counts) {
        this.counts = counts;
        this.layers = null;
    }

    /** Makes a record from its counts in each phase of the profile, which must all have one shape. */
    public MethodProfile(List<Counts> layers) {
        Counts sum = layers.get(0);
        for (Counts layer : layers.subList(1, layers.size())) {
            if (!layer.shape().equals(sum.shape())) {
                throw new IllegalArgumentException(sum.shape().name() + " has phases of different shapes");
            }
            sum = sum.plus(layer);
        }
        this.counts = sum;
        this.layers = layers.size() == 1 ? null : List.copyOf(layers);
    }

    /** Returns the shape's name. */
    public String name() {
        return counts.shape().name();
    }

    /** Returns the method's code. */
    public MethodShape shape() {
        return counts.shape();
    }

    /** Returns the counts of the whole run, which are the sum of the layers. */
    public Counts counts() {
        return counts;
    }

    /** Returns the counts of each of {@link Header#phases()}, or the single layer of a profile without phases. */
    public List<Counts> layers() {
        return layers == null ? List.of(counts) : layers;
    }

    /** Returns the record whose counts in each phase are a function of this one's. */
    public MethodProfile map(UnaryOperator<Counts> function) {
        return layers == null
                ? new MethodProfile(function.apply(counts))
                : new MethodProfile(layers.stream().map(function).toList());
    }

    /** Returns this record with its counts {@linkplain Counts#scaled scaled}. */
    public MethodProfile scaled(double factor) {
        return factor == 1 ? this : map(layer -> layer.scaled(factor));
    }

    /** Returns the same numbers under another shape, which must have as many values and sites. */
    public MethodProfile withShape(MethodShape other) {
        return map(layer -> layer.withShape(other));
    }

    @Override
    public int compareTo(MethodProfile other) {
        return shape().compareTo(other.shape());
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return this == object || (object instanceof MethodProfile other && layers().equals(other.layers()));
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    @Override
    public String toString() {
        return name() + layers();
    }
}
