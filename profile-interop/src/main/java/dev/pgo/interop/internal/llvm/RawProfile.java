package dev.pgo.interop.internal.llvm;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one program or library wrote at its exit: a header, binary ids, and then copies of its memory with function
 * records, counters, bitmaps (from version 9), a GPU's uniform counters (from 11), names, vtables and their names (from 10), and value sites.
 */
final class RawProfile {
    private final RawFile file;
    private final Image image;
    private final int pointer;
    private final boolean hasBitmaps;
    private final int kinds;
    private final int counterWidth;

    // Within a function's record, which starts with the name's key, the hash and the counters' distance.
    private final int bitmapField;
    private final int addressField;
    private final int countField;
    private final int recordSize;

    private final int functions;
    private final int recordsAt;
    private final int countersAt;
    private final int countersEnd;
    private final int bitmapsAt;
    private final int bitmapsEnd;
    private final int namesAt;
    private final int namesEnd;
    private final int valuesAt;
    private final long countersDistance;
    private final long bitmapsDistance;
    private final TreeMap<Long, Integer> vtablesByAddress = new TreeMap<>();
    private @Nullable LongIndex functionsByAddress;
    private int field;

    RawProfile(RawFile file, int start, int version, int pointer) {
        this.file = file;
        this.pointer = pointer;
        image = file.image;
        hasBitmaps = version >= 9;
        boolean hasVtables = version >= 10;
        kinds = hasVtables ? 3 : 2;
        counterWidth = file.hasByteCounters() ? 1 : 8;
        boolean hasUniform = version >= 11;
        bitmapField = 16 + (hasUniform ? 2 : 1) * pointer;
        addressField = bitmapField + (hasBitmaps ? pointer : 0);
        countField = addressField + 2 * pointer;
        recordSize = (countField + 4 + (hasVtables ? 8 : 4) + (hasBitmaps ? 4 : 0) + 7) & -8;

        int idsAt = image.skip(
                start, 11 + (hasBitmaps ? 3 : 0) + (hasVtables ? 2 : 0) + (hasUniform ? 3 : 0), 8, "a header");
        field = start + 16;
        recordsAt = image.skip(idsAt, next(true), 1, "the binary ids");
        image.readBinaryIds(idsAt, recordsAt, file.extras);
        int recordsEnd = image.skip(recordsAt, next(true), recordSize, "the functions");
        functions = (recordsEnd - recordsAt) / recordSize;
        countersAt = image.skip(recordsEnd, next(true), 1, "the counters");
        countersEnd = image.skip(countersAt, next(true), counterWidth, "the counters");
        if ((file.flags & Dialect.CORRELATED) != 0 || (functions == 0 && countersEnd > countersAt)) {
            throw image.refusal(
                    start,
                    "this .profraw has only counters, and its functions are described in the program",
                    "Join the two with llvm-profdata merge --debug-info or --binary-file, and give the .profdata.");
        }
        bitmapsAt = image.skip(countersEnd, next(true), 1, "the counters");
        bitmapsEnd = image.skip(bitmapsAt, next(hasBitmaps), 1, "the bitmaps");
        int uniformAt = image.skip(bitmapsEnd, next(hasBitmaps), 1, "the bitmaps");
        int uniformEnd = image.skip(uniformAt, next(hasUniform), 8, "the uniform counters");
        if (uniformEnd > uniformAt) {
            file.extras.unread.add(BinaryFile.UNIFORM_BRANCHES);
        }
        namesAt = image.skip(uniformEnd, next(hasUniform), 1, "the uniform counters");
        next(hasUniform);
        namesEnd = image.skip(namesAt, next(true), 1, "the names");
        countersDistance = next(true);
        bitmapsDistance = next(hasBitmaps);
        next(true);
        int vtablesAt = image.skipPadded(namesAt, namesEnd - namesAt, "the names");
        int vtableSize = pointer == 8 ? 24 : 16;
        int vtableNamesAt = image.skip(vtablesAt, next(hasVtables), vtableSize, "the vtables");
        for (int at = vtablesAt; at < vtableNamesAt; at += vtableSize) {
            vtablesByAddress.putIfAbsent(address(at + 8), at);
        }
        long vtableNames = next(hasVtables);
        valuesAt = image.skipPadded(vtableNamesAt, vtableNames, "the vtable names");
        file.vtables.read(vtableNamesAt, vtableNamesAt + (int) vtableNames);
    }

