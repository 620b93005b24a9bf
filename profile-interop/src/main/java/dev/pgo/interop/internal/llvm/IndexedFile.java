package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.MethodShape;
import org.jspecify.annotations.Nullable;

/** A {@code .profdata}: a header, summaries, the buckets of a hash table, their offsets, and optional sections. */
final class IndexedFile extends BinaryFile {
    static final long MAGIC = 0x8169666f72706cffL;

    // The versions, by what they added.
    static final int OLDEST = 3;
    static final int SUMMARY = 4;
    static final int HEAP = 8;
    static final int BINARY_IDS = 9;
    static final int TRACES = 10;
    static final int BITMAPS = 11;
    static final int VTABLES = 12;
    static final int MASKED_HASHES = 13;
    static final int UNIFORMITY = 14;

    /** What is written where no input says: all of LLVM 12 and later read it, and hash front-end code alike for it. */
    static final int USUAL = 7;

    private static final String RECORD = "a function's record";

    private final int version;

    IndexedFile(Image image, Records records) {
        super(image, records);
        image.skip(0, 2, 8, "the header");
        version = readVersion(8, OLDEST, UNIFORMITY);
        int at = image.skip(0, headerFields(version), 8, "the header");
        for (int left = summaries(version, flags); left > 0; left--) {
            at = skipSummary(at);
        }
        if (image.u64(24) != 0) {
            throw image.fault(24, "the kind of hash is unknown");
        }
        int table = image.skip(0, image.u64(32), 1, "the functions");
        image.skip(image.skip(table, 2, 8, "the table"), image.u64(table), 8, "the table");
        readBuckets(at, table, image.u64(table + 8));
        stateVersion(version, 0);
        if (version >= BINARY_IDS && image.u64(48) != 0) {
            int start = sectionAt(48, "the binary ids");
            image.readBinaryIds(start, image.skip(start, image.u64(start - 8), 1, "the binary ids"), extras);
        }
        if (version >= VTABLES && image.u64(64) != 0) {
            int start = sectionAt(64, "the vtable names");
            image.skipPadded(start, image.u64(start - 8), "the vtable names");
            vtables.read(start, start + (int) image.u64(start - 8));
        }
    }

    static int headerFields(int version) {
        return 5 + Math.max(0, Math.min(version, TRACES) - HEAP + 1) + (version >= VTABLES ? 1 : 0);
    }

    static int summaries(int version, long flags) {
        return version < SUMMARY ? 0 : (flags & Dialect.CONTEXT_SENSITIVE) != 0 ? 2 : 1;
    }

    @Override
    String ending() {
        return ".profdata";
    }

    @Override
    String symbol(int record) {
        int item = records.places[record];
        return image.name(image.bytes, item + 24, (int) image.u64(item + 8), item);
    }

    @Override
    long eightCharacters(int record, int from) {
        int item = records.places[record];
        long left = image.u64(item + 8) - from;
        // The hash and the counters follow the name, so there is always room to read past it.
        long packed = left <= 0 ? 0 : Long.reverseBytes(image.u64(item + 24 + from));
        return left >= Long.BYTES ? packed : packed & ~(-1L >>> Byte.SIZE * left);
    }

    @Override
    void checkNames() {
        Symbols symbols = new Symbols();
        for (int record = 0; record < records.size; record++) {
            int item = records.places[record];
            if (symbols.key(image.bytes, item + 24, (int) image.u64(item + 8)) != records.keys[record]) {
                throw image.fault(item, "a function's name does not match its checksum");
            }
        }
    }

    @Override
    long keyOfTarget(int record, int kind, long value) {
        return value;
    }

    @Override
    long firstCounter(MethodShape shape, long stored) {
        return extras.firstCounter(shape, stored);
    }

    /** Returns the place after the size of the section that a header field points to. */
    private int sectionAt(int field, String what) {
        return image.skip(image.skip(0, image.u64(field), 1, what), 1, 8, what);
    }

    private int skipSummary(int at) {
        String what = "the summary";
        int fields = image.skip(at, 2, 8, what);
        return image.skip(image.skip(fields, image.u64(at), 8, what), image.u64(at + 8), 24, what);
    }

    private void readBuckets(int start, int end, long names) {
        image.skip(start, names, 48, end, "the stated number of functions");
        records.reserve((int) names);
        int at = start;
        for (long left = names; left > 0; ) {
            int first = image.skip(at, 1, 2, end, "a bucket of functions");
            int items = image.u16(at);
            if (items == 0 || items > left) {
                throw image.fault(at, "a bucket's number of functions is wrong");
            }
            left -= items;
            for (at = first; items > 0; items--) {
                at = readItem(at, end);
            }
        }
        if (end - at >= 8) {
            throw image.fault(at, "there are more functions than the table states");
        }
    }

    /** Reads the records of one name, and returns their end. */
    private int readItem(int item, int limit) {
        int at = image.skip(image.skip(item, 3, 8, limit, RECORD), image.u64(item + 8), 1, limit, RECORD);
        int end = image.skip(at, image.u64(item + 16), 1, limit, RECORD);
        do {
            int countersAt = image.skip(at, 2, 8, end, RECORD);
            long counters = image.u64(at + 8);
            int valuesAt = image.skip(countersAt, counters, 8, end, RECORD);
            if (version >= BITMAPS) {
                valuesAt = readBitmap(valuesAt, end);
            }
            if (version >= UNIFORMITY) {
                valuesAt = skipUniformity(valuesAt, end);
            }
            int next = image.skip(valuesAt, 1, 8, end, RECORD);
            long sites = 0;
            if (image.u64(valuesAt) != 8) {
                sites = ValueData.check(image, valuesAt);
                next = image.skip(valuesAt, image.u32(valuesAt), 1, end, RECORD);
            }
            records.add(
                    image,
                    item,
                    image.u64(item),
                    image.u64(at),
                    counters,
                    countersAt,
                    sites,
                    sites == 0 ? 0 : valuesAt);
            at = next;
        } while (at < end);
        return end;
    }

    private int readBitmap(int at, int limit) {
        int start = image.skip(at, 1, 8, limit, RECORD);
        long size = image.u64(at);
        if (size == 0) {
            return start;
        }
        int width = version >= UNIFORMITY ? 1 : 8;
        int end = image.skip(image.skip(start, size, width, limit, RECORD), -size * width & 7, 1, limit, RECORD);
        byte[] bytes = new byte[(int) size];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = image.bytes[start + width * i];
        }
        bitmaps.add(new Bitmap(records.size, bytes));
        return end;
    }

    private int skipUniformity(int at, int limit) {
        int start = image.skip(at, 1, 8, limit, RECORD);
        long size = image.u64(at);
        if (size != 0) {
            extras.unread.add(UNIFORM_BRANCHES);
        }
        return image.skip(image.skip(start, size, 1, limit, RECORD), -size & 7, 1, limit, RECORD);
    }
}
