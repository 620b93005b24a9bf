package dev.pgo.interop.internal.llvm;

import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import dev.pgo.interop.internal.bytes.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one build, cut into chunks, and the place in them of each function's counts. All files of the build
 * are read through one layout, so that they share their shapes and a sum of them is a vector add. Immutable.
 */
final class Layout {
    private static final Histogram[] NO_SITES = {};

    private record Found(MethodShape shape, int function) {}

    /** The {@link BinaryFile#build} of its files. */
    final long build;

    /** How many distinct names they have. */
    final int names;

    private final boolean contextSensitive;
    private final boolean hasTwins;
    private final List<Chunk> chunks = new ArrayList<>();
    private final int[] valueCounts;
    private final Histogram[][] emptySites;

    // Functions are numbered in the order of the first file, which later files mostly keep.
    private final LongIndex byId;
    private final LongIndex byKey;
    private final long[] ids;
    private final int[] indexInChunk;
    private final int[] chunkOf;
    private final int[] valueAt;
    private final int[] siteAt;
    private final int[] counters;
    private final long[] sites;

    /** Makes a file's layout. It takes the shapes and chunks that have not changed from that of an earlier build. */
    Layout(BinaryFile file, @Nullable Layout earlier) {
        Records records = file.records;
        int size = records.size;
        build = file.build();
        contextSensitive = (file.flags & Dialect.CONTEXT_SENSITIVE) != 0;
        byId = new LongIndex(size);
        byKey = new LongIndex(size);
        ids = new long[size];
        indexInChunk = new int[size];
        chunkOf = new int[size];
        valueAt = new int[size];
        siteAt = new int[size];
        counters = Arrays.copyOf(records.counters, size);
        sites = Arrays.copyOf(records.sites, size);
        int[] order = withoutTwins(file);
        hasTwins = order.length < size;
        Layout donor = earlier != null && earlier.contextSensitive == contextSensitive ? earlier : null;
        List<List<MethodShape>> cuts;
        // Other readers wait for the layout, so a core is free.
        try (var check = new ReadAhead<>(List.of(file), 1, own -> indexKeys(own, donor))) {
            cuts = Chunk.cut(shapes(file, order, donor));
            names = check.next();
        }
        valueCounts = new int[cuts.size()];
        emptySites = new Histogram[cuts.size()][];
        Map<MethodShape, Chunk> known = new HashMap<>();
        for (Chunk chunk : donor == null ? List.<Chunk>of() : donor.chunks) {
            known.put(chunk.shapes().get(0), chunk);
        }
        int next = 0;
        for (List<MethodShape> cut : cuts) {
            place(cut, order, next);
            next += cut.size();
            Chunk same = known.isEmpty() ? null : known.get(cut.get(0));
            chunks.add(same != null && same.shapes().equals(cut) ? same : new Chunk(cut, List.of()));
        }
    }

    /** Returns the numbers of the functions that are the first of their name and hash. */
    private int[] withoutTwins(BinaryFile file) {
        Records records = file.records;
        int[] firsts = new int[records.size];
        int found = 0;
        for (int i = 0; i < records.size; i++) {
            ids[i] = Records.id(records.keys[i], records.hashes[i]);
            int twin = byId.putIfAbsent(ids[i], i);
            if (twin < 0) {
                firsts[found++] = i;
            } else if (fits(twin, records, i)) {
                chunkOf[i] = -1;
            } else {
                throw file.image.fault(
                        records.places[i],
                        Text.quote(file.symbol(i)) + " comes twice with one hash, but other counters or sites");
            }
        }
        return Arrays.copyOf(firsts, found);
    }

    /** Checks the names that are new, and returns the number of distinct ones. */
    private int indexKeys(BinaryFile file, @Nullable Layout donor) {
        int distinct = 0;
        Symbols symbols = new Symbols();
        for (int i = 0; i < chunkOf.length; i++) {
            if (donor == null || donor.byId.get(ids[i]) < 0) {
                file.checkName(i, symbols);
            }
            distinct += chunkOf[i] >= 0 && byKey.putIfAbsent(file.records.keys[i], i) < 0 ? 1 : 0;
        }
        return distinct;
    }

