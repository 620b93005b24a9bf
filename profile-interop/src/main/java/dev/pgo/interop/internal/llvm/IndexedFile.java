package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.MethodShape;
import java.io.IOException;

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

    /** How many distinct names the file says it has. */
    final int names;

    private final int version;
    private final int table;

    // Where the next records are, and how many names are left in their bucket and in the file.
    private int next;
    private int leftInBucket;
    private int left;

    /** Reads all but the records. */
    IndexedFile(Image image, Records records) throws IOException {
        super(image, records);
        image.show(0, image.skip(0, 2, 8, "the header"));
        version = readVersion(8, OLDEST, UNIFORMITY);
        next = image.skip(0, headerFields(version), 8, "the header");
        long[] header = new long[headerFields(UNIFORMITY)];
        image.copy(0, header, 0, headerFields(version));
        for (int summary = summaries(version, flags); summary > 0; summary--) {
            next = skipSummary(next);
        }
        if (header[3] != 0) {
            throw image.fault(24, "the kind of hash is unknown");
        }
        table = image.skip(0, header[4], 1, "the functions");
        int offsets = image.skip(table, 2, 8, "the table");
        image.show(table, offsets);
        image.skip(offsets, image.u64(table), 8, "the table");
        image.skip(next, image.u64(table + 8), 48, table, "the stated number of functions");
        names = (int) image.u64(table + 8);
        left = names;
        stateVersion(version, 0);
        if (header[6] != 0) {
            int start = section(header[6], "the binary ids");
            image.readBinaryIds(start, start + (int) image.u64(start - 8), extras);
        }
        if (header[8] != 0) {
            int start = section(header[8], "the vtable names");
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
        return left >= Long.BYTES ? packed : packed & ~(-1L >>> (Byte.SIZE * left));
    }

    @Override
    void checkName(int record, Symbols symbols) {
        int item = records.places[record];
        if (symbols.key(image.bytes, item + 24, (int) image.u64(item + 8)) != records.keys[record]) {
            throw image.fault(item, "a function's name does not match its checksum");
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

    /** Shows a section with its size, and returns the place after that size. */
    private int section(long place, String what) throws IOException {
        int start = image.skip(image.skip(0, place, 1, what), 1, 8, what);
        image.show(start - 8, start);
        image.show(start - 8, image.skip(start, image.u64(start - 8), 1, what));
        return start;
    }

    private int skipSummary(int at) throws IOException {
        String what = "the summary";
        int fields = image.skip(at, 2, 8, what);
        image.show(at, fields);
        return image.skip(image.skip(fields, image.u64(at), 8, what), image.u64(at + 8), 24, what);
    }

    /** Finds the next records, as many as the image shows at once, in place of the last. Returns false if none is left. */
    boolean nextRecords() throws IOException {
        records.size = 0;
        bitmaps.clear();
        while (left > 0) {
            int item = leftInBucket > 0 ? next : image.skip(next, 1, 2, table, "a bucket of functions");
            int name = image.skip(item, 3, 8, table, RECORD);
            if (!image.shows(next, name) && records.size > 0) {
                return true;
            }
            image.show(next, name);
            int start = image.skip(name, image.u64(item + 8), 1, table, RECORD);
            int end = image.skip(start, image.u64(item + 16), 1, table, RECORD);
            if (!image.shows(next, end) && records.size > 0) {
                return true;
            }
            image.show(next, end);
            if (leftInBucket == 0) {
                leftInBucket = image.u16(next);
                if (leftInBucket == 0 || leftInBucket > left) {
                    throw image.fault(next, "a bucket's number of functions is wrong");
                }
            }
            readItem(item, start, end);
            next = end;
            leftInBucket--;
            left--;
        }
        if (table - next >= 8) {
            throw image.fault(next, "there are more functions than the table states");
        }
        return records.size > 0;
    }

    /** Reads the records of one name. */
    private void readItem(int item, int start, int end) {
        int at = start;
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
            int after = image.skip(valuesAt, 1, 8, end, RECORD);
            long sites = 0;
            if (image.u64(valuesAt) != 8) {
                after = image.skip(valuesAt, image.u32(valuesAt), 1, end, RECORD);
                sites = ValueData.check(image, valuesAt);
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
            at = after;
        } while (at < end);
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
            bytes[i] = (byte) image.u8(start + width * i);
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
