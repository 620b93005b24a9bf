package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.internal.flip.SamplingGap;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.CompilerRules.Compiler;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.SideWords;
import dev.pgo.report.internal.words.WorkWords;
import java.util.List;
import java.util.stream.Stream;

/** The first lines of a diff: whether to worry, and whatever qualifies the answer. */
record DiffVerdict(Document into, SetComparison comparison, List<Flip> flipsThatMatter, View view) {
    private static final int NOTES = 5;

    /** Says that a side is empty. */
    void emptiness() {
        ProfileDiff diff = comparison.pooled();
        into.verdict(
                empty("A", diff.a()) + empty("B", diff.b()) + "There is nothing to compare, so the overlap is 0.",
                Tone.BAD);
        notes(diff);
    }

    private static String empty(String letter, Side side) {
        return SideWords.whyEmpty(side)
                .map(why -> letter + " is empty: " + side.name() + " has no counts (" + why + "). ")
                .orElse("");
    }

    /** Says how alike the profiles are and, if asked, what a compiler would make of that. */
    void headline(boolean withDecisions) {
        ProfileDiff diff = comparison.pooled();
        Significance significance = comparison.significance();
        boolean isNoise = significance != null && !significance.significant();
        CannotTell fewSamples = diff.details().tooFewSamples().orElse(null);
        String overlap = overlap(diff)
                + (significance == null ? "" : "; " + NoiseSection.finding(significance))
                + (fewSamples == null ? "." + sampling(diff) : ", but " + CannotTellWords.of(fewSamples));
        boolean decided = withDecisions
                && (fewSamples == null
                        || !flipsThatMatter.isEmpty()
                        || diff.decisions().isPresent());
        String text = !decided
                ? overlap
                : diff.decisions()
                        .map(logs -> observed(logs) + " " + overlap)
                        .orElseGet(() -> overlap + " " + modelled(diff, isNoise));
        int decisions = diff.decisions().map(logs -> logs.thatMatter().size()).orElse(flipsThatMatter.size());
        boolean differs = (significance == null || diff.decisions().isPresent()) ? decisions > 0 : !isNoise;
        boolean close = (significance != null || diff.changes().isEmpty())
                && !mayChangeCode(diff)
                && diff.a().unreachable().isEmpty()
                && diff.b().unreachable().isEmpty();
        into.verdict(text, differs ? Tone.NOTABLE : close ? Tone.GOOD : Tone.PLAIN);
        if (decided && mayChangeCode(diff) && flipsThatMatter.isEmpty()) {
            into.sentence(
                    plural(diff.details().recordsThatDiffer(), "method has", "methods have")
                            + " other counts, and may still get other machine code.",
                    Tone.PLAIN);
        }
        into.sentence(HeaderWords.overlapMeaning(diff.b().header()), Tone.QUIET);
    }

    private static String overlap(ProfileDiff diff) {
        if (ChangesSection.isRealigned(diff)) {
            return "A and B overlap " + finePercent(diff.alignedOverlap()) + " once "
                    + (diff.tally(Status.SKEWED).methods() > 0 ? "edited code is" : "renamed methods are")
                    + " aligned, and " + finePercent(diff.overlap()) + " without that";
        }
        return (diff.changes().isEmpty() ? "A and B have the same shape: they overlap " : "A and B overlap ")
                + finePercent(diff.overlap());
    }

    private static String sampling(ProfileDiff diff) {
        SamplingGap chance = diff.details().samplingGap().orElse(null);
        if (chance == null || diff.changes().isEmpty()) {
            return "";
        }
        double gap = 1 - diff.alignedOverlap();
        return " The other " + finePercent(gap) + (gap <= chance.high() ? " is within chance" : " is beyond chance")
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
                ? "By a model of the compiler, no decision that matters would change."
                : "A compiler would take " + decisions + " differently"
                        + (isNoise ? " from the sums of the runs." : ".");
        if (!feedsCompiler(diff)) {
            return diff.b().header().toolchain().sampled() ? heat() : flips;
        }
        return !diff.details().anyRecordDiffers() ? "Every method has the same counts in both." : flips;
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
        return compiler != Compiler.HOTSPOT
                && (compiler == Compiler.GO || toolchain.has(Toolchain.Trait.LISTS_PLACES) || !toolchain.sampled());
    }

    static boolean mayChangeCode(ProfileDiff diff) {
        return feedsCompiler(diff)
                && diff.decisions().isEmpty()
                && diff.details().anyRecordDiffers();
    }

    /** Adds whatever the reader must know before trusting the answer. */
    void caveats() {
        ProfileDiff diff = comparison.pooled();
        // Tests are compared one by one, however their commands ended.
        diff.work()
                .conflict()
                .filter(why -> comparison.tests() == null || why.reason() == CannotTell.Reason.OTHER_JDK)
                .ifPresent(why -> caveat("Their work cannot be compared: " + CannotTellWords.of(why)));
        long leaks = diff.memory().stream()
                .flatMap(memory -> memory.leaks().stream())
                .filter(leak -> leak.amounts().isNew())
                .count();
        if (leaks > 0) {
            into.verdict("B has " + plural(leaks, "new native leak") + ".", Tone.BAD);
        }
        for (Mixture mixture : comparison.mixtures()) {
            caveat("Mixed runs: " + WorkWords.mixture(mixture));
        }
        CannotTell why = comparison.whyNoSignificance();
        if (why != null && comparison.tests() == null && comparison.runsA() + comparison.runsB() > 2) {
            caveat("Whether the difference is noise cannot be told: " + CannotTellWords.of(why));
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
        notes(diff);
    }

    private void notes(ProfileDiff diff) {
        List<String> ofA = diff.a().header().notes();
        List<String> ofB = diff.b().header().notes();
        List<String> notes =
                Stream.concat(ofA.stream(), ofB.stream()).distinct().toList();
        int shown = Math.min(notes.size(), view.all() ? 2 * NOTES : 2);
        for (String note : notes.subList(0, shown)) {
            caveat("Note on " + (!ofB.contains(note) ? "A" : ofA.contains(note) ? "both" : "B") + ": " + note);
        }
        if (notes.size() > shown) {
            caveat("The profiles have " + plural(notes.size() - shown, "more note") + "; pgo show prints them.");
        }
        gaps("A", diff.a());
        gaps("B", diff.b());
    }

    private void gaps(String letter, Side side) {
        for (var phase : side.header().phases()) {
            if (!phase.began()) {
                caveat("The phase '" + phase.name() + "' never began in " + letter + ".");
            }
        }
        if (!side.skipped().isEmpty()) {
            caveat("Profile " + letter + " skipped "
                    + plural(side.skipped().size(), "method or class", "methods or classes")
                    + ", whose counts are unknown; pgo show lists them.");
        }
    }

    private void caveat(String text) {
        into.sentence(text, Tone.NOTABLE);
    }
}
