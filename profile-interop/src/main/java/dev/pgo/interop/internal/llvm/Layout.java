package dev.pgo.interop.internal.llvm;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.bytes.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one build, cut into chunks, and the place in them of each function's counts. All files of the build
 * are read through one layout, so that they share their shapes and a sum of them is a vector add. Immutable.
 */
final class Layout {
    private static final Histogram[] NO_SITES = {};

    // The name is here again because a sort of many functions spends its time fetching from memory.
    private record Found(String name, MethodShape shape, int record) implements Comparable<Found> {
        @Override
        public int compareTo(Found other) {
            int order = name.compareTo(other.name);
            return order != 0 ? order : shape.compareTo(other.shape);
        }
    }

    private final boolean contextSensitive;
    private final boolean hasTwins;
    private final List<Chunk> chunks = new ArrayList<>();
    private final int[] valueCounts;
    private final Histogram[][] emptySites;

    // Functions are numbered in the order of the first file, which later files mostly keep.
    private final LongIndex byId;
    private final LongIndex byKey;
    private final long[] ids;
    private final MethodShape[] shapes;
    private final int[] chunkOf;
    private final int[] valueAt;
    private final int[] siteAt;
    private final int[] counters;
    private final long[] sites;

    /** Makes a file's layout. It takes the shapes and chunks that have not changed from that of an earlier build. */
    Layout(BinaryFile file, @Nullable Layout earlier) {
        Records records = file.records;
        int size = records.size;
        contextSensitive = (file.flags & Dialect.CONTEXT_SENSITIVE) != 0;
        byId = new LongIndex(size);
        byKey = new LongIndex(size);
        ids = new long[size];
        shapes = new MethodShape[size];
        chunkOf = new int[size];
        valueAt = new int[size];
        siteAt = new int[size];
        counters = Arrays.copyOf(records.counters, size);
        sites = Arrays.copyOf(records.sites, size);
        Layout donor = earlier != null && earlier.contextSensitive == contextSensitive ? earlier : null;
        List<Found> sorted = find(file, donor);
        hasTwins = sorted.size() < size;
        List<MethodShape> inOrder = new ArrayList<>(sorted.size());
        for (Found found : sorted) {
            inOrder.add(found.shape);
        }
        List<List<MethodShape>> cuts = Chunk.cut(inOrder);
        valueCounts = new int[cuts.size()];
        emptySites = new Histogram[cuts.size()][];
        Map<MethodShape, Chunk> known = new HashMap<>();
        for (Chunk chunk : donor == null ? List.<Chunk>of() : donor.chunks) {
            known.put(chunk.shapes().get(0), chunk);
        }
        int next = 0;
        for (List<MethodShape> cut : cuts) {
            place(sorted.subList(next, next += cut.size()));
            Chunk same = known.isEmpty() ? null : known.get(cut.get(0));
            chunks.add(same != null && same.shapes().equals(cut) ? same : new Chunk(cut, List.of()));
        }
    }

    private List<Found> find(BinaryFile file, @Nullable Layout donor) {
        Records records = file.records;
        List<Found> found = new ArrayList<>(records.size);
        for (int i = 0; i < records.size; i++) {
            ids[i] = Records.id(records.keys[i], records.hashes[i]);
            int twin = byId.putIfAbsent(ids[i], i);
            if (twin >= 0) {
                chunkOf[i] = -1;
                if (!fits(twin, records, i)) {
                    throw file.image.fault(
                            records.places[i],
                            Text.quote(shapes[twin].name())
                                    + " comes twice with one hash, but other counters or sites");
                }
                continue;
            }
            byKey.putIfAbsent(records.keys[i], i);
            int old = donor == null ? -1 : donor.byId.get(ids[i]);
            if (donor != null && old >= 0 && donor.fits(old, records, i)) {
                shapes[i] = donor.shapes[old];
            } else {
                String name = ContextSensitive.name(file.symbol(i), records.hashes[i], contextSensitive);
                shapes[i] = MethodShape.ofCounters(name, records.hashes[i], counters[i], ValueData.sites(sites[i]));
            }
            found.add(new Found(shapes[i].name(), shapes[i], i));
        }
        return sorted(found.toArray(new Found[0]));
    }

