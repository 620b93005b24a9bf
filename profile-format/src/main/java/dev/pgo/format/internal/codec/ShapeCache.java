package dev.pgo.format.internal.codec;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Decodes each distinct {@code Shapes} frame once, for as long as memory allows. Safe for several threads. */
public final class ShapeCache {
    private static final int MAX_ENTRIES = 1 << 16;

    private final Map<Integer, Slot> byChecksum = new ConcurrentHashMap<>();

    /** A chunk's shapes and how many numbers and histograms a layer of them holds. */
    public static final class Entry {
        private final byte[] encoded;
        private final Chunk chunk;
        final int valueCount;
        final int siteCount;
        final BitSet unknownSites = new BitSet();

        private Entry(FrameInput frame) throws IOException {
            encoded = Arrays.copyOf(frame.payload(), frame.length());
            List<MethodShape> shapes = ShapeDecoder.decode(frame.message(), unknownSites);
            chunk = new Chunk(shapes, List.of());
            int values = 0;
            int sites = 0;
            for (MethodShape shape : shapes) {
                values += shape.valueCount();
                sites += shape.sites().size();
            }
            valueCount = values;
            siteCount = sites;
        }

        public List<MethodShape> shapes() {
            return chunk.shapes();
        }

        /** Returns how many sites were passed over, because a later release added their kind. */
        public int unknownSiteCount() {
            return unknownSites.cardinality();
        }

        public Chunk withLayers(List<Chunk.Layer> layers) {
            return chunk.withLayers(layers);
        }
    }

    /** Threads that meet one frame at once must end up with one entry, since sums rely on its identity. */
    private static final class Slot {
        private SoftReference<Entry> reference = new SoftReference<>(null);

        synchronized Entry decode(FrameInput frame) throws IOException {
            Entry entry = reference.get();
            if (entry == null
                    || !Arrays.equals(entry.encoded, 0, entry.encoded.length, frame.payload(), 0, frame.length())) {
                entry = new Entry(frame);
                reference = new SoftReference<>(entry);
            }
            return entry;
        }
    }

    /** Returns the shapes in the current frame. */
    public Entry decode(FrameInput frame) throws IOException {
        Slot slot = byChecksum.get(frame.checksum());
        if (slot == null) {
            if (byChecksum.size() >= MAX_ENTRIES) {
                byChecksum.clear();
            }
            Slot fresh = new Slot();
            slot = Objects.requireNonNullElse(byChecksum.putIfAbsent(frame.checksum(), fresh), fresh);
        }
        return slot.decode(frame);
    }
}
