package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Input;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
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
        BinaryReader reader = input.readers().shared(BinaryReader.class, BinaryReader::new);
        Profile profile = input.seekable() && isIndexed(input.head().bytes()) ? reader.readInPieces(input) : null;
        return profile != null ? profile : reader.readWhole(input);
    }

    /**
     * Reads an indexed file of a build that was met before, without holding it in memory. Returns null for any other, and
     * for a damaged one.
     */
    private @Nullable Profile readInPieces(Input input) throws IOException {
        try (FileChannel channel = FileChannel.open(input.file())) {
            IndexedFile file = new IndexedFile(Image.window(input.name(), channel), new Records());
            Layout layout = likelyLayout(file);
            if (layout == null) {
                return null;
            }
            Layout.Filling counts = layout.new Filling();
            while (file.nextRecords()) {
                if (!counts.add(file)) {
                    return null;
                }
            }
            synchronized (idle) {
                idle.clear();
            }
            return file.build() == layout.build ? counts.profile(file) : null;
        } catch (ProfileException e) {
            return null;
        }
    }

    private Profile readWhole(Input input) throws IOException {
        Scratch scratch = take();
        try {
            Image image = scratch.image;
            image.load(input.name(), input.in(), input.size());
            BinaryFile file;
            if (isIndexed(image.bytes)) {
                IndexedFile indexed = new IndexedFile(image, scratch.records);
                scratch.records.reserve(indexed.names);
                indexed.nextRecords();
                file = indexed;
            } else {
                file = new RawFile(image, scratch.records);
            }
            Layout.Filling counts = layoutOf(file).new Filling();
            if (!counts.add(file)) {
                throw new IllegalStateException("two builds have one fingerprint");
            }
            return counts.profile(file);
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

    private synchronized @Nullable Layout likelyLayout(IndexedFile file) {
        Layout likely = null;
        for (Layout layout : layouts.values()) {
            likely = layout.names == file.names ? layout : likely;
        }
        return likely;
    }

    /** Threads that meet one build at once must end up with one layout, since sums rely on its chunks' identity. */
    private synchronized Layout layoutOf(BinaryFile file) {
        Layout layout = layouts.get(file.build());
        if (layout == null) {
            layout = new Layout(file, latest);
            layouts.put(layout.build, layout);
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
