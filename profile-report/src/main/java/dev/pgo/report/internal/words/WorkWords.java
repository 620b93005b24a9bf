package dev.pgo.report.internal.words;

import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.diff.work.WorkDiff.WorkChange;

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

    /** Says what {@code --per} divides, since it is easily taken for the work of that method alone. */
    public static String per(String method) {
        return "It is the whole profile's work divided by the calls of " + Names.shortestMethod(method)
                + ", not only the work of those calls.";
    }

    /** Returns a ratio as in "B does 1.8× the work" or "B does 2.5% less work". */
    public static String ratio(double ratio) {
        return Math.abs(ratio - 1) < 1e-12 ? "the same work" : Numbers.ratio(ratio, "work");
    }

    /**
     * Returns a clause that names where most of a change starts, with its semicolon; or nothing. Its percentage is the
     * table's first row over the difference of the totals.
     */
    public static String where(WorkDiff work) {
        WorkChange first = work.largest().orElse(null);
        if (first == null) {
            return "";
        }
        Growth total = work.total().orElseThrow();
        long percent = Math.round(100 * first.growth() / (total.b() - total.a()));
        String change = first.growth() > 0 ? "growth" : "saving";
        WorkChange.Place place = first.place();
        boolean placed =
                place.growth() / first.growth() >= 0.5 && place.method().equals(first.name());
        return "; " + (percent > 100 ? "the largest " : percent + "% of the ") + change + " is in "
                + Names.shortestMethod(first.name())
                + (placed && place.line() > 0 ? ", line " + place.line() : "")
                + (placed && !place.call().isEmpty() ? ", in its call of " + Names.shortestMethod(place.call()) : "");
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
