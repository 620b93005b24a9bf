package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Decisions.Observation.Outcome;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** What the compiler's own logs show that it did differently. */
public final class ObservedSection {
    private static final int ROWS = 10;

    private ObservedSection() {}

    static void addTo(Document into, Decisions decisions, View view) {
        Table table = view.table(
                decisions.observed(),
                ROWS,
                (seen, row) -> row.number(
                                "Share", Double.isNaN(seen.weight()) ? "unknown" : Numbers.finePercent(seen.weight()))
                        .method(seen.method())
                        .under("Line", Cell.place(seen.source(), seen.line()))
                        .name("Callee", Cell.method(seen.callee()))
                        .words("In A", beside(seen, seen.a()))
                        .under("In B", beside(seen, seen.b()))
                        .quote(view.quote(seen.method(), seen.source(), seen.line())));
        into.section("Decisions that differ in the compiler's own logs, with their share of the counts", table);

        if (decisions.leftOut() > 0) {
            into.sentence(
                    plural(decisions.leftOut(), "more difference") + " in colder code were not kept.", Tone.QUIET);
        }
        List<Decisions.Tiers> tiers = decisions.tiers();
        if (!tiers.isEmpty()) {
            long inA = tiers.stream()
                    .filter(tier -> tier.a() == Decisions.Tiers.TOP)
                    .count();
            long inB = tiers.stream()
                    .filter(tier -> tier.b() == Decisions.Tiers.TOP)
                    .count();
            into.sentence(
                    "Of " + plural(tiers.size(), "hot method") + ", HotSpot fully optimised " + count(inA)
                            + " in A and " + count(inB) + " in B; the JSON has each one's tier.",
                    Tone.PLAIN);
        }
    }

    private static String beside(Observation seen, Outcome outcome) {
        boolean isTold = Double.isNaN(outcome.count()) || outcome.reason().startsWith("count ");
        return words(seen.kind(), outcome) + (isTold ? "" : "; count " + count(outcome.count()));
    }

    /** Returns what one side's compiler did, with its reason. */
    public static String words(Observation.Kind kind, Outcome outcome) {
        int times = outcome.times();
        String done = switch (kind) {
            case INLINE -> done("inlined", times);
            case PROMOTE, DEVIRTUALIZE -> done("called directly", times);
            case VALUE -> times == 0 ? "no fast path by size" : plural(times, "fast path") + " by size";
            case DEOPTIMIZATION -> times == 0 ? "not deoptimised" : "deoptimised " + plural(times, "time");
            case TIER -> times == 0 ? "interpreted" : "reached tier " + times;
        };
        return outcome.reason().isEmpty() ? done : done + ": " + outcome.reason();
    }

    private static String done(String verb, int times) {
        return times == 0 ? "not " + verb : times == 1 ? verb : verb + " at " + times + " places";
    }
}
