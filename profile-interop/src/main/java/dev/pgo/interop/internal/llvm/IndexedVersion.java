package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Facts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * Chooses the version of an indexed file. A compiler refuses one that is newer than its own, and the version also tells
 * it how front-end hashes were made. So each input states what suits its compiler, and in a sum the newest one decides.
 */
final class IndexedVersion {
    /** A table of facts, whose values sort so that the newer compiler wins among inputs of one time. */
    static final String TABLE = Facts.VERSIONS;

    /** The version that suits the input's compiler, in two digits. Text does not say. */
    private static final String SUITED = "indexed";

    /** What format 1.1 stored in place of {@link #SUITED} for a raw input. */
    private static final String SUITED_RAW = "for raw";

    /** The newest version that the input's compiler might read, in two digits. Only a raw file tells. */
    private static final String READABLE = "readable";

    private static final int ANY = 99;

    /** "yes" if front-end hashes are those of clang 22 or later, "no" if they are not, and absent if nothing shows. */
    private static final String MASKED = "masked";

    /** Version 14 adds only what pgo drops, and its compilers read 13. */
    private static final int NEWEST_WRITTEN = IndexedFile.MASKED_HASHES;

    private static final int CODE_BITS = 6;
    private static final int LAST_CODE = 40;

    private IndexedVersion() {}

    /**
     * Returns what an input says of its compiler.
     *
     * @param suited the version of an indexed file, the newest that all writers of a raw file can read, or 0 for text
     * @param readable the newest version that any writer of a raw file can read, or 0 for another file
     * @param hashes of all its functions
     */
    static Map<String, String> facts(int suited, int readable, long flags, Supplier<LongStream> hashes) {
        Map<String, String> facts = new HashMap<>();
        boolean isIndexed = suited > 0 && readable == 0;
        if (suited > 0) {
            facts.put(SUITED, (suited < 10 ? "0" : "") + suited);
            facts.put(READABLE, Integer.toString(readable > 0 ? readable : ANY));
        }
        if ((flags & Dialect.IR) == 0) {
            String masked = !isIndexed ? masked(hashes.get()) : suited >= IndexedFile.MASKED_HASHES ? "yes" : "no";
            if (!masked.isEmpty()) {
                facts.put(MASKED, masked);
            }
        }
        return facts;
    }

    static int of(Facts facts, long flags, List<Function> functions) {
        Map<String, String> table = facts.table(TABLE);
        String stated = table.getOrDefault(SUITED, table.getOrDefault(SUITED_RAW, ""));
        int suited = stated.matches("0[3-9]|1[0-4]") ? Math.min(Integer.parseInt(stated), NEWEST_WRITTEN) : 0;
        int version = suited == 0 ? IndexedFile.USUAL : suited;
        if ((flags & Dialect.IR) == 0) {
            String masked = Objects.requireNonNullElseGet(
                    table.get(MASKED), () -> masked(functions.stream().mapToLong(Function::hash)));
            if (masked.equals("no") && version >= IndexedFile.MASKED_HASHES) {
                version = IndexedFile.USUAL;
            } else if (masked.equals("yes") && (suited == 0 || version == IndexedFile.VTABLES)) {
                version = IndexedFile.MASKED_HASHES;
            }
        }
        // What a newer compiler left from older days must not raise a version that the newest input has stated.
        return version == suited ? version : Math.max(version, needed(functions));
    }

    /** Returns whether the compiler of the newest input is sure to refuse a file that starts so. */
    static boolean isTooNew(byte[] head, Facts facts) {
        String readable = facts.get(TABLE, READABLE);
        return readable != null
                && readable.matches("\\d\\d")
                && head.length > 8
                && head[8] > Integer.parseInt(readable);
    }

    /** Returns the oldest version that holds all of these functions. */
    private static int needed(List<Function> functions) {
        int version = IndexedFile.OLDEST;
        for (Function function : functions) {
            if (function.hasVtables()) {
                return IndexedFile.VTABLES;
            }
            version = function.bitmap().length > 0 ? IndexedFile.BITMAPS : version;
        }
        return version;
    }

    /**
     * From 22, clang clears the top four bits of a front-end hash, and looks for such hashes only in a file of version 13
     * or later. A short function's hash shows nothing: it is just its statements' codes in a row. A longer one's is an
     * MD5, whose top bits are clear by chance one time in 16.
     */
    private static String masked(LongStream hashes) {
        long[] digests = hashes.filter(IndexedVersion::isDigest).toArray();
        long clear = Arrays.stream(digests).filter(hash -> hash >>> 60 == 0).count();
        return digests.length == 0 ? "" : 2 * clear > digests.length ? "yes" : "no";
    }

    private static boolean isDigest(long hash) {
        boolean digest = hash >>> 60 != 0;
        for (long rest = hash; rest != 0; rest >>>= CODE_BITS) {
            digest |= (rest & ((1 << CODE_BITS) - 1)) > LAST_CODE;
        }
        return digest;
    }
}
