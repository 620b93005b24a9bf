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
        Table table = new Table()
                .number("Share")
                .name("Method")
                .under("Line")
                .name("Callee")
                .words("In A")
                .under("In B")
                .quote("Source");
        for (Observation seen : view.first(decisions.observed(), ROWS)) {
            table.row(
                    Double.isNaN(seen.weight()) ? "unknown" : Numbers.finePercent(seen.weight()),
                    Cell.method(seen.method()),
                    Cell.place(seen.source(), seen.line()),
                    seen.callee().isEmpty() ? Cell.of("") : Cell.method(seen.callee()),
                    beside(seen, seen.a()),
                    beside(seen, seen.b()),
                    view.quote(seen.method(), seen.source(), seen.line()));
        }
        into.section("Decisions that differ in the compiler's own logs, with their share of the counts", table);
        view.more(into, decisions.observed(), ROWS);

        if (decisions.leftOut() > 0) {
            into.sentence(
                    plural(decisions.leftOut(), "more difference") + " in colder code were not kept.", Tone.QUIET);
        }
        List<Decisions.Tiers> tiers = decisions.tiers();
        if (!tiers.isEmpty()) {
            into.sentence(
                    "Of " + plural(tiers.size(), "hot method") + ", HotSpot fully optimised "
                            + count(tiers.stream()
                                    .filter(tier -> tier.a() == Decisions.Tiers.TOP)
                                    .count())
                            + " in A and "
                            + count(tiers.stream()
                                    .filter(tier -> tier.b() == Decisions.Tiers.TOP)
                                    .count())
                            + " in B; the JSON has each one's tier.",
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