    /** Adds the functions to the file's records, and returns where this profile ends. */
    int readRecords() {
        file.records.reserve(file.records.size == 0 ? functions : 0);
        // In a temporal profile, a function's first eight bytes say when it first ran.
        int stamp = (file.flags & Dialect.TEMPORAL) != 0 ? 8 / counterWidth : 0;
        // Copies of a weak function may share their counters. More sharing would let a small file fill the memory.
        long unclaimed = 4L * (bitmapsEnd - countersAt);
        int values = valuesAt;
        for (int i = 0, at = recordsAt; i < functions; i++, at += recordSize) {
            long counters = image.u32(at + countField);
            int first = locate(at + 16, countersDistance, countersAt, countersEnd, counters * counterWidth, at);
            long bitmap = hasBitmaps ? image.u32(at + countField + (kinds == 3 ? 12 : 8)) : 0;
            unclaimed -= counters * counterWidth + bitmap;
            if (unclaimed < 0) {
                throw image.fault(at, "the functions claim more counters than the file has");
            }
            if (bitmap > 0) {
                int from = locate(at + bitmapField, bitmapsDistance, bitmapsAt, bitmapsEnd, bitmap, at);
                byte[] bytes = Arrays.copyOfRange(image.bytes, from, from + (int) bitmap);
                file.bitmaps.add(new BinaryFile.Bitmap(file.records.size, bytes));
            }
            long sites = 0;
            for (int kind = 0; kind < kinds; kind++) {
                sites |= Records.pack(image.u16(at + countField + 4 + 2 * kind), kind);
            }
            if (sites != 0 && ValueData.check(image, values) != sites) {
                throw image.fault(values, "the value sites do not fit their function");
            }
            file.records.add(
                    image,
                    at,
                    image.u64(at),
                    image.u64(at + 8),
                    counters - stamp,
                    first + stamp * counterWidth,
                    sites,
                    sites == 0 ? 0 : values);
            values += sites == 0 ? 0 : (int) image.u32(values);
        }
        return values;
    }

    void readNames(NameList list) {
        list.read(namesAt, namesEnd);
    }

    /** Returns the key of the function at an address, or 0. All look-ups of one profile come before the next one's. */
    long functionAt(long address) {
        if (functionsByAddress == null) {
            functionsByAddress = file.records.addresses(functions);
            for (int i = 0, at = recordsAt; i < functions; i++, at += recordSize) {
                long own = address(at + addressField);
                if (own != 0) {
                    functionsByAddress.putIfAbsent(own, at);
                }
            }
        }
        int record = functionsByAddress.get(address);
        return record < 0 ? 0 : image.u64(record);
    }

    /** Returns the key of the vtable that an address lies in, or 0. */
    long vtableAt(long address) {
        Map.Entry<Long, Integer> vtable = vtablesByAddress.floorEntry(address);
        return vtable != null
                        && vtable.getKey() != 0
                        && address - vtable.getKey() < image.u32(vtable.getValue() + 8 + pointer)
                ? image.u64(vtable.getValue())
                : 0;
    }

    /** Finds a record's counters or bitmap. It stores their distance from itself, and the header that of the sections. */
    private int locate(int distanceAt, long sectionDistance, int from, int to, long length, int record) {
        long offset = address(distanceAt) - sectionDistance + (record - recordsAt);
        offset = pointer == 4 ? (int) offset : offset;
        if (offset < 0 || offset > to - from - length) {
            throw image.fault(record, "a function's counters or bitmap lie outside their section");
        }
        return from + (int) offset;
    }

    private long address(int at) {
        return pointer == 8 ? image.u64(at) : image.u32(at);
    }

    /** Returns the header's next field, or 0 for one that this version lacks. */
    private long next(boolean present) {
        field += present ? 8 : 0;
        return present ? image.u64(field - 8) : 0;
    }
}
