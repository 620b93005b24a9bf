package dev.pgo.diff.stale;

import dev.pgo.diff.score.Status;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Profile;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A profile held against a build that has not run. Shares are of the profile's counts.
 *
 * @param build as it fits this profile
 * @param methods those that ran and whose records the compiler would not use, largest first
 * @param extracted the new methods that got counts from code that moved into them, by name
 * @param unknownMethods how many of the build's methods get no record, because nothing is known of them
 * @param mismatch null unless the profile does not apply for a reason other than edits
 * @param trained the profile as it was, with the code and names that the build has for it
 * @param carried the profile on the build's code
 */
public record Staleness(
        String profileName,
        BuildCode build,
        List<Method> methods,
        List<Extracted> extracted,
        int unknownMethods,
        @Nullable Mismatch mismatch,
        Profile trained,
        Profile carried) {
    /** What carrying does with a stale record. */
    public enum Fate {
        /** It gets the new name and schema. */
        CARRIED,
        /** It is dropped, as the method is gone. */
        DELETED,
        /** It is dropped, as too little of the code that ran is left. */
        REWRITTEN,
        /** It is dropped, as the method was edited and the profile does not have its old code. */
        NO_CODE,
        /** It stays as it is, as the build does not have its source file. It may be of another part of the program. */
        OUTSIDE_BUILD
    }

    /**
     * A stale method.
     *
     * @param newName its name in the build; its own if it has none there
     * @param status {@link Status#MATCHED} if it has only moved to other lines, for which GCC refuses its record
     * @param line where it starts in the build, or else where it started; 0 if unknown
     * @param lost the part of its share that finds no place in the build
     * @param guessed the share that code without a partner gets in its new record
     */
    public record Method(
            String name,
            String newName,
            Status status,
            Fate fate,
            String source,
            int line,
            double share,
            double lost,
            double guessed) {}

    /** A new method, and the edited one whose code moved into it. */
    public record Extracted(String name, String from) {}

    /** Why a profile does not apply. */
    public enum Cause {
        /** Hardly any method is in both. */
        OTHER_PROGRAM,
        /** Most methods that branch have another schema, as after a change of compiler or flags. */
        OTHER_FLAGS,
        /** Names differ only in what comes from the build's folder or, in Rust, its settings. */
        OTHER_NAMES
    }

    /** A cause, with the method that shows it best, as the profile and the build name it. */
    public record Mismatch(Cause cause, String name, String newName) {}

    /** Copies the lists. */
    public Staleness {
        methods = List.copyOf(methods);
        extracted = List.copyOf(extracted);
    }

    /**
     * Holds a profile against a build.
     *
     * @throws dev.pgo.format.support.ProfileException if they are of two toolchains, or the profile has no counts
     */
    public static Staleness of(String profileName, Profile profile, BuildCode build) {
        return new StalenessAnalysis(profileName, profile, build).run();
    }

    /** Returns the name of the build. */
    public String buildName() {
        return build.name();
    }

    /** Returns the share of the counts that is stale. */
    public double share() {
        return sum(Method::share);
    }

    /** Returns whether more than a share of the counts is stale, beyond rounding. */
    public boolean exceeds(double limit) {
        return share() > limit + 1e-12;
    }

    /** Returns the share that is stale and that carrying gives a place in the build. */
    public double carriedShare() {
        return sum(method -> method.fate == Fate.OUTSIDE_BUILD ? 0 : method.share - method.lost);
    }

    /** Returns the share that carrying drops. */
    public double lostShare() {
        return sum(Method::lost);
    }

    /** Returns the share that carrying gives to new code. */
    public double guessedShare() {
        return sum(Method::guessed);
    }

    /** Returns the stale methods of one fate. */
    public List<Method> with(Fate fate) {
        return methods.stream().filter(method -> method.fate == fate).toList();
    }

    private double sum(ToDoubleFunction<Method> part) {
        return Math.min(1, methods.stream().mapToDouble(part).sum());
    }
}
