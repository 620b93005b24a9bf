package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A raw or an indexed file whose structure has been checked and whose records have been found. Names are decoded only
 * on demand, since most files of a merge repeat those of an earlier one.
 */
abstract class BinaryFile {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bitmap(int record, byte[] bytes) {}

    static final String UNIFORM_BRANCHES = "which branches the threads of a GPU took alike";

    final Image image;
    final Records records;
    final NameList vtables;
    final Extras extras = new Extras();
    final List<Bitmap> bitmaps = new ArrayList<>();
    long flags;

    BinaryFile(Image image, Records records) {
        this.image = image;
        this.records = records;
        vtables = new NameList(image);
        records.clear();
    }

    abstract String ending();

    /** Returns a number that the files of one build have in common, once all records are found. */
    final long build() {
        return records.fingerprint ^ (flags & Dialect.CONTEXT_SENSITIVE);
    }

    /** Returns a record's name. */
    abstract String symbol(int record);

    /** Returns a part of a record's name as a number that sorts as it does, with zeros past the end. */
    long eightCharacters(int record, int from) {
        String name = symbol(record);
        long packed = 0;
        for (int i = from; i < from + Long.BYTES; i++) {
            packed = packed << Byte.SIZE | (i < name.length() ? Math.min(name.charAt(i), Byte.MAX_VALUE) : 0);
        }
        return packed;
    }

    /** Refuses a name that does not match its key. It may run beside {@link #symbol}. */
    void checkName(int record, Symbols symbols) {}

    /** Returns the {@link Symbols#key} of a function or vtable that one of a record's sites saw, or 0. */
    abstract long keyOfTarget(int record, int kind, long value);

    /** Sees the pairs of value and count that one of a record's call sites has at a place. */
    void inspectCallSite(int record, int from, int count) {}

    /** Returns what is amiss with the file, once its counts are read. */
    List<String> warnings() {
        return List.of();
    }

    /** Returns whether each counter is a byte, which is 0 if its block ran. */
    boolean hasByteCounters() {
        return false;
    }

    /** Returns the count that a function's first counter stands for. */
    long firstCounter(MethodShape shape, long stored) {
        return stored;
    }

    /** Stores what suits this file's compiler, once all records are found. */
    final void stateVersion(int suited, int readable) {
        extras.versions(
                IndexedVersion.facts(suited, readable, flags, () -> Arrays.stream(records.hashes, 0, records.size)));
    }

    /** Takes the flags from the version word at a place, and returns the version. */
    final int readVersion(int at, int oldest, int newest) {
        long word = image.u64(at);
        long version = word & 0xffffffffL;
        if (version < oldest || version > newest) {
            throw image.refusal(
                    at,
                    "this " + ending() + " is of version " + version + ", and pgo reads " + oldest + " to " + newest,
                    "Turn it into text with its own compiler's llvm-profdata merge --text.");
        }
        flags = word - version;
        if ((flags & ~Dialect.KNOWN) != 0) {
            throw image.refusal(
                    at,
                    "it has a flag that pgo does not know",
                    "Copy the file again or, if it is whole, turn it into text with llvm-profdata merge --text.");
        }
        if ((flags & Dialect.TEMPORAL) != 0) {
            extras.unread.add("its temporal traces");
        }
        if ((flags & Dialect.HEAP) != 0) {
            extras.unread.add("its heap profile (MemProf)");
        }
        return (int) version;
    }
}