    /** Other readers wait for the layout, so a core is free. {@code parallelSort} would not use it on two cores. */
    private static List<Found> sorted(Found[] found) {
        int half = found.length / 2;
        CompletableFuture<Void> first = CompletableFuture.runAsync(() -> Arrays.sort(found, 0, half));
        Arrays.sort(found, half, found.length);
        first.join();
        Arrays.sort(found);
        return Arrays.asList(found);
    }

    /** Gives the functions of the next chunk their places. */
    private void place(List<Found> functions) {
        int chunk = chunks.size();
        int siteCount = 0;
        for (Found function : functions) {
            chunkOf[function.record] = chunk;
            valueAt[function.record] = valueCounts[chunk];
            siteAt[function.record] = siteCount;
            valueCounts[chunk] += counters[function.record];
            siteCount += function.shape.sites().size();
        }
        emptySites[chunk] = siteCount == 0 ? NO_SITES : new Histogram[siteCount];
        Arrays.fill(emptySites[chunk], Histogram.EMPTY);
    }

    int size() {
        return ids.length;
    }

    /** Returns the name of the function with a key, if there is one. */
    @Nullable
    String symbol(long key) {
        int function = byKey.get(key);
        return function < 0 ? null : ContextSensitive.symbol(shapes[function]);
    }

    /** Returns the counts of a file that has this layout's {@link Records#fingerprint}, and adds to its extras. */
    List<Chunk> read(BinaryFile file) {
        Records records = file.records;
        long[][] values = new long[chunks.size()][];
        Histogram[][] histograms = new Histogram[chunks.size()][];
        for (int chunk = 0; chunk < values.length; chunk++) {
            values[chunk] = new long[valueCounts[chunk]];
            histograms[chunk] = emptySites[chunk].length == 0 ? NO_SITES : emptySites[chunk].clone();
        }
        for (int record = 0; record < records.size; record++) {
            int function = functionOf(records, record);
            addCounters(file, records.countersAt[record], function, values[chunkOf[function]]);
            if (records.valuesAt[record] != 0) {
                ValueData.read(file, record, this, histograms[chunkOf[function]], siteAt[function]);
            }
        }
        for (BinaryFile.Bitmap bitmap : file.bitmaps) {
            file.extras.bitmap(shapes[functionOf(records, bitmap.record())], bitmap.bytes());
        }
        List<Chunk> filled = new ArrayList<>(values.length);
        for (int chunk = 0; chunk < values.length; chunk++) {
            filled.add(chunks.get(chunk).withLayers(List.of(new Chunk.Layer(values[chunk], histograms[chunk]))));
        }
        return filled;
    }

    private void addCounters(BinaryFile file, int from, int function, long[] values) {
        int first = valueAt[function];
        int size = counters[function];
        long[] before = hasTwins ? Arrays.copyOfRange(values, first, first + size) : null;
        if (file.hasByteCounters()) {
            for (int i = 0; i < size; i++) {
                values[first + i] = file.image.bytes[from + i] == 0 ? 1 : 0;
            }
        } else {
            // Only stores: the places are scattered, and a load from one would wait for memory.
            long head = file.image.u64(from);
            values[first] = head < 0 ? file.firstCounter(shapes[function], head) : head;
            file.image.copy(from + 8, values, first + 1, size - 1);
        }
        for (int i = 0; before != null && i < size; i++) {
            values[first + i] = Unsigned.add(values[first + i], before[i]);
        }
    }

    private int functionOf(Records records, int record) {
        long id = Records.id(records.keys[record], records.hashes[record]);
        return ids[record] == id && chunkOf[record] >= 0 ? record : byId.get(id);
    }

    private boolean fits(int function, Records records, int record) {
        return counters[function] == records.counters[record] && sites[function] == records.sites[record];
    }
}
