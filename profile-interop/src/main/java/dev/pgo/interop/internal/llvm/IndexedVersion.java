package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Facts;
import java.util.List;

/**
 * Chooses the version of an indexed file. A compiler refuses one that is newer than its own, so this is the inputs'
 * version, or else the oldest that holds the profile.
 */
final class IndexedVersion {
    private static final int CODE_BITS = 6;
    private static final int LAST_CODE = 40;

    private IndexedVersion() {}

    static int of(Facts facts, long flags, List<Function> functions) {
        int indexed = stated(facts, Extras.INDEXED);
        int forRaw = stated(facts, Extras.FOR_RAW);
        int version = Math.max(IndexedFile.OLDEST, Math.max(indexed, forRaw));
        for (Function function : functions) {
            if (function.bitmap().length > 0) {
                version = Math.max(version, IndexedFile.BITMAPS);
            }
            if (!function.sites().isEmpty()
                    && !function.sites().get(ValueData.VTABLES).isEmpty()) {
                version = Math.max(version, IndexedFile.VTABLES);
            }
        }
        boolean open = forRaw == IndexedFile.VTABLES || (indexed == 0 && forRaw == 0);
        return open && (flags & Dialect.IR) == 0 && hasMaskedHashes(functions) ? IndexedFile.MASKED_HASHES : version;
    }

    private static int stated(Facts facts, String key) {
        String version = facts.get(Extras.VERSIONS, key);
        return version != null && version.matches("0[7-9]|1[0-3]") ? Integer.parseInt(version) : 0;
    }

    /**
     * Tells whether front-end hashes come from clang 22 or later, which clears their top four bits, and looks for such
     * hashes only in a file of version 13. Neither raw files nor text say. A short function's hash shows nothing: it is
     * just its statements' codes in a row. A longer one's is an MD5, whose top bits are rarely clear by chance.
     */
    private static boolean hasMaskedHashes(List<Function> functions) {
        boolean digests = false;
        for (Function function : functions) {
            if (function.hash() >>> 60 != 0) {
                return false;
            }
            for (long rest = function.hash(); rest != 0; rest >>>= CODE_BITS) {
                digests |= (rest & ((1 << CODE_BITS) - 1)) > LAST_CODE;
            }
        }
        return digests;
    }
}
