package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Tally;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.WorkWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The sections of {@code pgo diff}. Each adds itself to the document, or nothing where it does not apply. */
public final class DiffSections {

    private final Document into;
    private final SetComparison comparison;
    private final ProfileDiff diff;
    private final List<Flip> flips;
    private final View view;
    private final WorkDiffSection work;

    /** Makes sections that go into the given document. */
    public DiffSections(Document into, SetComparison comparison, View view) {
        this.into = into;
        this.comparison = comparison;
        this.diff = comparison.pooled();
        this.flips = diff.flipsThatMatter();
        this.view = view;
        this.work = new WorkDiffSection(into, diff.work(), view);
    }

    /** Returns the whole report. */
    public static Document report(SetComparison comparison, View view) {
        Document document = new Document();
        DiffSections sections = new DiffSections(document, comparison, view);
        sections.verdict();
        sections.sides();
        boolean workLeads = sections.work.leads();
        if (workLeads) {
            sections.work();
        }
        sections.scores();
        sections.moved();
        new ChangesSection(document, comparison.pooled(), view).add();
        sections.flips();
        if (!workLeads) {
            sections.work();
        }
        sections.memory();
        return document;
    }

    /** Adds the verdict and its caveats. */
    public void verdict() {
        work.headline();
        new DiffVerdict(into, comparison, flips).add();
        for (Mixture mixture : comparison.mixtures()) {
            into.sentence("Mixed runs: " + WorkWords.mixture(mixture), Tone.NOTABLE);
        }
    }

    /** Adds how the work changed, and where. */
    public void work() {
        work.add();
    }

    /** Adds which profiles A and B are. */
    public void sides() {
        Table table =
                new Table().words("").name("").number("").number("").number("").words("");
        side(table, "A", diff.a());
        side(table, "B", diff.b());
        into.table(table);
        into.sentence(
                ShowSections.countMeaning(diff.b().header())
                        + " Overlap is the share of them that fall on the same code.",
                Tone.QUIET);
    }

    private static void side(Table table, String letter, Side side) {
        table.row(
                letter,
                side.name(),
                count(side.total()) + " counts",
                plural(side.header().runs(), "run"),
                HeaderWords.time(side.header().start()),
                HeaderWords.labels(side.header()));
    }

    /** Adds how the methods paired, and the scores beside the overlap. */
    public void scores() {
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            return;
        }
        Table table = new Table()
                .words("")
                .number("same code")
                .number("edited")
                .number("renamed")
                .number("only in A")
                .number("only in B");
        List<String> methods = new ArrayList<>(List.of("Methods"));
        List<Object> sharesA = new ArrayList<>(List.of(Cell.of("Share of A", "Of A")));
        List<Object> sharesB = new ArrayList<>(List.of(Cell.of("Share of B", "Of B")));
        for (Status status :
                List.of(Status.MATCHED, Status.SKEWED, Status.RENAMED, Status.ONLY_IN_A, Status.ONLY_IN_B)) {
            Tally tally = diff.tally(status);
            methods.add(count(tally.methods()));
            sharesA.add(status == Status.ONLY_IN_B ? "-" : percent(tally.shareA()));
            sharesB.add(status == Status.ONLY_IN_A ? "-" : percent(tally.shareB()));
        }
        into.table(table.row(methods.toArray()).row(sharesA.toArray()).row(sharesB.toArray()));

        StringJoiner scores = new StringJoiner(", ", "", ".");
        scores.add("Mean method overlap " + finePercent(diff.meanMethodOverlap()));
        for (Map.Entry<SiteKind, Double> site : diff.siteOverlap().entrySet()) {
            String kind = site.getKey() == SiteKind.CALL_TARGET
                    ? "call target"
                    : site.getKey().label();
            String plain = finePercent(site.getValue());
            String aligned =
                    finePercent(diff.details().alignedSiteOverlap().getOrDefault(site.getKey(), site.getValue()));
            scores.add(kind + " overlap " + plain + (aligned.equals(plain) ? "" : " (" + aligned + " aligned)"));
        }
        into.sentence(scores.toString(), Tone.PLAIN);
    }

    /** Adds the methods that moved beyond run-to-run noise. */
    public void moved() {
        Significance significance = comparison.significance();
        if (significance != null) {
            new NoiseSection(into, significance, view).add();
        }
    }

    /** Adds the decisions that differ in the compiler's logs, or else the flips that are neither thin nor cold. */
    public void flips() {
        if (diff.decisions().isPresent()) {
            ObservedSection.addTo(into, diff.decisions().get(), view);
        } else {
            FlipTable.addTo(into, flips, view);
        }
    }

    /** Adds the leaks, types and sites that grew or shrank. */
    public void memory() {
        if (diff.memory().isPresent()) {
            new GrowthSection(
                            into,
                            diff.memory().get(),
                            diff.work().operation().isPresent() ? diff.work().operationsPerRun() : 0,
                            view)
                    .add();
        }
    }
}
