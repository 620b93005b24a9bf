package dev.pgo.interop.internal.tally;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Adds up the counts of one method in a format that keys them by code offset and has no flow graph. The schema is a
 * hash of the counters' keys.
 */
public final class KeyedCounts {
    // The schema is stored in files, so these numbers and the order of mixing are fixed.
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final SortedMap<Integer, Long> blocks = new TreeMap<>();
    // The ends of these edges are offsets, not yet indices.
    private final SortedMap<Edge, Long> edges = new TreeMap<>();
    private final SortedMap<Site, Bars> sites = new TreeMap<>();
    private boolean hasEntries;
    private long entries;

    private static final class Bars {
        final Map<String, Long> values = new TreeMap<>();
        long named;
        long other;
    }

    public void addEntries(long count) {
        hasEntries = true;
        entries = Unsigned.add(entries, count);
    }

    public void addBlock(int offset, long count) {
        blocks.merge(offset, count, Unsigned::add);
    }

    public void addEdge(int from, int to, long count) {
        edges.merge(new Edge(from, to), count, Unsigned::add);
    }

    public void addValue(Site site, String value, long count) {
        Bars bars = bars(site);
        bars.values.merge(value, count, Unsigned::add);
        bars.named = Unsigned.add(bars.named, count);
    }

    /** Adds observations of values that have no name. A count of 0 just makes the site. */
    public void addOther(Site site, long count) {
        Bars bars = bars(site);
        bars.other = Unsigned.add(bars.other, count);
    }

    /** Sets a site's unnamed observations to whatever its named ones leave of a total. */
    public void fillWithOther(Site site, long total) {
        Bars bars = bars(site);
        bars.other = Math.max(0, total - bars.named);
    }

    /**
     * Returns the record.
     *
     * @param exit how a block with so many edges out of it ends
     */
    public MethodProfile build(String name, IntFunction<Block.Exit> exit) {
        int[] offsets = IntStream.concat(
                        blocks.keySet().stream().mapToInt(Integer::intValue),
                        edges.keySet().stream().flatMapToInt(edge -> IntStream.of(edge.from(), edge.to())))
                .sorted()
                .distinct()
                .toArray();
        int[] ways = new int[offsets.length];
        List<Edge> indexed = new ArrayList<>();
        for (Edge edge : edges.keySet()) {
            int from = Arrays.binarySearch(offsets, edge.from());
            ways[from]++;
            indexed.add(new Edge(from, Arrays.binarySearch(offsets, edge.to())));
        }
        List<Block> shapes = new ArrayList<>();
        for (int i = 0; i < offsets.length; i++) {
            shapes.add(Block.of(offsets[i], offsets[i], 0, 0, exit.apply(ways[i]), 0));
        }
        MethodShape shape = new MethodShape(
                name,
                schema(),
                "",
                hasEntries,
                !blocks.isEmpty(),
                shapes,
                indexed,
                List.of(),
                List.copyOf(sites.keySet()));
        return new MethodProfile(Counts.of(shape, values(shape), histograms()));
    }

    private Bars bars(Site site) {
        return sites.computeIfAbsent(site, unused -> new Bars());
    }

    private long[] values(MethodShape shape) {
        long[] values = new long[shape.valueCount()];
        int at = 0;
        if (hasEntries) {
            values[at++] = entries;
        }
        if (shape.blocksCounted()) {
            for (Block block : shape.blocks()) {
                values[at++] = blocks.getOrDefault(block.offset(), 0L);
            }
        }
        for (long count : edges.values()) {
            values[at++] = count;
        }
        return values;
    }

    private List<Histogram> histograms() {
        List<Histogram> histograms = new ArrayList<>();
        for (Bars bars : sites.values()) {
            List<Histogram.Value> values = new ArrayList<>();
            bars.values.forEach((name, count) -> values.add(new Histogram.Value(name, count)));
            histograms.add(new Histogram(values, bars.other));
        }
        return histograms;
    }

    private long schema() {
        long hash = mix(hasEntries ? 1 : 0, blocks.size());
        for (int offset : blocks.keySet()) {
            hash = mix(hash, offset);
        }
        for (Edge edge : edges.keySet()) {
            hash = mix(mix(hash, edge.from()), edge.to());
        }
        return hash;
    }

    private static long mix(long hash, int value) {
        long product = (hash * MULTIPLIER + value + 1) * MULTIPLIER;
        return product ^ (product >>> 32);
    }
}
