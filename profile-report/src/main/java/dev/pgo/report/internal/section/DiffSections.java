package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** The sections of {@code pgo diff}. Each adds itself to the document, or nothing where it does not apply. */
public final class DiffSections {

    private final Document into;
    private final SetComparison comparison;
    private final ProfileDiff diff;
    private final View view;
    private final GateVerdict gates;
    private final Topic lead;

    /** Makes sections that go into the given document. */
    public DiffSections(Document into, SetComparison comparison, GateVerdict gates, View view) {
        this.into = into;
        this.comparison = comparison;
        this.diff = comparison.pooled();

        this.view = view;
        this.gates = gates;
        this.lead = Topic.leading(comparison, gates.results());
    }

    /** Returns the same sections, to go into another document. */
    public DiffSections into(Document other) {
        return new DiffSections(other, comparison, gates, view);
    }

    /** Returns the topic that the report leads with. */
    public Topic lead() {
        return lead;
    }

    /** Returns the whole report. Its summary has the tables that the figures of its verdict come from. */
    public static Document report(SetComparison comparison, GateVerdict gates, View view) {
        Document document = new Document();
        new DiffSections(document, comparison, gates, view).all();
        return document;
    }

    private void all() {
        verdict();
        sides();
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            return;
        }
        Set<Topic> summary = new LinkedHashSet<>(List.of(lead));
        gates.failed().forEach(result -> summary.add(Topic.of(result.gate().kind())));
        if (gates.results().isEmpty() && lead != Topic.WORK) {
            summary.add(lead == Topic.DECISIONS ? Topic.CHANGES : Topic.DECISIONS);
        }
        summary.forEach(this::add);
        memory().ifPresent(GrowthSection::leaks);
        nextStep();
        into.details();
        for (Topic topic : List.of(Topic.NOISE, Topic.CHANGES, Topic.DECISIONS, Topic.WORK, Topic.ALLOCATION)) {
            if (!summary.contains(topic)) {
                add(topic);
            }
        }
        ownWork();
        calls();
        scores();
    }

    /** Adds the gates' verdict, the answer, and its caveats. */
    public void verdict() {
        gates.addTo(into);
        DiffVerdict verdict = new DiffVerdict(into, comparison, diff.flipsThatMatter(), view);
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            verdict.emptiness();
            return;
        }
        if (gates.failed().isEmpty()) {
            switch (lead) {
                case WORK -> tests(Amount.WORK).ifPresentOrElse(TestsSection::headline, work()::headline);
                case ALLOCATION ->
                    tests(Amount.BYTES)
                            .ifPresentOrElse(TestsSection::headline, () -> memory().ifPresent(GrowthSection::headline));
                default -> verdict.headline(gates.results().isEmpty() || lead == Topic.DECISIONS);
            }
        }
        if (gates.results().isEmpty()
                && comparison.tests() == null
                && diff.work().total().isPresent()
                && !diff.work().isSameJob()
                && diff.work().conflict().isEmpty()) {
            into.sentence(
                    "They may not have done the same job. --per METHOD compares their work per operation.", Tone.QUIET);
        }
        verdict.caveats();
    }

    /** Adds the command that is likeliest to help next, unless the gates have passed. */
    public void nextStep() {
        if (gates.results().isEmpty() || !gates.failed().isEmpty()) {
            NextStep next = new NextStep(into, comparison, diff.flipsThatMatter());
            tests(lead == Topic.ALLOCATION ? Amount.BYTES : Amount.WORK)
                    .filter(tests -> lead == Topic.WORK || lead == Topic.ALLOCATION)
                    .ifPresentOrElse(tests -> next.add(tests.verdict()), () -> next.add(lead));
        }
    }

    /** Adds the section of a topic. */
    public void add(Topic topic) {
        Significance significance = comparison.significance();
        ChangesSection changes = new ChangesSection(into, diff, view);
        switch (topic) {
            case WORK -> tests(Amount.WORK).ifPresentOrElse(TestsSection::add, work()::add);
            case ALLOCATION ->
                tests(Amount.BYTES).ifPresentOrElse(TestsSection::add, () -> memory().ifPresent(GrowthSection::add));
            case NOISE -> {
                if (significance != null) {
                    new NoiseSection(into, significance, diff.alignedOverlap(), view).add();
                }
            }
            case CHANGES -> changes.add();
            case OVERLAP -> changes.unaligned();
            case EDITS -> changes.edits();
            case DECISIONS ->
                diff.decisions()
                        .ifPresentOrElse(
                                logs -> ObservedSection.addTo(into, logs, view),
                                () -> FlipTable.addTo(into, diff.flipsThatMatter(), view));
        }
    }

    /** Adds how each method's own instructions changed, or each test's. */
    public void ownWork() {
        tests(Amount.WORK).ifPresentOrElse(TestsSection::withinLimit, work()::own);
    }

    /** Adds the calls whose share changed most, for profiles of samples. */
    public void calls() {
        new ChangesSection(into, diff, view).calls();
    }

    /** Adds the leaks that are new or grew. */
    public void leaks() {
        memory().ifPresent(GrowthSection::leaks);
    }

    private Optional<TestsSection> tests(Amount amount) {
        return TestsSection.verdict(comparison, gates.results(), amount)
                .map(verdict -> new TestsSection(into, verdict, view));
    }

    private WorkDiffSection work() {
        return new WorkDiffSection(into, diff.work(), view);
    }

    private Optional<GrowthSection> memory() {
        double operations = diff.work().operation().isPresent() ? diff.work().operationsPerRun() : 0;
        return diff.memory().map(memory -> new GrowthSection(into, memory, operations, view));
    }

    private void sides() {
        Table table = new Table();
        boolean labelled = view.all()
                || !diff.a().header().labels().equals(diff.b().header().labels());
        for (Side side : List.of(diff.a(), diff.b())) {
            Header header = side.header();
            String letter = table.rows().isEmpty() ? "A" : "B";
            table.row()
                    .words("", letter)
                    .name("", side.name())
                    .number("", count(side.total()) + (header.toolchain().sampled() ? " samples" : " counts"))
                    .number("", plural(header.runs(), "run"))
                    .number("", HeaderWords.time(header.start()))
                    .words("", labelled ? HeaderWords.labels(header) : "");
        }
        into.table(table);
    }

    /** Adds how the methods paired, and the scores beside the overlap. */
    public void scores() {
        into.heading("How the methods paired");
        Table table = new Table();
        pairing(
                table.row().words("", "Methods"),
                status -> count(diff.tally(status).methods()));
        pairing(
                table.row().words("", Cell.of("Share of A", "Of A")),
                status -> status == Status.ONLY_IN_B
                        ? "-"
                        : percent(diff.tally(status).shareA()));
        pairing(
                table.row().words("", Cell.of("Share of B", "Of B")),
                status -> status == Status.ONLY_IN_A
                        ? "-"
                        : percent(diff.tally(status).shareB()));
        into.table(table);
        StringJoiner scores = new StringJoiner(", ", "", ".");
        scores.add("Mean method overlap " + finePercent(diff.meanMethodOverlap()));
        for (Map.Entry<SiteKind, Double> site : diff.siteOverlap().entrySet()) {
            String plain = finePercent(site.getValue());
            String aligned =
                    finePercent(diff.details().alignedSiteOverlap().getOrDefault(site.getKey(), site.getValue()));
            scores.add(Names.kind(site.getKey()) + " overlap " + plain
                    + (aligned.equals(plain) ? "" : " (" + aligned + " aligned)"));
        }
        into.sentence(scores.toString(), Tone.PLAIN);
        into.sentence(
                "An edited method has the same name and other code. Mean method overlap weighs all methods alike."
                        + (diff.siteOverlap().containsKey(SiteKind.RECEIVER)
                                ? " A receiver is the type that a virtual call met."
                                : ""),
                Tone.QUIET);
    }

    private static void pairing(Table.Row row, Function<Status, String> figure) {
        row.number("same code", figure.apply(Status.MATCHED))
                .number("edited", figure.apply(Status.SKEWED))
                .number("renamed", figure.apply(Status.RENAMED))
                .number("only in A", figure.apply(Status.ONLY_IN_A))
                .number("only in B", figure.apply(Status.ONLY_IN_B));
    }
}
