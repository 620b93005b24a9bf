package dev.pgo.interop.internal.llvm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@code .profraw}: a {@link RawProfile} for the program, and one for each instrumented library that it loaded. */
final class RawFile extends BinaryFile {
    private static final long MAGIC_64 = 0xff6c70726f667281L;
    private static final long MAGIC_32 = 0xff6c70726f665281L;

    private static final int PAGE = 4096;

    // Raw version 8 is LLVM 14 to 17, 9 is LLVM 18, 10 is LLVM 19 to 22, and 11 is LLVM 23. These are the indexed
    // versions that suit all of its compilers, and the newest that any of them reads.
    private static final int OLDEST = 8;
    private static final int[] SUITED = {7, 11, 12, 12};
    private static final int[] READABLE = {10, 11, 13, 14};

    private final List<RawProfile> profiles = new ArrayList<>();
    private final TreeMap<Integer, RawProfile> byFirstRecord = new TreeMap<>();
    private @Nullable String[] names = {};
    private int callSites;
    private int movedSites;

    RawFile(Image image, Records records) {
        super(image, records);
        image.bigEndian = image.u8(0) == 0xff;
        long magic = image.u64(0);
        long all = 0;
        int newest = OLDEST;
        for (int at = 0; at < image.size; ) {
            image.skip(at, 2, 8, "a header");
            if (image.u64(at) != magic) {
                throw image.fault(at, "expected another profile or the end of the file");
            }
            int version = readVersion(at + 8, OLDEST, OLDEST + SUITED.length - 1);
            long mixed = ~(Dialect.CONTEXT_SENSITIVE | Dialect.TEMPORAL);
            if (at > 0 && (flags & mixed) != (all & mixed)) {
                throw image.refusal(
                        at + 8,
                        "the file has profiles of two kinds, " + Dialect.of(all) + " and " + Dialect.of(flags),
                        "Build the program and its libraries with the same options.");
            }
            all |= flags;
            newest = Math.max(newest, version);
            int first = records.size;
            RawProfile profile = new RawProfile(this, at, version, magic == MAGIC_64 ? 8 : 4);
            profiles.add(profile);
            byFirstRecord.put(first, profile);
            at = profile.readRecords();
            while (at < image.size && image.bytes[at] == 0) {
                at++;
            }
        }
        flags = all;
        stateVersion(SUITED[newest - OLDEST], READABLE[newest - OLDEST]);
    }

    /** Returns whether a file's first eight bytes, in either order, are a raw profile's. */
    static boolean isMagic(long word) {
        long swapped = Long.reverseBytes(word);
        return word == MAGIC_64 || word == MAGIC_32 || swapped == MAGIC_64 || swapped == MAGIC_32;
    }

    @Override
    String ending() {
        return ".profraw";
    }

    @Override
    boolean hasByteCounters() {
        return (flags & Dialect.BYTE_COVERAGE) != 0;
    }

    @Override
    String symbol(int record) {
        if (names.length == 0) {
            NameList list = new NameList(image);
            for (RawProfile profile : profiles) {
                profile.readNames(list);
            }
            names = new String[records.size];
            Arrays.setAll(names, each -> list.byKey().get(records.keys[each]));
        }
        String name = names[record];
        if (name == null) {
            throw image.fault(records.places[record], "a function's name is not among the file's names");
        }
        return name;
    }

    /**
     * With %m, the runtime adds runs up by raw address. A position-independent program lies some pages further in each
     * run, so one target comes at several addresses with the same place in their page, and only the last has a name.
     */
    @Override
    void inspectCallSite(int record, int from, int count) {
        int hottest = from;
        for (int at = from; at < from + 16 * count; at += 16) {
            hottest = Long.compareUnsigned(image.u64(at + 8), image.u64(hottest + 8)) > 0 ? at : hottest;
        }
        long target = image.u64(hottest);
        boolean moved = false;
        for (int at = from; at < from + 16 * count && !moved; at += 16) {
            long other = image.u64(at);
            moved = other != target
                    && (other - target) % PAGE == 0
                    && (keyOfTarget(record, ValueData.CALLS, other) == 0
                            || keyOfTarget(record, ValueData.CALLS, target) == 0);
        }
        callSites++;
        movedSites += moved ? 1 : 0;
    }

    @Override
    List<String> warnings() {
        // A few sites have two such targets by chance.
        return 2 * movedSites <= callSites
                ? List.of()
                : List.of(
                        "Several runs were added up inside one .profraw, as %m in LLVM_PROFILE_FILE does, and that has turned the"
                                + " targets of indirect calls into unknown ones, which the compiler cannot promote. Write one file for"
                                + " each process, with %p.");
    }

    @Override
    long keyOfTarget(int record, int kind, long address) {
        RawProfile profile = profiles.size() == 1
                ? profiles.get(0)
                : byFirstRecord.floorEntry(record).getValue();
        return kind == ValueData.CALLS ? profile.functionAt(address) : profile.vtableAt(address);
    }
}
