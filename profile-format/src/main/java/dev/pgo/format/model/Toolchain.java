package dev.pgo.format.model;

import java.util.List;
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
        /** A record lists the {@link Places} that were sampled, so records of one name add up whatever their schemas. */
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
        /** The compiler refuses rounded counts, so records are only added and scaled by {@link WholeMultiples}. */
        WHOLE_MULTIPLES,
        /** A profile without counters has no dialect, and goes with any. */
        OPTIONAL_DIALECT
    }

    /** Collected by the pgo agent. */
    public static final Toolchain JVM =
            of("jvm", "merged.prof", CompilerRules.HOTSPOT, Trait.LISTS_WHOLE_CLASSES, Trait.COUNTS_WORK);

    /** LLVM instrumentation. */
    public static final Toolchain LLVM = of("llvm", "app.profdata", CompilerRules.LLVM, Trait.MANGLED_NAMES);

    /** GCC's {@code .gcda} files. */
    public static final Toolchain GCC = of(
            "gcc",
            "gcda/",
            CompilerRules.GCC,
            Trait.MANGLED_NAMES,
            Trait.WHOLE_MULTIPLES,
            Trait.LISTS_WHOLE_OBJECTS,
            Trait.REFUSES_OTHER_SCHEMAS);

    /** .NET's {@code .mibc}. */
    public static final Toolchain DOTNET =
            of("dotnet", "app.mibc", CompilerRules.DOTNET, Trait.LISTS_ONLY_WHAT_RAN, Trait.OPTIONAL_DIALECT);

    /** GraalVM Native Image's {@code .iprof}. */
    public static final Toolchain GRAALVM = of(
            "graalvm",
            "default.iprof",
            CompilerRules.GRAALVM,
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.LISTS_ONLY_BRANCHES_THAT_RAN);

    /** A CPU profile of a Go program. */
    public static final Toolchain GO = of(
            "go", "default.pgo", CompilerRules.GO, Trait.SAMPLED, Trait.LISTS_ONLY_WHAT_RAN, Trait.NEEDS_START_LINES);

    /** Any other profile in pprof's format. */
    public static final Toolchain PPROF =
            of("pprof", "merged.prof", CompilerRules.NONE, Trait.SAMPLED, Trait.LISTS_ONLY_WHAT_RAN);

    /** The execution samples of a JFR recording. */
    public static final Toolchain JFR =
            of("jfr", "merged.prof", CompilerRules.HOTSPOT_SAMPLES, Trait.SAMPLED, Trait.LISTS_ONLY_WHAT_RAN);

    /** LLVM's sample profiles. */
    public static final Toolchain AUTOFDO = of(
            "autofdo",
            "app.afdo",
            CompilerRules.LLVM_SAMPLES,
            Trait.SAMPLED,
            Trait.MANGLED_NAMES,
            Trait.LISTS_ONLY_WHAT_RAN,
            Trait.LISTS_ONLY_BRANCHES_THAT_RAN,
            Trait.LISTS_PLACES);

    private static final List<Toolchain> KNOWN = List.of(JVM, LLVM, AUTOFDO, GCC, DOTNET, GRAALVM, GO, PPROF, JFR);

    /** Copies the traits. */
    public Toolchain {
        traits = Set.copyOf(traits);
    }

    private static Toolchain of(String name, String usualFile, CompilerRules rules, Trait... traits) {
        return new Toolchain(name, usualFile, rules, Set.of(traits));
    }

    /** Returns the toolchain of a name. A newer file may name one that this release does not know. */
    public static Toolchain named(String name) {
        for (Toolchain known : KNOWN) {
            if (known.name.equals(name)) {
                return known;
            }
        }
        return of(name, "merged.prof", CompilerRules.NONE, Trait.LISTS_ONLY_WHAT_RAN);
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
}
