package dev.pgo.format.model;

import java.util.Map;

/**
 * What a toolchain's profiles mean, and what its compiler does with them. The constants are the known values of {@link Header#toolchain()}; a newer file may
 * hold others, of which nothing is assumed.
 */
public final class Toolchain {
    /** Collected by the pgo agent. */
    public static final String JVM = "jvm";

    /** LLVM instrumentation. */
    public static final String LLVM = "llvm";

    /** .NET's {@code .mibc}. */
    public static final String DOTNET = "dotnet";

    /** GraalVM Native Image's {@code .iprof}. */
    public static final String GRAALVM = "graalvm";

    /** A CPU profile of a Go program. */
    public static final String GO = "go";

    /** Any other profile in pprof's format. */
    public static final String PPROF = "pprof";

    /** The execution samples of a JFR recording. */
    public static final String JFR = "jfr";

    /** Which methods a profile has a record of. */
    private enum Listing {
        ALL,
        LOADED_CLASSES,
        WHAT_RAN,
        WHAT_WAS_SAMPLED
    }

    private static final Toolchain UNKNOWN = new Toolchain(Listing.WHAT_RAN, CompilerRules.NONE);
    private static final Toolchain OLD_JVM = new Toolchain(Listing.LOADED_CLASSES, CompilerRules.OLD_HOTSPOT);

    private static final Map<String, Toolchain> KNOWN = Map.of(
            JVM, new Toolchain(Listing.LOADED_CLASSES, CompilerRules.HOTSPOT),
            LLVM, new Toolchain(Listing.ALL, CompilerRules.LLVM),
            DOTNET, new Toolchain(Listing.WHAT_RAN, CompilerRules.DOTNET),
            GRAALVM, new Toolchain(Listing.WHAT_RAN, CompilerRules.GRAALVM),
            GO, new Toolchain(Listing.WHAT_WAS_SAMPLED, CompilerRules.GO),
            PPROF, new Toolchain(Listing.WHAT_WAS_SAMPLED, CompilerRules.NONE),
            JFR, new Toolchain(Listing.WHAT_WAS_SAMPLED, CompilerRules.HOTSPOT_SAMPLES));

    private final Listing listing;
    private final CompilerRules rules;

    private Toolchain(Listing listing, CompilerRules rules) {
        this.listing = listing;
        this.rules = rules;
    }

    /** Returns the description of the toolchain that a profile comes from. */
    public static Toolchain of(Header header) {
        String release = header.facts().get("jvm", "release");
        boolean old = header.toolchain().equals(JVM) && release != null && release.matches("[89]|1[0-7]");
        return old ? OLD_JVM : KNOWN.getOrDefault(header.toolchain(), UNKNOWN);
    }

    /** Returns what its compiler decides from a profile. */
    public CompilerRules rules() {
        return rules;
    }

    /** Returns whether the counts are samples, of which there were {@link Header#samples()}. */
    public boolean sampled() {
        return listing == Listing.WHAT_WAS_SAMPLED;
    }

    /** Returns whether a profile has every method of the classes that were loaded, and none of the others. */
    public boolean listsWholeClasses() {
        return listing == Listing.LOADED_CLASSES;
    }

    /** Returns whether a profile leaves out what it did not see run, so that a missing method may still exist. */
    public boolean listsOnlyWhatRan() {
        return listing == Listing.WHAT_RAN || sampled();
    }
}
