package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of neighbouring methods with their counts in flat arrays: the bulk view of a profile, for code that adds many
 * of them. Profiles of one build that one reader read share the very same {@link #shapes()} lists, so that adding
 * them is a vector add.
 */
public final class Chunk {
    private final List<MethodShape> shapes;
    private final List<Layer> layers;
    private final CounterRanges counters;

    /** The counts of a chunk in one phase. Immutable. */
    public static final class Layer {
        private final long[] values;
        private final Histogram[] sites;

        /** Takes the arrays over; the caller must not use them again. */
        public Layer(long[] values, Histogram[] sites) {
            this.values = values;
            this.sites = sites;
        }

        /** Returns a copy of the {@link Counts#values()} of each method in turn. */
        public long[] values() {
            return values.clone();
        }

        /** Returns a copy of the histograms of each method in turn. */
        public Histogram[] sites() {
            return sites.clone();
        }

        /** Returns how many {@link #values()} there are. */
        public int valueCount() {
            return values.length;
        }

        /** Returns one of the {@link #values()}. */
        public long value(int index) {
            return values[index];
        }

        /** Returns a view of one method's counts, given where its values and its sites start. */
        public Counts counts(MethodShape shape, int firstValue, int firstSite) {
            return new Counts(shape, values, firstValue, sites, firstSite);
        }

        /** Returns one of the {@link #sites()}. */
        public Histogram site(int index) {
            return sites[index];
        }
    }

    /** Makes a chunk from sorted shapes and layers that fit them. Neither is checked. */
    public Chunk(List<MethodShape> shapes, List<Layer> layers) {
        this(List.copyOf(shapes), layers, new CounterRanges(shapes));
    }

    private Chunk(List<MethodShape> shapes, List<Layer> layers, CounterRanges counters) {
        this.shapes = shapes;
        this.layers = List.copyOf(layers);
        this.counters = counters;
    }

    /** Returns a chunk of the same shapes with other layers, which must fit them. It takes constant time. */
    public Chunk withLayers(List<Layer> others) {
        return new Chunk(shapes, others, counters);
    }

    /**
     * Cuts sorted methods into chunks in the format's one canonical way. A chunk ends where a name's hash says so,
     * which means that a method more or less changes one chunk and leaves the others alone.
     */
    public static List<Chunk> split(List<MethodProfile> methods) {
        List<MethodShape> shapes = new ArrayList<>(methods.size());
        for (MethodProfile method : methods) {
            shapes.add(method.shape());
        }
        List<Chunk> chunks = new ArrayList<>();
        int start = 0;
        for (List<MethodShape> cut : cut(shapes)) {
            chunks.add(of(methods.subList(start, start + cut.size())));
            start += cut.size();
        }
        return List.copyOf(chunks);
    }

    /** Cuts sorted shapes where {@link #split} would cut their methods. */
    public static List<List<MethodShape>> cut(List<MethodShape> shapes) {
        List<List<MethodShape>> cuts = new ArrayList<>();
        ChunkCutter cutter = new ChunkCutter();
        int start = 0;
        for (int i = 0; i < shapes.size(); i++) {
            if (cutter.cutsAfter(shapes.get(i)) || i == shapes.size() - 1) {
                cuts.add(List.copyOf(shapes.subList(start, i + 1)));
                start = i + 1;
            }
        }
        return cuts;
    }

    private static Chunk of(List<MethodProfile> methods) {
        List<MethodShape> shapes = new ArrayList<>(methods.size());
        int values = 0;
        int sites = 0;
        for (MethodProfile method : methods) {
            shapes.add(method.shape());
            values += method.shape().valueCount();
            sites += method.shape().sites().size();
        }
        List<Layer> layers = new ArrayList<>();
        for (int phase = 0; phase < methods.get(0).layers().size(); phase++) {
            Layer layer = new Layer(new long[values], new Histogram[sites]);
            int valueAt = 0;
            int siteAt = 0;
            for (MethodProfile method : methods) {
                method.layers().get(phase).copyTo(layer.values, valueAt, layer.sites, siteAt);
                valueAt += method.shape().valueCount();
                siteAt += method.shape().sites().size();
            }
            layers.add(layer);
        }
        return new Chunk(shapes, layers);
    }

    /** Returns the methods' shapes, sorted. */
    public List<MethodShape> shapes() {
        return shapes;
    }

    /** Returns one layer for each phase, or the single layer of a profile without phases. */
    public List<Layer> layers() {
        return layers;
    }

    double total() {
        double total = 0;
        for (Layer layer : layers) {
            total += counters.total(layer.values);
        }
        return total;
    }

    /** Returns the OR of all counts and of the sites' totals, which bounds them. */
    public long unionOfBits() {
        long union = 0;
        for (Layer layer : layers) {
            for (long value : layer.values) {
                union |= value;
            }
            for (Histogram site : layer.sites) {
                union |= site.isEmpty() ? 0 : site.total();
            }
        }
        return union;
    }

    /** Returns the methods, as views of the layers. */
    public List<MethodProfile> methods() {
        List<MethodProfile> methods = new ArrayList<>(shapes.size());
        Layer first = layers.get(0);
        int valueAt = 0;
        int siteAt = 0;
        for (MethodShape shape : shapes) {
            if (layers.size() == 1) {
                methods.add(new MethodProfile(new Counts(shape, first.values, valueAt, first.sites, siteAt)));
            } else {
                List<Counts> phases = new ArrayList<>(layers.size());
                for (Layer layer : layers) {
                    phases.add(new Counts(shape, layer.values, valueAt, layer.sites, siteAt));
                }
                methods.add(new MethodProfile(phases));
            }
            valueAt += shape.valueCount();
            siteAt += shape.sites().size();
        }
        return methods;
    }
}
