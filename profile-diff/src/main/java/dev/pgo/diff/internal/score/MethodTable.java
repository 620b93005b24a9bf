package dev.pgo.diff.internal.score;

import dev.pgo.diff.score.Side;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Unsigned;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** One profile's counts by method number, read in place from its chunks, with no object made for each method. */
public final class MethodTable {
    private final Profile profile;
    private final List<Chunk> chunks;
    private final Chunk.Layer[] layers;
    private final int[] firstMethod;
    private final MethodShape[] shapes;
    private final int[] chunkOf;
    private final int[] counterAt;
    private final int[] siteAt;
    private final double[] totals;
    private final Set<String> unmeasured = new HashSet<>();
    private final Map<Integer, List<MethodProfile>> records = new HashMap<>();
    private double total;
    private int withoutCounts;
    private boolean hasSites;

    public MethodTable(Profile profile) {
        this.profile = profile;
        chunks = profile.chunks();
        layers = new Chunk.Layer[chunks.size()];
        firstMethod = new int[chunks.size()];
        int size = 0;
        for (int chunk = 0; chunk < layers.length; chunk++) {
            firstMethod[chunk] = size;
            size += chunks.get(chunk).shapes().size();
        }
        shapes = new MethodShape[size];
        chunkOf = new int[size];
        counterAt = new int[size];
        siteAt = new int[size];
        totals = new double[size];
        for (int chunk = 0; chunk < layers.length; chunk++) {
            index(chunk);
        }
        for (Skipped skipped : profile.skipped()) {
            unmeasured.add(skipped.name());
        }
    }

    private void index(int chunk) {
        layers[chunk] = sum(chunks.get(chunk).layers());
        int method = firstMethod[chunk];
        int value = 0;
        int site = 0;
        for (MethodShape shape : chunks.get(chunk).shapes()) {
            int start = shape.blocksCounted() && shape.hasEntries() ? value + 1 : value;
            int counters = shape.counterCount();
            shapes[method] = shape;
            chunkOf[method] = chunk;
            counterAt[method] = start;
            siteAt[method] = site;
            totals[method] = sum(layers[chunk], start, start + counters);
            total += totals[method++];
            if (counters == 0) {
                withoutCounts++;
                unmeasured.add(shape.name());
            }
            value += shape.valueCount();
            site += shape.sites().size();
        }
        hasSites |= site > 0;
    }

    private static double sum(Chunk.Layer layer, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Unsigned.toDouble(layer.value(i));
        }
        return sum;
    }

    private static Chunk.Layer sum(List<Chunk.Layer> phases) {
        if (phases.size() == 1) {
            return phases.get(0);
        }
        long[] values = phases.get(0).values();
        Histogram[] sites = phases.get(0).sites();
        for (Chunk.Layer phase : phases.subList(1, phases.size())) {
            for (int i = 0; i < values.length; i++) {
                values[i] = Unsigned.add(values[i], phase.value(i));
            }
            for (int i = 0; i < sites.length; i++) {
                sites[i] = sites[i].plus(phase.site(i));
            }
        }
        return new Chunk.Layer(values, sites);
    }

    public Profile profile() {
        return profile;
    }

    public Header header() {
        return profile.header();
    }

    /** Returns how many runs' worth the counts are, which is above zero. */
    public double runs() {
        return header().runs() == 0 ? 1 : header().runsWorth();
    }

    public int size() {
        return shapes.length;
    }

    public MethodShape shape(int method) {
        return shapes[method];
    }

    public double total() {
        return total;
    }

    /** Returns the sum of a method's counters; 0 for no method. */
    public double total(int method) {
        return method < 0 ? 0 : totals[method];
    }

    /** Returns a count as a share of the profile; 0 if that is empty. */
    public double share(double count) {
        return count == 0 || total == 0 ? 0 : count / total;
    }

    /** Returns the layer that holds a method's counters, from {@link #firstCounter} on. */
    public Chunk.Layer layer(int method) {
        return layers[chunkOf[method]];
    }

    public int firstCounter(int method) {
        return counterAt[method];
    }

    public double counter(int method, int index) {
        return Unsigned.toDouble(layer(method).value(counterAt[method] + index));
    }

    /** Returns a method's counts in all phases. */
    public Counts counts(int method) {
        MethodShape shape = shapes[method];
        int entries = shape.blocksCounted() && shape.hasEntries() ? 1 : 0;
        return layer(method).counts(shape, counterAt[method] - entries, siteAt[method]);
    }

    /** Gives an action those of a method's counters that reach a size. */
    public void forEachCounter(int method, double least, DoubleConsumer action) {
        Chunk.Layer values = layer(method);
        int end = totals[method] < least ? 0 : counterAt[method] + shapes[method].counterCount();
        for (int i = counterAt[method]; i < end; i++) {
            double count = Unsigned.toDouble(values.value(i));
            if (count >= least) {
                action.accept(count);
            }
        }
    }

    /** Returns the number of the record of a name and schema, as {@link Arrays#binarySearch} does. */
    public int search(MethodShape shape) {
        return Arrays.binarySearch(shapes, shape);
    }

    /** Returns whether another profile has the very same shapes, as those of one build and one reader have. */
    @SuppressWarnings("ReferenceEquality")
    public boolean sharesShapesWith(Profile other) {
        List<Chunk> others = other.chunks();
        return chunks.size() == others.size()
                && IntStream.range(0, chunks.size())
                        .allMatch(i -> chunks.get(i).shapes() == others.get(i).shapes());
    }

    public double largestCounter(int method) {
        double largest = 0;
        for (int i = 0; i < shapes[method].counterCount(); i++) {
            largest = Math.max(largest, counter(method, i));
        }
        return largest;
    }

    /** Returns the entries of a method whose shape has them. */
    public double entries(int method) {
        return counter(method, shapes[method].blocksCounted() ? -1 : 0);
    }

    public double edge(int method, int index) {
        MethodShape shape = shapes[method];
        return counter(method, index + (shape.blocksCounted() ? shape.blocks().size() : shape.hasEntries() ? 1 : 0));
    }

    boolean hasSites() {
        return hasSites;
    }

    public Histogram site(int method, int index) {
        return layer(method).site(siteAt[method] + index);
    }

    /** Returns whether the profile skipped a method or its class, or lists it without counts. */
    public boolean leftUnmeasured(String name) {
        return !unmeasured.isEmpty()
                && (unmeasured.contains(name)
                        || unmeasured.contains(JvmName.assume(name).owner()));
    }

    boolean lists(String name) {
        return find(name) >= 0;
    }

    /** Returns the number of the first method of a name, or -1. */
    public int find(String name) {
        int found = search(MethodShape.ofCounters(name, 0, 0, List.of()));
        int next = found >= 0 ? found : ~found;
        return next < shapes.length && shapes[next].name().equals(name) ? next : -1;
    }

    synchronized MethodProfile record(int method) {
        int chunk = chunkOf[method];
        List<MethodProfile> methods = records.get(chunk);
        if (methods == null) {
            methods = chunks.get(chunk).methods();
            records.put(chunk, methods);
        }
        return methods.get(method - firstMethod[chunk]);
    }

    public Side describe(String name) {
        return new Side(name, profile, total, size(), withoutCounts);
    }
}
