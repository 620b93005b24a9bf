package dev.pgo.report.internal.words;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.work.WorkChange;
import dev.pgo.diff.work.WorkDiff;

/** Sentences about work, and about what keeps two profiles from being compared by it. */
public final class WorkWords {
    /** Says what work is, for where it first appears. */
    public static final String MEANING = "Work is bytecode instructions executed";

    private WorkWords() {}

    /** Says whether the JDK's part is counted, as the end of a sentence that starts with {@link #MEANING}. */
    public static String jdk(boolean counted) {
        return counted
                ? "; those inside the JDK count for the call that caused them."
                : ". Those inside the JDK are missing: pgo collect --jdk counts them.";
    }

    /** Returns a ratio as in "B does 1.8× the work" or "B does 2.5% less work". */
    public static String ratio(double ratio) {
        if (Math.abs(ratio - 1) < 1e-12) {
            return "the same work";
        }
        if (ratio >= 1.5) {
            return Numbers.decimal(ratio, 1) + "× the work";
        }
        return Numbers.finePercent(Math.abs(ratio - 1)) + (ratio > 1 ? " more work" : " less work");
    }

    /** Returns a clause that names where most of a change starts, with its semicolon; or nothing. */
    public static String where(WorkDiff work) {
        return work.largest().map(WorkWords::where).orElse("");
    }

    private static String where(WorkDiff.Largest largest) {
        WorkChange.Place place = largest.place();
        return "; " + Numbers.decimal(100 * largest.share(), 0) + "% of the "
                + (place.growth() > 0 ? "growth" : "saving")
                + " is in " + Names.shortestMethod(place.method())
                + (place.line() > 0 ? ", line " + place.line() : "")
                + (place.call().isEmpty() ? "" : ", in its call of " + Names.shortestMethod(place.call()));
    }

    /** Says what is missing and what to do, starting in lower case or with a name. */
    public static String lack(CannotTell lack) {
        return problem(lack) + ". " + remedy(lack);
    }

    /** Says what is missing, without a full stop. */
    public static String problem(CannotTell lack) {
        String subject = lack.subject();
        return switch (lack.reason()) {
            case EMPTY -> subject + " is empty";
            case TOOLCHAIN -> subject + " is not from pgo collect, so it counts neither instructions nor bytes";
            case OLD_PROFILE -> subject + " holds counts from an older pgo, without instructions";
            case NO_JDK -> subject + " was collected without --jdk, unlike other runs";
            case NO_MEMORY -> subject + " was collected without --memory";
            case SKIPPED -> "one side could not measure " + Names.method(subject);
            case FEW_RUNS -> "too few runs in " + subject;
        };
    }

    /** Says what to do about it. */
    public static String remedy(CannotTell lack) {
        return switch (lack.reason()) {
            case EMPTY -> "pgo diff without a gate says why.";
            case TOOLCHAIN -> "Use --min-aligned-overlap or --fail-on.";
            case OLD_PROFILE -> "Collect it again.";
            case NO_JDK, NO_MEMORY -> "Collect both sides with it.";
            case SKIPPED -> "pgo show says why. Leave it out with --include, or with pgo collect --exclude.";
            case FEW_RUNS ->
                "It takes " + SetComparison.MIN_RUNS
                        + " on each side: use pgo collect --repeat 6 and compare the folders.";
        };
    }

    /** Says what differs among the runs of one side, and what to do. */
    public static String mixture(Mixture mixture) {
        String both = mixture.first() + " and " + mixture.second();
        String finding = switch (mixture.kind()) {
            case BUILDS -> " are runs of different builds: the code of " + Names.method(mixture.method()) + " differs.";
            case COMMANDS -> " are runs of different commands.";
        };
        return both + finding
                + " They are added up all the same. If some are left over, empty the folder and collect again.";
    }
}
