package dev.pgo.format.model;

import dev.pgo.format.model.Toolchain.CompilerRules.Compiler;
import dev.pgo.format.model.Toolchain.CompilerRules.Guards;
import dev.pgo.format.model.Toolchain.CompilerRules.Heat;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a toolchain's profiles mean, and what its compiler does with them. Code asks for a {@link Trait}, never for which
 * toolchain it has.
 *
 * @param name as files and JSON have it
 * @param usualFile what its users call the profile that their builds read
 * @param rules what its compiler decides from a profile
 * @param traits what sets its profiles apart
 */
public record Toolchain(String name, String usualFile, CompilerRules rules, Set<Trait> traits) {
    /** What sets a toolchain's profiles apart. With none, a profile has exact counts for all code of a program. */
    public enum Trait {
        /** The counts are samples, of which there were {@link Header#samples()}. */
        SAMPLED,
        /** A profile leaves out the methods that it did not see run, so a missing method may still exist. */
        LISTS_ONLY_WHAT_RAN,
        /** A record leaves out the branches that did not run, so its schema can change while its code does not. */
        LISTS_ONLY_BRANCHES_THAT_RAN,
        /** A record lists the {@linkplain Place places} that were sampled, so records of one name add up whatever their schemas. */
        LISTS_PLACES,
        /** A profile has every method of the classes that were loaded, and none of the others. */
        LISTS_WHOLE_CLASSES,
        /** A run has all functions of the object files of the programs that ran, so a missing object may still exist. */
        LISTS_WHOLE_OBJECTS,
        /** Blocks know their number of instructions, which gives the work. */
        COUNTS_WORK,
        /** The compiler stops at a record that has a function's name and not its schema. */
        REFUSES_OTHER_SCHEMAS,
        /** Names are the linker's symbols. */
        MANGLED_NAMES,
        /** The compiler finds a call by its distance from the function's first line, which a record must have. */
        NEEDS_START_LINES,
        /** The compiler refuses rounded counts, so records are only added and scaled by whole multiples. */
        WHOLE_MULTIPLES,
        /** A profile without counters has no dialect, and goes with any. */
        OPTIONAL_DIALECT,
        /** A record has a JVM method's flow graph by bci, and names its source file without the package's folders. */
        DESCRIBES_CLASS_FILES,
        /** A function can have a second record, which was counted after inlining. */
        CONTEXT_SENSITIVE_RECORDS
    }

    // Filled only while the constants below are made.
    private static final Map<String, Toolchain> KNOWN = new HashMap<>();

    private static final Guards BY_TYPES = new Guards(1, 0.90, 0, 2, 0, false, false);
    private static final Guards HALF_OF_A_HOT_SITE = new Guards(1, 0.5, 0, 0, 0, true, false);
    private static final CompilerRules NO_RULES = new CompilerRules(Compiler.OTHER, Heat.METHODS, null, null, null);

    /** Collected by the pgo agent. */
    public static final Toolchain JVM = define(
            "jvm",
            "merged.prof",
            new CompilerRules(Compiler.HOTSPOT, Heat.METHODS, BY_TYPES, BY_TYPES, null),
            Trait.LISTS_WHOLE_CLASSES,
            Trait.COUNTS_WORK,
            Trait.DESCRIBES_CLASS_FILES);

    /** LLVM instrumentation. */
    public static final Toolchain LLVM = define(
            "llvm",
            "app.profdata",
            new CompilerRules(
                    Compiler.LLVM,
                    Heat.COUNTERS,
                    new Guards(3, 0.30, 0.05, 0, 0, true, false),
                    null,
                    new Guards(3, 0.40, 0, 0, 1_000, false, true)),
            Trait.MANGLED_NAMES,
            Trait.CONTEXT_SENSITIVE_RECORDS);