    /**
     * Sorts functions, and returns their shapes. These are made in their order, and so lie in it in memory, which halves the
     * time of every later pass over them.
     */
    private List<MethodShape> shapes(BinaryFile file, int[] order, @Nullable Layout donor) {
        Records records = file.records;
        NameOrder.sort(file, order);
        MethodShape[] shapes = new MethodShape[order.length];
        boolean sorted = true;
        for (int at = 0; at < order.length; at++) {
            int i = order[at];
            int old = donor == null ? -1 : donor.byId.get(ids[i]);
            if (donor != null && old >= 0 && donor.fits(old, records, i)) {
                shapes[at] = donor.shape(old);
            } else {
                String name = ContextSensitive.name(file.symbol(i), records.hashes[i], contextSensitive);
                shapes[at] = MethodShape.ofCounters(name, records.hashes[i], counters[i], ValueData.sites(sites[i]));
            }
            sorted = sorted && (at == 0 || shapes[at - 1].compareTo(shapes[at]) < 0);
        }
        if (!sorted) {
            Found[] found = new Found[order.length];
            Arrays.setAll(found, at -> new Found(shapes[at], order[at]));
            Arrays.sort(found, Comparator.comparing(Found::shape));
            Arrays.setAll(shapes, at -> found[at].shape);
            Arrays.setAll(order, at -> found[at].function);
        }
        return Arrays.asList(shapes);
    }

    private MethodShape shape(int function) {
        return chunks.get(chunkOf[function]).shapes().get(indexInChunk[function]);
    }

    /** Gives the functions of the next chunk their places. Their numbers start at an index. */
    private void place(List<MethodShape> cut, int[] functions, int first) {
        int chunk = chunks.size();
        int siteCount = 0;
        for (int i = 0; i < cut.size(); i++) {
            int function = functions[first + i];
            chunkOf[function] = chunk;
            indexInChunk[function] = i;
            valueAt[function] = valueCounts[chunk];
            siteAt[function] = siteCount;
            valueCounts[chunk] += cut.get(i).valueCount();
            siteCount += cut.get(i).sites().size();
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
        return function < 0 ? null : ContextSensitive.symbol(shape(function));
    }

    /** The counts of one file, as its records come. */
    final class Filling {
        private final long[][] values = new long[chunks.size()][];
        private final Histogram[][] histograms = new Histogram[chunks.size()][];
        private int done;

        Filling() {
            for (int chunk = 0; chunk < values.length; chunk++) {
                values[chunk] = new long[valueCounts[chunk]];
                histograms[chunk] = emptySites[chunk].length == 0 ? NO_SITES : emptySites[chunk].clone();
            }
        }

        /** Takes the records that a file has found, and adds to its extras. Returns false at one of another build. */
        boolean add(BinaryFile file) {
            Records records = file.records;
            for (int record = 0; record < records.size; record++) {
                int function = functionOf(records, record, done + record);
                if (function < 0 || !fits(function, records, record)) {
                    return false;
                }
                addCounters(file, records.countersAt[record], function, values[chunkOf[function]]);
                if (records.valuesAt[record] != 0) {
                    ValueData.read(file, record, Layout.this, histograms[chunkOf[function]], siteAt[function]);
                }
            }
            for (BinaryFile.Bitmap bitmap : file.bitmaps) {
                file.extras.bitmap(shape(functionOf(records, bitmap.record(), 0)), bitmap.bytes());
            }
            done += records.size;
            return true;
        }

        Profile profile(BinaryFile file) {
            List<Chunk> filled = new ArrayList<>(values.length);
            for (int chunk = 0; chunk < values.length; chunk++) {
                filled.add(chunks.get(chunk).withLayers(List.of(new Chunk.Layer(values[chunk], histograms[chunk]))));
            }
            file.extras.warnings.addAll(file.warnings());
            return Profile.ofChunks(file.extras.header(file.flags, file.ending()), filled, List.of());
        }
    }

    private void addCounters(BinaryFile file, int from, int function, long[] values) {
        int first = valueAt[function];
        int size = counters[function];
        long[] before = hasTwins ? Arrays.copyOfRange(values, first, first + size) : null;
        if (file.hasByteCounters()) {
            for (int i = 0; i < size; i++) {
                values[first + i] = file.image.u8(from + i) == 0 ? 1 : 0;
            }
        } else {
            // Only stores: the places are scattered, and a load from one would wait for memory.
            long head = file.image.u64(from);
            values[first] = head < 0 ? file.firstCounter(shape(function), head) : head;
            file.image.copy(from + 8, values, first + 1, size - 1);
        }
        for (int i = 0; before != null && i < size; i++) {
            values[first + i] = Unsigned.add(values[first + i], before[i]);
        }
    }

    private int functionOf(Records records, int record, int likely) {
        long id = Records.id(records.keys[record], records.hashes[record]);
        return likely < ids.length && ids[likely] == id && chunkOf[likely] >= 0 ? likely : byId.get(id);
    }

    private boolean fits(int function, Records records, int record) {
        return counters[function] == records.counters[record] && sites[function] == records.sites[record];
    }
}
