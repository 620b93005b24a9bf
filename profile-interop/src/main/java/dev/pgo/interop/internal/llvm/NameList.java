package dev.pgo.interop.internal.llvm;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.ByteWriter;
import dev.pgo.interop.internal.bytes.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.InflaterInputStream;

/**
 * A list of names as LLVM stores it: runs of two LEB128 sizes, unpacked and packed, and then names with the byte 1
 * between them. A run whose packed size is 0 is not packed.
 */
final class NameList {
    private static final char SEPARATOR = 1;

    private final Image image;
    private final Map<Long, String> byKey = new HashMap<>();
    private long allowance;

    NameList(Image image) {
        this.image = image;
        allowance = Limits.UNPACK_ALLOWANCE + (long) Limits.UNPACK_RATIO * image.size;
    }

    /** Returns a list of one run that is not packed, which an LLVM built without zlib reads too. */
    static byte[] encode(Collection<String> names) {
        byte[] joined = String.join(String.valueOf(SEPARATOR), names).getBytes(StandardCharsets.UTF_8);
        return names.isEmpty()
                ? joined
                : new ByteWriter().varint(joined.length).varint(0).bytes(joined).toByteArray();
    }

    /** Returns the names that were read, by {@link Symbols#key}. */
    Map<Long, String> byKey() {
        return byKey;
    }

    void read(int from, int to) {
        if (from == to) {
            return;
        }
        Symbols symbols = new Symbols();
        for (ByteReader in = image.reader("a list of names", from, to); in.hasMore(); ) {
            int place = in.place();
            long size = in.varint();
            // Zeros pad the runs.
            if (size != 0) {
                long packed = in.varint();
                byte[] run = in.bytes(packed == 0 ? size : packed);
                split(packed == 0 ? run : unpack(run, size, place), place, symbols);
            }
        }
    }

    private byte[] unpack(byte[] run, long size, int place) {
        allowance -= size;
        if (size < 0 || allowance < 0 || size > Limits.LLVM_BYTES) {
            throw image.fault(place, "the names unpack past the limit of 4 MiB plus 100 times the file's size");
        }
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(run))) {
            byte[] names = in.readNBytes((int) size);
            if (names.length < size || in.read() >= 0) {
                throw image.fault(place, "the names do not unpack to their stated size");
            }
            return names;
        } catch (IOException e) {
            throw image.fault(place, "cannot unpack the names");
        }
    }

    private void split(byte[] names, int place, Symbols symbols) {
        for (int start = 0, end = 0; start < names.length; start = ++end) {
            while (end < names.length && names[end] != SEPARATOR) {
                end++;
            }
            if (end > start) {
                byKey.put(symbols.key(names, start, end - start), image.name(names, start, end - start, place));
            }
        }
    }
}