    /** GCC's {@code .gcda} files. */
    public static final Toolchain GCC = define(
            "gcc",
            "gcda/",
            new CompilerRules(Compiler.OTHER, Heat.COUNTERS, HALF_OF_A_HOT_SITE, null, HALF_OF_A_HOT_SITE),
            Trait.MANGLED_NAMES,
            Trait.WHOLE_MULTIPLES,
            Trait.LISTS_WHOLE_OBJECTS,
            Trait.REFUSES_OTHER_SCHEMAS);

    /** .NET's {@code .mibc}. */
    public static final Toolchain DOTNET = define(
            "dotnet",
            "app.mibc",
            new CompilerRules(
                    Compiler.OTHER,
                    Heat.METHODS,
                    new Guards(1, 0.30, 0, 0, 0, false, false),
                    new Guards(1, 0.25, 0, 0, 0, false, false),
                    null),
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.OPTIONAL_DIALECT);

    /** GraalVM Native Image's {@code .iprof}. Its thresholds are not published, so these are HotSpot's. */
    public static final Toolchain GRAALVM = define(
            "graalvm",
            "default.iprof",
            new CompilerRules(Compiler.OTHER, Heat.METHODS, BY_TYPES, BY_TYPES, null),
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.LISTS_ONLY_BRANCHES_THAT_RAN);

    /** A CPU profile of a Go program. */
    public static final Toolchain GO = define(
            "go",
            "default.pgo",
            new CompilerRules(Compiler.GO, Heat.CALLS, new Guards(1, 0, 0, 0, 0, false, false), null, null),
            Trait.SAMPLED,
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.NEEDS_START_LINES);

    /** Any other profile in pprof's format. */
    public static final Toolchain PPROF =
            define("pprof", "merged.prof", NO_RULES, Trait.SAMPLED, Trait.LISTS_ONLY_WHAT_RAN);

    /** The execution samples of a JFR recording. They show none of the JVM's decisions, though its log does. */
    public static final Toolchain JFR = define(
            "jfr",
            "merged.prof",
            new CompilerRules(Compiler.HOTSPOT, Heat.METHODS, null, null, null),
            Trait.SAMPLED,
            Trait.LISTS_ONLY_WHAT_RAN);

    /** LLVM's sample profiles. A line lists the callee of a direct call too, so its heat shows no promotion. */
    public static final Toolchain AUTOFDO = define(
            "autofdo",
            "app.afdo",
            new CompilerRules(Compiler.LLVM, Heat.COUNTERS, new Guards(3, 0.30, 0.05, 0, 0, false, false), null, null),
            Trait.SAMPLED,
            Trait.MANGLED_NAMES,
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.LISTS_ONLY_BRANCHES_THAT_RAN,
            Trait.LISTS_PLACES);

    /** Copies the traits. */
    public Toolchain {
        traits = Set.copyOf(traits);
    }

    private static Toolchain define(String name, String usualFile, CompilerRules rules, Trait... traits) {
        Toolchain toolchain = new Toolchain(name, usualFile, rules, Set.of(traits));
        KNOWN.put(name, toolchain);
        return toolchain;
    }

    /** Returns the toolchain of a name. A newer file may name one that this release does not know. */
    public static Toolchain named(String name) {
        Toolchain known = KNOWN.get(name);
        return known != null ? known : new Toolchain(name, "merged.prof", NO_RULES, Set.of(Trait.LISTS_ONLY_WHAT_RAN));
    }

    /** Returns whether its profiles have a trait. */
    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Returns whether the counts are {@linkplain Trait#SAMPLED samples}. */
    public boolean sampled() {
        return has(Trait.SAMPLED);
    }

    /** Returns whether a profile lists all code of a program, whether or not it ran. */
    public boolean listsAllCode() {
        return !has(Trait.LISTS_ONLY_WHAT_RAN) && !has(Trait.LISTS_WHOLE_CLASSES);
    }

    // A record's own equals and hashCode are linked at run time, which the agent must not cause in its host.
    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Toolchain other && name.equals(other.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }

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
}
