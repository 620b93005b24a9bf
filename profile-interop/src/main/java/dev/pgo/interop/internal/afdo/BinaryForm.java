package dev.pgo.interop.internal.afdo;

import dev.pgo.format.model.Place;
import dev.pgo.interop.internal.format.Head;
import java.nio.ByteBuffer;

/**
 * The constants of the binary forms, as LLVM's {@code SampleProf.h} has them. Numbers are LEB128. After the magic and
 * the version, the plain form has a summary, the names and the functions. The extended form has a table of sections,
 * each with its kind, flags, offset and size as 64-bit numbers.
 */
final class BinaryForm {
    /** "SPROF42", and a byte for the form. */
    static final long MAGIC = 0x5350524f46343200L;

    static final int PLAIN = 0xff;
    static final int EXTENDED = 4;
    static final int COMPACT = 2;
    static final int VERSION = 103;

    static final int SUMMARY = 1;
    static final int NAMES = 2;
    static final int SYMBOLS = 3;
    static final int OFFSETS = 4;
    static final int METADATA = 5;
    static final int CONTEXT_NAMES = 6;
    static final int FUNCTIONS = 32;

    // Flags of any section. A flat one has the functions that inlined nothing, which ThinLTO's link step skips.
    static final long COMPRESSED = 1;
    static final long FLAT = 2;

    // Flags of the summary.
    static final long PARTIAL = 1L << 32;
    static final long FULL_CONTEXT = 1L << 33;
    static final long FLOW_SENSITIVE = 1L << 34;
    static final long PREINLINED = 1L << 36;
    static final long VTABLES = 1L << 37;

    // Flags of the names.
    static final long MD5 = 1L << 32;
    static final long FIXED_MD5 = 1L << 33;
    static final long UNIQUE_SUFFIXES = 1L << 34;

    // A flag of the offsets, and two of the metadata.
    static final long ORDERED = 1L << 32;
    static final long PROBES = 1L << 32;
    static final long ATTRIBUTES = 1L << 33;

    /** What stands before the digits of a name of which only the hash is known. */
    static final String HASHED = "md5:";

    static final String REMEDY = "Copy the file again, or write it again with llvm-profdata merge --sample.";
    static final String TOO_DEEP = "inlined calls nest past the limit of " + Place.MAX_DEPTH + " levels";

    private static final String MAGIC_END = "\u00d0\u00b1\u00f4\u00c9\u0094\u00a8S";

    private BinaryForm() {}

    /** Returns the key of the flag which says that the sections of one kind are compressed. */
    static String compressed(long kind) {
        return "compressed-" + kind;
    }

    static boolean recognises(Head head) {
        return head.startsWith("\u00ff\u00e5" + MAGIC_END, "\u0084\u00e4" + MAGIC_END, "\u0082\u00e4" + MAGIC_END);
    }

    /** GCC's sample profiles start as its {@code .gcda} files do, but go on with no stamp and a tag of their own. */
    static boolean isGcc(Head head) {
        long stampAndTag =
                head.bytes().length < 16 ? 0 : ByteBuffer.wrap(head.bytes()).getLong(8);
        return head.startsWith("adcg") && (stampAndTag == 0xaa || stampAndTag == 0xa8);
    }
}
