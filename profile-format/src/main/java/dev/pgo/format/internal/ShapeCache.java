package dev.pgo.format.internal;

import dev.pgo.format.model.MethodShape;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Decodes each distinct {@code Shapes} frame once, for as long as memory allows. Safe for several threads. */
public final class ShapeCache {
    private static final int MAX_ENTRIES = 1 << 16;

    private final Map<Integer, SoftReference<Entry>> byChecksum = new ConcurrentHashMap<>();

    /** A chunk's shapes and how many numbers and histograms a layer of them holds. */
    public static final class Entry {
        private final byte[] encoded;
        private final List<MethodShape> shapes;
        final int valueCount;
        final int siteCount;

        private Entry(byte[] encoded, List<MethodShape> shapes) {
            this.encoded = encoded;
            this.shapes = shapes;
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
            return shapes;
        }
    }

    /** Returns the shapes in the current frame. */
    public Entry decode(FrameInput frame) throws IOException {
        SoftReference<Entry> reference = byChecksum.get(frame.checksum());
        Entry entry = reference == null ? null : reference.get();
        if (entry == null
                || !Arrays.equals(entry.encoded, 0, entry.encoded.length, frame.payload(), 0, frame.length())) {
            entry = new Entry(Arrays.copyOf(frame.payload(), frame.length()), ShapeDecoder.decode(frame.message()));
            if (byChecksum.size() >= MAX_ENTRIES) {
                byChecksum.clear();
            }
            byChecksum.put(frame.checksum(), new SoftReference<>(entry));
        }
        return entry;
    }
}
