package dev.pgo.interop.internal.llvm;

import dev.pgo.interop.internal.common.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
    private int at;

    NameList(Image image) {
        this.image = image;
        allowance = Limits.UNPACK_ALLOWANCE + (long) Limits.UNPACK_RATIO * image.size;
    }

    /** Returns a list of one run that is not packed, which an LLVM built without zlib reads too. */
    static byte[] encode(Collection<String> names) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (!names.isEmpty()) {
            byte[] joined = String.join(String.valueOf(SEPARATOR), names).getBytes(StandardCharsets.UTF_8);
            for (int rest = joined.length; rest != 0; rest >>>= 7) {
                out.write(rest < 0x80 ? rest : rest | 0x80);
            }
            out.write(0);
            out.writeBytes(joined);
        }
        return out.toByteArray();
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
        for (at = from; at < to; ) {
            int place = at;
            long size = leb128(to);
            long packed = leb128(to);
            int end = image.skip(at, packed == 0 ? size : packed, 1, to, "a list of names");
            if (packed == 0) {
                split(image.bytes, at, end, place, symbols);
            } else {
                split(unpack(end, size, place), 0, (int) size, place, symbols);
            }
            at = end;
            while (at < to && image.bytes[at] == 0) {
                at++;
            }
        }
    }

    private byte[] unpack(int end, long size, int place) {
        allowance -= size;
        if (allowance < 0 || size > Limits.LLVM_BYTES) {
            throw image.fault(place, "the names unpack past the limit of 4 MiB plus 100 times the file's size");
        }
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(image.bytes, at, end - at))) {
            byte[] names = in.readNBytes((int) size);
            if (names.length < size || in.read() >= 0) {
                throw image.fault(place, "the names do not unpack to their stated size");
            }
            return names;
        } catch (IOException e) {
            throw image.fault(place, "cannot unpack the names");
        }
    }

    private void split(byte[] names, int from, int to, int place, Symbols symbols) {
        for (int start = from, end = from; start < to; start = ++end) {
            while (end < to && names[end] != SEPARATOR) {
                end++;
            }
            if (end > start) {
                byKey.put(symbols.key(names, start, end - start), image.name(names, start, end - start, place));
            }
        }
    }

    private long leb128(int to) {
        long value = 0;
        for (int shift = 0; at < to && shift < 56; shift += 7) {
            int next = image.u8(at++);
            value |= (next & 0x7fL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw image.fault(at, "the size of a list of names is malformed");
    }
}
