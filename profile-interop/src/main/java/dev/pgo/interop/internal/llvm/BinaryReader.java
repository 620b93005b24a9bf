package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.format.Input;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code .profraw} and {@code .profdata} files, and remembers the layouts of the last few builds. Safe for several
 * threads.
 */
final class BinaryReader {
    private static final int KEPT_BUILDS = 3;
    private static final int KEPT_FUNCTIONS = 100_000;

    private record Scratch(Image image, Records records) {}

    // Buffers between files. They give way when what follows the reading needs the memory.
    private final Deque<SoftReference<Scratch>> idle = new ArrayDeque<>();
    private final Map<Long, Layout> layouts = new LinkedHashMap<>(16, 0.75f, true);
    private @Nullable Layout latest;
    private long kept;
    private long largest;

    static boolean isIndexed(byte[] head) {
        return magic(head) == IndexedFile.MAGIC;
    }

    static boolean isRaw(byte[] head) {
        return RawFile.isMagic(magic(head));
    }

    private static long magic(byte[] head) {
        return head.length < 8
                ? 0
                : ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }

    /** Reads a file that {@link #isIndexed} or {@link #isRaw}. */
    static Profile read(Input input) throws IOException {
        return input.readers()
                .shared(BinaryReader.class, BinaryReader::new)
                .read(input.name(), input.in(), input.size());
    }

    private Profile read(String name, InputStream in, long size) throws IOException {
        Scratch scratch = take();
        try {
            Image image = scratch.image;
            image.load(name, in, size);
            BinaryFile file = isIndexed(image.bytes)
                    ? new IndexedFile(image, scratch.records)
                    : new RawFile(image, scratch.records);
            List<Chunk> chunks = layoutOf(file).read(file);
            file.extras.warnings.addAll(file.warnings());
            return Profile.ofChunks(file.extras.header(file.flags, file.ending()), chunks, List.of());
        } finally {
            synchronized (idle) {
                idle.push(new SoftReference<>(scratch));
            }
        }
    }

    private Scratch take() {
        synchronized (idle) {
            while (!idle.isEmpty()) {
                Scratch scratch = idle.pop().get();
                if (scratch != null) {
                    return scratch;
                }
            }
        }
        return new Scratch(new Image(), new Records());
    }

    /** Threads that meet one build at once must end up with one layout, since sums rely on its chunks' identity. */
    private synchronized Layout layoutOf(BinaryFile file) {
        long fingerprint = file.records.fingerprint ^ (file.flags & Dialect.CONTEXT_SENSITIVE);
        Layout layout = layouts.get(fingerprint);
        if (layout == null) {
            layout = new Layout(file, latest);
            layouts.put(fingerprint, layout);
            kept += layout.size();
            largest = Math.max(largest, layout.size());
            Iterator<Layout> oldest = layouts.values().iterator();
            while (kept > Math.max(KEPT_FUNCTIONS, KEPT_BUILDS * largest)) {
                kept -= oldest.next().size();
                oldest.remove();
            }
        }
        latest = layout;
        return layout;
    }
}
