package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.SamplingGap;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.format.model.CompilerRules.Compiler;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.SideWords;
import java.util.List;
import java.util.StringJoiner;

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
            new NextStep(into, comparison).add(flipsThatMatter);
        }
        notes("A", diff.a());
        notes("B", diff.b());
    }

    private static String empty(String letter, Side side) {
        return SideWords.whyEmpty(side)
                .map(why -> letter + " is empty: " + side.name() + " has no counts (" + why + "). ")
                .orElse("");
    }

    private void verdict(ProfileDiff diff) {
        Significance significance = comparison.significance();
        StringJoiner text = new StringJoiner(" ");
        text.add(overlap(diff) + (significance == null ? "" : "; " + NoiseSection.finding(significance)) + "."
                + sampling(diff) + staleness(diff));
        int decisions = diff.decisions().map(logs -> logs.thatMatter().size()).orElse(flipsThatMatter.size());
        boolean isNoise = significance != null && !significance.significant();
        text.add(diff.decisions().map(DiffVerdict::observed).orElseGet(() -> modelled(diff, isNoise)));
        int leaks = 0;
        for (MemoryDiff.SiteGrowth leak :
                diff.memory().isPresent() ? diff.memory().get().leaks() : List.<MemoryDiff.SiteGrowth>of()) {
            leaks += leak.amounts().isNew() ? 1 : 0;
        }
        if (leaks > 0) {
            text.add("B has " + plural(leaks, "new native leak") + ".");
        }
        boolean differs = (significance == null || diff.decisions().isPresent()) ? decisions > 0 : !isNoise;
        boolean close = (significance != null || diff.changes().isEmpty())
                && !mayChangeCode(diff)
                && diff.a().unreachable().isEmpty()
                && diff.b().unreachable().isEmpty();
        Tone calm = close ? Tone.GOOD : Tone.PLAIN;
        into.verdict(text.toString(), leaks > 0 ? Tone.BAD : differs ? Tone.NOTABLE : calm);
    }

    private static boolean isRealigned(ProfileDiff diff) {
        return !finePercent(diff.alignedOverlap()).equals(finePercent(diff.overlap()));
    }

    private static String overlap(ProfileDiff diff) {
        if (isRealigned(diff)) {
            return (diff.tally(Status.SKEWED).methods() > 0 ? "The code changed." : "Names changed.")
                    + " With edited and renamed code aligned, A and B overlap " + finePercent(diff.alignedOverlap());
        }
        return (diff.changes().isEmpty() ? "A and B have the same shape: they overlap " : "A and B overlap ")
                + finePercent(diff.overlap());
    }

    private static String staleness(ProfileDiff diff) {
        return isRealigned(diff)
                ? " As it stands, A's profile fits " + finePercent(diff.overlap()) + " of B's code."
                : "";
    }

    private static String sampling(ProfileDiff diff) {
        SamplingGap chance = diff.details().samplingGap().orElse(null);
        if (chance == null || diff.changes().isEmpty()) {
            return "";
        }
        double gap = 1 - diff.alignedOverlap();
        return " The gap of " + finePercent(gap) + (gap <= chance.high() ? " is within chance" : " is beyond chance")
                + ": sampling alone would give " + finePercent(chance.expected()) + ".";
    }

    private static String observed(Decisions logs) {
        int hot = logs.thatMatter().size();
        int cold = logs.observed().size() + logs.leftOut() - hot;
        if (hot + cold == 0) {
            return "By its logs, the compiler took the same decisions on calls with both.";
        }
        return "By its logs, the compiler took "
                + (hot == 0
                        ? plural(cold, "decision") + " differently, in cold code only."
                        : plural(hot, "decision") + " differently"
                                + (cold == 0 ? "." : ", and " + count(cold) + " more in cold code."));
    }

    private String modelled(ProfileDiff diff, boolean isNoise) {
        String decisions = plural(flipsThatMatter.size(), "decision");
        String flips = flipsThatMatter.isEmpty()
                ? "The model of the compiler finds no flipped decision that matters."
                : "A compiler would take " + decisions + " differently"
                        + (isNoise ? " from the sums of the runs." : ".");
        if (!feedsCompiler(diff)) {
            return diff.b().header().toolchain().sampled() ? heat() : flips;
        }
        int differ = diff.details().recordsThatDiffer();
        return differ == 0
                ? "Every method has the same counts in both."
                : flips + " " + plural(differ, "method has", "methods have")
                        + " other counts, and may get other machine code in ways that a profile does not show.";
    }

    /** No compiler reads these samples, so their flips are changes of heat and no more. */
    private String heat() {
        return flipsThatMatter.isEmpty()
                ? "No method became hot or ceased to be, beyond chance."
                : plural(flipsThatMatter.size(), "method") + " became hot or ceased to be.";
    }

    /** Returns whether a build takes such profiles. HotSpot makes its own. */
    static boolean feedsCompiler(ProfileDiff diff) {
        Toolchain toolchain = diff.b().header().toolchain();
        Compiler compiler = toolchain.rules().compiler();
        return compiler != Compiler.HOTSPOT && (compiler == Compiler.GO || !toolchain.sampled());
    }

    static boolean mayChangeCode(ProfileDiff diff) {
        return feedsCompiler(diff)
                && diff.decisions().isEmpty()
                && diff.details().recordsThatDiffer() > 0;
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
        UnreachableWords.of("A", diff.a().unreachable()).ifPresent(this::caveat);
        UnreachableWords.of("B", diff.b().unreachable()).ifPresent(this::caveat);
        int paired = diff.tally(Status.MATCHED).methods()
                + diff.tally(Status.SKEWED).methods()
                + diff.tally(Status.RENAMED).methods();
        if (paired == 0) {
            caveat("They have no method in common. Are they profiles of the same program?");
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
