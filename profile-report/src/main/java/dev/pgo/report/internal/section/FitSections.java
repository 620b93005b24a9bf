package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.merge.MergeResult;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.merge.fit.FitAccount.Branch;
import dev.pgo.merge.fit.FitAccount.Chance;
import dev.pgo.merge.fit.FitAccount.Untrained;
import dev.pgo.merge.fit.FitAccount.Weight;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The account of {@code pgo merge --fit}. */
public final class FitSections {
    private static final int WEIGHTS = 12;
    private static final int METHODS = 8;
    private static final int BRANCHES = 3;

    /** A doubt of this size is worth a warning. It is the margin within which the fewest scenarios stay. */
    private static final double POINT = 0.01;

    private final Document into = new Document();
    private final FitAccount fit;
    private final View view;

    private FitSections(FitAccount fit, View view) {
        this.fit = fit;
        this.view = view;
    }

    /** Returns the whole account, and after it that of the hold if there was one. */
    public static Document report(MergeResult result, FitAccount fit, View view) {
        FitSections sections = new FitSections(fit, view);
        sections.coverage();
        if (fit.weights().size() > 1) {
            sections.weights();
            sections.fewest();
        }
        sections.untrained();
        if (result.hold() != null) {
            sections.into.heading("The published profile");
            sections.into.append(HoldSections.report(result, view));
        }
        return sections.into;
    }

    private void coverage() {
        if (fit.weights().size() == 1) {
            into.verdict(
                    "The one scenario, " + fit.weights().get(0).input() + ", overlaps " + fit.target() + " "
                            + percent(fit.overlap()) + ".",
                    Tone.PLAIN);
            into.sentence(
                    "A folder is one scenario. To weigh what is in it, name each, as in scenarios/*.", Tone.QUIET);
        } else {
            into.verdict(
                    "The " + plural(fit.weights().size(), "scenario") + " overlap " + fit.target() + " "
                            + percent(fit.plainOverlap()) + " as they are, and " + percent(fit.overlap()) + " at best.",
                    Tone.PLAIN);
        }
        into.sentence("Overlap is the share of all counts that fall on the same code.", Tone.QUIET);
        if (fit.editedShare() >= POINT) {
            into.sentence(
                    percent(fit.editedShare())
                            + " of the target's counts lie in methods whose code differs in the scenarios. They"
                            + " are compared only as far as the two versions can be aligned, so record both with one build"
                            + " if you can.",
                    Tone.NOTABLE);
        }
        Chance chance = fit.chance();
        if (chance != null && fit.weights().size() > 1) {
            String parts = chance.byRuns() ? "runs" : "samples";
            double gap = chance.fitted() - chance.heldOut();
            into.sentence(
                    "Weights fitted to half of the target's " + parts + " overlap that half " + percent(chance.fitted())
                            + " and the other " + percent(chance.heldOut()) + ", so "
                            + (gap < 0.0005
                                    ? "under 0.1 point of the fit is"
                                    : "about " + Numbers.decimal(100 * gap, 1) + " points of the fit are")
                            + " chance." + (gap >= POINT ? " More " + parts + " would give surer weights." : ""),
                    gap >= POINT ? Tone.NOTABLE : Tone.PLAIN);
        }
    }

    private void weights() {
        List<Weight> needed = fit.weights().stream().filter(Weight::needed).toList();
        into.section(
                "Weights",
                view.table(
                        needed,
                        WEIGHTS,
                        (weight, row) -> row.number("Share", percent(weight.share()))
                                .number("Multiplied by", times(weight))
                                .name("Scenario", weight.input())));
        int spare = fit.weights().size() - needed.size();
        if (spare > 0) {
            into.sentence(
                    plural(spare, "other scenario gets", "other scenarios get")
                            + " just enough weight that no code turns cold.",
                    Tone.PLAIN);
        }
        into.sentence("To use these weights on other runs of the scenarios, give pgo merge:", Tone.PLAIN);
        into.command(options(fit.weights()));
    }

    private void fewest() {
        FitAccount.Fewest fewest = fit.fewest();
        int size = fewest.weights().size();
        into.heading("Shortest training");
        if (size == fit.weights().size()) {
            into.sentence(
                    (fewest.proven() ? "No scenario can" : "The search found no scenario that can")
                            + " be left out without losing over a point.",
                    Tone.PLAIN);
            return;
        }
        into.sentence(
                plural(size, "scenario comes", "scenarios come") + " within a point of the best, at "
                        + percent(fewest.overlap()) + "."
                        + (fewest.proven() ? "" : " The search was cut short, so fewer may do.")
                        + " Code that only the others run would turn cold.",
                Tone.PLAIN);
        into.command(options(fewest.weights()));
    }

    private void untrained() {
        List<Untrained> all = fit.untrained();
        into.heading("Hot in the target, but not trained");
        if (all.isEmpty()) {
            into.sentence("Nothing: the scenarios run all of the target's hot code.", Tone.GOOD);
            return;
        }
        Table table = new Table().ranked(view.leftOut(all, METHODS));
        for (Untrained method : view.first(all, METHODS)) {
            String what = (method.whole() ? "all of it" : "a part of it")
                    + (method.scenario().isEmpty()
                            ? ""
                            : "; " + method.scenario() + " runs that, but gets little weight");
            cold(table, percent(method.share()), method.name(), Cell.place(method.source(), method.line()), what);
            List<Branch> branches = method.branches();
            for (Branch branch : view.all() ? branches : view.first(branches, BRANCHES)) {
                cold(table, "", "", Cell.place(method.source(), branch.line()), way(branch));
            }
        }
        into.table(table);

        double share = all.stream().mapToDouble(Untrained::share).sum();
        into.sentence(
                "This code has " + percent(share) + " of the target's counts. Write scenarios that run it.",
                Tone.PLAIN);
    }

    private static void cold(Table table, String share, String method, Cell place, String what) {
        table.row().number("Share", share).method(method).name("Where", place).words("What is cold", what);
    }

    private static String way(Branch branch) {
        return (branch.toLine() == 0 ? "one way of the branch" : "the way to line " + branch.toLine()) + ": taken "
                + percent(branch.inTarget()) + " of the time, in training " + percent(branch.inResult());
    }

    private static String options(List<Weight> weights) {
        List<String> words = new ArrayList<>();
        weights.forEach(weight -> words.addAll(List.of("--weight", times(weight) + "," + weight.input())));
        return HeaderWords.command(words);
    }

    private static String times(Weight weight) {
        return BigDecimal.valueOf(weight.weight()).stripTrailingZeros().toPlainString();
    }
}
