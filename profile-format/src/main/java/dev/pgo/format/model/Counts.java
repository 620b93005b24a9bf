package dev.pgo.format.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The counts of one method, in one phase or in all. Indices are those of its {@link MethodShape}. */
public final class Counts {
    private static final Histogram[] NO_SITES = {};

    private final MethodShape shape;
    // Counts that were read from a file are views into their chunk's arrays.
    private final long[] values;
    private final int base;
    private final Histogram[] sites;
    private final int siteBase;

    Counts(MethodShape shape, long[] values, int base, Histogram[] sites, int siteBase) {
        this.shape = shape;
        this.values = values;
        this.base = base;
        this.sites = sites;
        this.siteBase = siteBase;
    }

    /**
     * Makes counts from a copy of the given numbers.
     *
     * @param values the entries if known, then the blocks if counted, then the edges
     * @param sites one histogram for each site of the shape
     */
    public static Counts of(MethodShape shape, long[] values, List<Histogram> sites) {
        if (values.length != shape.valueCount() || sites.size() != shape.sites().size()) {
            throw new IllegalArgumentException(shape.name() + " has counts that do not fit its shape");
        }
        return new Counts(shape, values.clone(), 0, sites.toArray(NO_SITES), 0);
    }

    /** Returns the counts of a method that never ran. */
    public static Counts zero(MethodShape shape) {
        Histogram[] sites = new Histogram[shape.sites().size()];
        Arrays.fill(sites, Histogram.EMPTY);
        return new Counts(shape, new long[shape.valueCount()], 0, sites, 0);
    }

    /** Returns the shape that these counts belong to. */
    public MethodShape shape() {
        return shape;
    }

    /** Returns how often the method was entered, or 0 where the shape does not know. */
    public long entries() {
        return shape.hasEntries() ? values[base] : 0;
    }

    /** Returns how often a block began. The shape's blocks must be counted. */
    public long block(int index) {
        return values[firstCounter() + Objects.checkIndex(index, shape.blocksCounted() ? shape.counterCount() : 0)];
    }

    /** Returns how often an edge was taken. */
    public long edge(int index) {
        int edges = shape.edges().size();
        return values[base + shape.valueCount() - edges + Objects.checkIndex(index, edges)];
    }

    /** Returns one of the {@link MethodShape#counterCount()} counters that scores are made of. */
    public long counter(int index) {
        return values[firstCounter() + Objects.checkIndex(index, shape.counterCount())];
    }

    /** Returns the sum of the counters, as a double so that it cannot saturate. */
    public double total() {
        double total = 0;
        for (int i = firstCounter(), end = i + shape.counterCount(); i < end; i++) {
            total += Unsigned.toDouble(values[i]);
        }
        return total;
    }

    /** Returns a site's histogram. */
    public Histogram site(int index) {
        return sites[siteBase + Objects.checkIndex(index, shape.sites().size())];
    }

    /** Returns the histogram at the site of one kind and key, which is empty if the shape has no such site. */
    public Histogram at(Site site) {
        int index = Collections.binarySearch(shape.sites(), site);
        return index < 0 ? Histogram.EMPTY : site(index);
    }

    /** Returns the histograms of all sites. */
    public List<Histogram> sites() {
        int size = shape.sites().size();
        return size == 0 ? List.of() : List.of(Arrays.copyOfRange(sites, siteBase, siteBase + size));
    }

    /** Returns a copy of the numbers, laid out as {@link #of} takes them. */
    public long[] values() {
        return Arrays.copyOfRange(values, base, base + shape.valueCount());
    }

    /** Returns these counts with a function applied to every number, those of the histograms included. */
    public Counts map(LongUnaryOperator function) {
        return map(function, (site, histogram) -> histogram.map(function));
    }

    /** Returns these counts with one function applied to the {@link #values()}, and another to each site's histogram. */
    public Counts map(LongUnaryOperator ofValue, BiFunction<Site, Histogram, Histogram> ofSite) {
        long[] mapped = values();
        Arrays.setAll(mapped, i -> ofValue.applyAsLong(mapped[i]));
        Histogram[] histograms = new Histogram[shape.sites().size()];
        Arrays.setAll(histograms, i -> ofSite.apply(shape.sites().get(i), site(i)));
        return new Counts(shape, mapped, 0, histograms, 0);
    }

    /**
     * Returns these counts times a factor, each rounded as by {@link Unsigned#scaled}. Sampled histograms stay as they
     * are, since they tell shares and not amounts. Counts that must not be rounded are scaled by whole multiples.
     */
    public Counts scaled(double factor) {
        if (factor != 1 && WholeMultiples.applyTo(shape)) {
            return WholeMultiples.nearest(this, factor);
        }
        return factor == 1
                ? this
                : map(
                        count -> Unsigned.scaled(count, factor),
                        (site, histogram) -> site.sampled() ? histogram : histogram.scaled(factor));
    }

    /** Returns the same numbers under another shape, which must have as many values and sites. */
    public Counts withShape(MethodShape other) {
        return of(other, values(), sites());
    }

    /** Returns the counts of the shape's {@link MethodShape#graph()}. With {@link Code}, each call works them out anew. */
    public Counts flow() {
        Code code = shape.code();
        return code == null ? this : code.flow(this);
    }

    /** Returns the record of a shape that has these counts as its {@link #flow()}. They must conserve flow. */
    public Counts asRecordOf(MethodShape record) {
        Code code = record.code();
        return code == null ? withShape(record) : code.counters(this, record);
    }

    void copyTo(long[] toValues, int valueAt, Histogram[] toSites, int siteAt) {
        System.arraycopy(values, base, toValues, valueAt, shape.valueCount());
        System.arraycopy(sites, siteBase, toSites, siteAt, shape.sites().size());
    }

    Counts plus(Counts addend) {
        long[] sum = values();
        for (int i = 0; i < sum.length; i++) {
            sum[i] = Unsigned.add(sum[i], addend.values[addend.base + i]);
        }
        Histogram[] histograms = new Histogram[shape.sites().size()];
        for (int i = 0; i < histograms.length; i++) {
            histograms[i] = site(i).plus(addend.site(i));
        }
        return new Counts(shape, sum, 0, histograms, 0);
    }

    private int firstCounter() {
        return shape.blocksCounted() && shape.hasEntries() ? base + 1 : base;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Counts other
                && shape.equals(other.shape)
                && Arrays.equals(values(), other.values())
                && sites().equals(other.sites());
    }

    @Override
    public int hashCode() {
        return 31 * shape.name().hashCode() + Arrays.hashCode(values());
    }

    @Override
    public String toString() {
        return Arrays.toString(values()) + sites();
    }
}
