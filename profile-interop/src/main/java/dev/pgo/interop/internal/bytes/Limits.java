package dev.pgo.interop.internal.bytes;

/** The limits on other toolchains' files. docs/toolchains.md states them; keep the two alike. */
public final class Limits {
    /** Compressed data may unpack to this many bytes, plus {@link #UNPACK_RATIO} for each packed byte. */
    public static final long UNPACK_ALLOWANCE = 4 << 20;

    /** Real profiles pack 3 to 20 times; deflate's most is about 1,000. */
    public static final int UNPACK_RATIO = 100;

    /** Bytes of a {@code .mibc}'s assembly, a pprof file or one of GCC's, each of which is held whole. */
    public static final int FILE_BYTES = 256 << 20;

    /** Bytes of a {@code .profraw} or {@code .profdata}, which is held whole. */
    public static final int LLVM_BYTES = 1 << 30;

    /** Characters of a name, a line of text or a JSON string. */
    public static final int TEXT_LENGTH = 1 << 20;

    /** Counters or sites of one method, values of one site, or numbers of one record. */
    public static final int ITEMS = 1_000_000;

    /** Levels of JSON, or of types within types. */
    public static final int DEPTH = 200;

    /** Names that are put together from parts may total this many characters, plus {@link #NAME_RATIO} per byte. */
    public static final long NAME_ALLOWANCE = 4 << 20;

    public static final int NAME_RATIO = 32;

    private Limits() {}
}
