package dev.pgo.format.model;

import org.jspecify.annotations.Nullable;

/**
 * What a toolchain's compiler decides from a profile, with its default thresholds. A rule is null where the compiler
 * has none, or a profile cannot show it.
 *
 * @param compiler whose rules they are
 * @param heat what is ranked to find the hot code: the hottest that together hold {@link #HOT} of the counts
 * @param calls for a virtual or indirect call
 * @param interfaceCalls for a call through an interface
 * @param sizes for a copy or comparison of memory
 */
public record CompilerRules(
        Compiler compiler,
        Heat heat,
        @Nullable Guards calls,
        @Nullable Guards interfaceCalls,
        @Nullable Guards sizes) {

    /** The part of all counts that the hot code holds. */
    public static final double HOT = 0.99;

    /** HotSpot prunes a side that was never taken once it has this many observations. The others are held to it. */
    public static final int ENOUGH_TO_PRUNE = 40;

    private static final Guards BY_TYPES = new Guards(1, 0.90, 0, 2, 0, false, false);

    static final CompilerRules HOTSPOT = new CompilerRules(Compiler.HOTSPOT, Heat.METHODS, BY_TYPES, BY_TYPES, null);

    /** Native Image's own thresholds are not published. */
    static final CompilerRules GRAALVM = new CompilerRules(Compiler.OTHER, Heat.METHODS, BY_TYPES, BY_TYPES, null);

    static final CompilerRules LLVM = new CompilerRules(
            Compiler.LLVM,
            Heat.COUNTERS,
            new Guards(3, 0.30, 0.05, 0, 0, true, false),
            null,
            new Guards(3, 0.40, 0, 0, 1_000, false, true));

    /** GCC gives a fast path to a value that has half of a hot site's count. */
    static final CompilerRules GCC = new CompilerRules(
            Compiler.OTHER,
            Heat.COUNTERS,
            new Guards(1, 0.5, 0, 0, 0, true, false),
            null,
            new Guards(1, 0.5, 0, 0, 0, true, false));

    /** A sampled line lists its callee also where the call is direct, so how hot it is shows no promotion. */
    static final CompilerRules LLVM_SAMPLES =
            new CompilerRules(Compiler.LLVM, Heat.COUNTERS, new Guards(3, 0.30, 0.05, 0, 0, false, false), null, null);

    static final CompilerRules DOTNET = new CompilerRules(
            Compiler.OTHER,
            Heat.METHODS,
            new Guards(1, 0.30, 0, 0, 0, false, false),
            new Guards(1, 0.25, 0, 0, 0, false, false),
            null);

    static final CompilerRules GO =
            new CompilerRules(Compiler.GO, Heat.CALLS, new Guards(1, 0, 0, 0, 0, false, false), null, null);

    /** Samples of a JVM show none of its decisions, though its log does. */
    static final CompilerRules HOTSPOT_SAMPLES = new CompilerRules(Compiler.HOTSPOT, Heat.METHODS, null, null, null);

    static final CompilerRules NONE = new CompilerRules(Compiler.OTHER, Heat.METHODS, null, null, null);

    /** The compilers whose logs can be read. More may come. */
    public enum Compiler {
        HOTSPOT,
        LLVM,
        GO,
        OTHER
    }

    /** What is hot or not. */
    public enum Heat {
        METHODS,
        COUNTERS,
        /** Pairs of a call and a callee. A hot call may inline a larger function. */
        CALLS
    }

    /**
     * Which of a site's values get a test and a fast path of their own, taken from the most common down.
     *
     * @param most how many do at most
     * @param ofRest the part of the count not yet taken that a value needs
     * @param ofAll the part of the whole count that it needs
     * @param allUpTo a site that saw no more types than this gets a test for each, whatever their shares
     * @param fromCount the count that a value needs
     * @param hotOnly whether the site must be as hot as a hot counter
     * @param ranges whether a size above 8 stands for a range of sizes unless it is a power of two, as in LLVM
     */
    public record Guards(
            int most, double ofRest, double ofAll, int allUpTo, long fromCount, boolean hotOnly, boolean ranges) {
        /** Returns whether a value can get a fast path. */
        public boolean canGuard(String value) {
            return !ranges || value.matches("[0-8]|16|32|64|128");
        }
    }

    /** Returns the rule for a site, or null if the compiler decides nothing from its values. */
    public @Nullable Guards guards(Site site) {
        return switch (site.kind()) {
            case RECEIVER -> compiler == Compiler.LLVM ? null : site.interfaceCall() ? interfaceCalls : calls;
            case CALL_TARGET -> site.interfaceCall() ? interfaceCalls : calls;
            case CALL -> heat == Heat.CALLS ? calls : null;
            case VALUE -> sizes;
            default -> null;
        };
    }
}
