package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.score.Finding;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Side;
import dev.pgo.format.model.Header;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.section.DiffSections;
import dev.pgo.report.internal.section.FlipWords;
import dev.pgo.report.internal.section.GateVerdict;
import dev.pgo.report.internal.section.HeaderWords;
import dev.pgo.report.internal.section.Topic;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.CauseWords;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The words of the page of a comparison. */
final class DiffPage {
    /** The causes and the largest changes share so many rows, which fill the height of the scatter plot beside them. */
    private static final int OVERVIEW_ROWS = 9;

    private static final int FEWEST_CHANGES = 3;

    private final SetComparison comparison;
    private final ProfileDiff diff;
    private final View view;
    private final Page page;
    private final DiffSections sections;
    private final boolean sampled;

    DiffPage(SetComparison comparison, GateVerdict gates, View view) {
        this.comparison = comparison;
        this.view = view;
        diff = comparison.pooled();
        page = new Page("diff", diff.a().name() + " against " + diff.b().name());
        sections = new DiffSections(page.section("verdict"), comparison, gates, view);
        sampled = diff.b().header().toolchain().sampled();
    }

    Page build() {
        sections.verdict();
        subject("A", diff.a());
        subject("B", diff.b());
        about();
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            return page;
        }
        sections.nextStep();
        page.lead(
                switch (sections.lead()) {
                    case WORK -> "work";
                    case ALLOCATION -> "memory";
                    case NOISE -> "noise";
                    case DECISIONS -> "flips";
                    case CHANGES -> "causes";
                    case OVERLAP, EDITS -> "gate";
                });
        if (page.topics().get(0).equals("gate")) {
            sections("gate").add(sections.lead());
        }
        DiffFigures.of(comparison).forEach(page::add);
        sections("work").add(Topic.WORK);
        sections("own").ownWork();
        sections("memory").leaks();
        sections("memory").add(Topic.ALLOCATION);
        losses();
        largest();
        sections("calls").calls();
        sections("noise").add(Topic.NOISE);
        sections("flips").add(Topic.DECISIONS);
        slightFlips();
        sections("pairing").scores();
        return page;
    }

    private DiffSections sections(String id) {
        return sections.into(page.section(id));
    }

    private void subject(String letter, Side side) {
        String runs = side.header().runs() > 1 ? plural(side.header().runs(), "run") : "";
        String remark = Stream.of(runs, HeaderWords.labels(side.header()))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
        page.add(new Page.Subject(letter, side.name(), remark));
    }

    private void losses() {
        List<Cause> causes = Arrays.stream(Cause.values())
                .filter(cause -> diff.details().tally(cause).distance() > 0)
                .sorted(comparingDouble(cause -> -diff.details().tally(cause).distance()))
                .toList();
        for (Cause cause : causes) {
            Tally tally = diff.details().tally(cause);
            double size = tally.distance() / diff.details().tally(causes.get(0)).distance();
            page.add(new Page.Loss(
                    Json.name(cause),
                    CauseWords.label(cause, sampled),
                    CauseWords.meaning(cause, sampled),
                    size,
                    percent(tally.distance(), 2),
                    count(tally.methods())));
        }
    }

    private void largest() {
        int rows = Math.max(FEWEST_CHANGES, OVERVIEW_ROWS - page.losses().size());
        List<Finding> findings = diff.details().findings().stream().limit(rows).toList();
        boolean aligned = diff.alignedOverlap() != diff.overlap();
        Table table = new Table();
        for (Finding finding : findings) {
            table.row()
                    .name("Largest changes", Cell.method(finding.change().name()))
                    .words("Cause", CauseWords.label(finding.change().cause(), sampled))
                    .number("Aligned gap", aligned ? percent(finding.alignedDistance(), 2) : "")
                    .number("Gap", percent(finding.distance(), 2));
        }
        page.section("largest").table(table);
        if (aligned) {
            page.section("largest")
                    .sentence(
                            "The aligned gap is what remains with old and new code laid over each other.", Tone.QUIET);
        }
    }

    /** The flips that the verdict does not count, which the page folds away. */
    private void slightFlips() {
        List<Flip> slight =
                diff.flips().stream().filter(flip -> !flip.matters()).toList();
        Document flips = page.section("flips");
        if (flips.parts().isEmpty()) {
            flips.heading(
                    diff.decisions().isPresent()
                            ? "The compiler's logs agree"
                            : "By a model of the compiler, no decision that matters would change");
        }
        Table table = new Table();
        for (Flip flip : view.ranked(slight)) {
            table.row()
                    .words("Set aside because", FlipWords.doubt(flip))
                    .method(flip.method())
                    .under("Line", Cell.place(flip.source(), flip.line()))
                    .words("In A", FlipWords.brief(flip, flip.inA()))
                    .words("In B", FlipWords.brief(flip, flip.inB()));
        }
        if (!table.rows().isEmpty()) {
            String shown = table.rows().size() < slight.size()
                    ? "The first " + table.rows().size() + " of "
                    : "";
            page.section("slight")
                    .sentence(
                            shown + plural(slight.size(), "decision") + ", those with the most counts first.",
                            Tone.QUIET);
            page.section("slight").table(table);
        }
    }

    private void about() {
        Table table = new Table();
        fact(table, "Counts", side -> count(side.total()));
        fact(table, "Runs", side -> count(side.header().runs()));
        fact(table, "Time", side -> HeaderWords.span(side.header()));
        fact(table, "Phases", side -> phases(side.header()));
        fact(table, "Command", side -> HeaderWords.command(side.header().command()));
        fact(table, "Toolchain", side -> HeaderWords.toolchain(side.header()));
        fact(table, "Merge", side -> side.header().recipe());
        page.section("about").section("Where the counts came from", table);
    }

    private void fact(Table table, String name, Function<Side, String> fact) {
        String a = fact.apply(diff.a());
        String b = fact.apply(diff.b());
        if (!a.isEmpty() || !b.isEmpty()) {
            table.row().words("", Cell.of(name).in(Tone.QUIET)).words("A", a).words("B", b);
        }
    }

    private static String phases(Header header) {
        return header.phases().stream()
                .map(phase -> phase.began() ? phase.name() : phase.name() + " (never began)")
                .collect(joining(", "));
    }
}
