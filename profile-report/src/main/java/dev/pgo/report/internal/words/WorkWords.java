package dev.pgo.report.internal.words;

import dev.pgo.diff.runs.Mixture;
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
