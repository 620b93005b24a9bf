package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.result.Side;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The first lines of a diff: whether to worry, and whatever qualifies the answer. */
record DiffVerdict(Document into, SetComparison comparison, List<Flip> flipsThatMatter) {
    private static final int NOTES = 5;

    void add() {
        ProfileDiff diff = comparison.pooled();
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            into.verdict(
                    empty("A", diff.a()) + empty("B", diff.b()) + "There is nothing to compare, so the overlap is 0.",
                    Tone.BAD);
        } else {
            verdict(diff);
            caveats(diff);
        }
        notes("A", diff.a());
        notes("B", diff.b());
    }

    private static String empty(String letter, Side side) {
        return side.isEmpty()
                ? letter + " is empty: " + side.name() + " has no counts (" + side.emptyReason() + "). "
                : "";
    }

    private void verdict(ProfileDiff diff) {
        Significance significance = comparison.significance();
        StringJoiner text = new StringJoiner(" ");
        text.add(overlap(diff) + noise(significance) + ".");
        if (significance == null || significance.significant() || flipsThatMatter.isEmpty()) {
            text.add(
                    flipsThatMatter.isEmpty()
                            ? "No compiler decision that matters would change."
                            : "A compiler would take " + plural(flipsThatMatter.size(), "decision") + " differently.");
        }
        int leaks = 0;
        for (MemoryDiff.SiteGrowth leak :
                diff.memory().isPresent() ? diff.memory().get().leaks() : List.<MemoryDiff.SiteGrowth>of()) {
            leaks += leak.amounts().isNew() ? 1 : 0;
        }
        if (leaks > 0) {
            text.add("B has " + plural(leaks, "new native leak") + ".");
        }
        boolean differs = significance == null ? !flipsThatMatter.isEmpty() : significance.significant();
        boolean close = significance != null || diff.changes().isEmpty();
        Tone calm = close ? Tone.GOOD : Tone.PLAIN;
        into.verdict(text.toString(), leaks > 0 ? Tone.BAD : differs ? Tone.NOTABLE : calm);
    }

    private static String overlap(ProfileDiff diff) {
        String overlap = finePercent(diff.overlap());
        if (diff.changes().isEmpty()) {
            return "A and B have the same shape: they overlap " + overlap;
        }
        String aligned = finePercent(diff.alignedOverlap());
        return "A and B overlap " + overlap
                + (aligned.equals(overlap) ? "" : " (" + aligned + " with edited and renamed code aligned)");
    }

    private static String noise(@Nullable Significance significance) {
        if (significance == null) {
            return "";
        }
        String finding = significance.significant()
                ? "; the difference is significant, beyond run-to-run noise ("
                : "; any difference is within run-to-run noise, not significant (";
        return finding + Numbers.pValue(significance.pValue()) + ")";
    }

    private void caveats(ProfileDiff diff) {
        if (comparison.significance() == null && comparison.runsA() + comparison.runsB() > 2) {
            caveat("Too few runs to tell a difference from noise: that takes " + SetComparison.MIN_RUNS
                    + " with counts on each side. Use pgo collect --repeat 6.");
        }
        List<String> empty = comparison.emptyRuns();
        if (!empty.isEmpty()) {
            caveat(plural(empty.size(), "run is", "runs are") + " empty and left out: " + empty.get(0)
                    + (empty.size() > 1 ? " and " + (empty.size() - 1) + " more." : "."));
        }
        int paired = diff.tally(Status.MATCHED).methods()
                + diff.tally(Status.SKEWED).methods()
                + diff.tally(Status.RENAMED).methods();
        if (paired == 0) {
            caveat("They have no method in common. Are they profiles of the same program?");
        }
        if (diff.a().header().toolchain().equals(Toolchain.LLVM)) {
            into.sentence("LLVM profiles hold no flow graph, so branch decisions are not compared.", Tone.QUIET);
        }
        if (diff.a().header().memory() != diff.b().header().memory()) {
            caveat("Only " + (diff.a().header().memory() ? "A" : "B") + " measured memory, so it is not compared.");
        }
    }

    private void notes(String letter, Side side) {
        List<String> notes = side.header().notes();
        for (String note : notes.subList(0, Math.min(NOTES, notes.size()))) {
            caveat("Note on " + letter + ": " + note);
        }
        if (notes.size() > NOTES) {
            caveat(letter + " has " + plural(notes.size() - NOTES, "more note") + "; pgo show prints them.");
        }
        for (var phase : side.header().phases()) {
            if (!phase.began()) {
                caveat("The phase '" + phase.name() + "' never began in " + letter + ".");
            }
        }
        if (!side.skipped().isEmpty()) {
            caveat(letter + " skipped " + plural(side.skipped().size(), "method or class", "methods or classes")
                    + ", whose counts are unknown; pgo show lists them.");
        }
    }

    private void caveat(String text) {
        into.sentence(text, Tone.NOTABLE);
    }
}
