package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.runs.Stability.OddMethod;
import dev.pgo.diff.runs.Stability.Outlier;
import dev.pgo.diff.runs.Stability.UnstableDecision;
import dev.pgo.diff.runs.Stability.UnstableMethod;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sections of {@code pgo stability}. Each adds itself to the document, or nothing where it does not apply. */
public final class StabilitySections {
    private static final int OUTLIERS = 3;
    private static final int ODD_METHODS = 3;
    private static final int METHODS = 5;
    private static final int DECISIONS = 4;
    private static final double NEAR = 0.01;

    private final Document into;
    private final Stability stability;
    private final @Nullable BlendForecast forecast;
    private final View view;

    /** Makes sections that go into the given document. The forecast is null unless the runs span several days. */
    public StabilitySections(Document into, Stability stability, @Nullable BlendForecast forecast, View view) {
        this.into = into;
        this.stability = stability;
        this.forecast = forecast;
        this.view = view;
    }

    /** Returns the whole report. */
    public static Document report(Stability stability, @Nullable BlendForecast forecast, View view) {
        Document document = new Document();
        StabilitySections sections = new StabilitySections(document, stability, forecast, view);
        sections.verdict();
        sections.outliers();
        sections.blend();
        sections.decisions();
        sections.methods();
        return document;
    }

    /** Adds the verdict and its caveats. */
    public void verdict() {
        String runs = "The " + plural(stability.runs().size(), "run");
        if (stability.identical()) {
            into.verdict(runs + " are identical: every count is the same.", Tone.GOOD);
            return;
        }
        List<Outlier> outliers = stability.outliers();
        boolean judged = !outliers.isEmpty() || stability.runs().size() >= Stability.MIN_RUNS_FOR_OUTLIERS;
        int decisions = stability.decisions().size();
        String odd = outliers.isEmpty()
                ? "No run is an outlier"
                : plural(outliers.size(), "run is an outlier", "runs are outliers") + " (" + names(outliers) + ")";
        String vary = decisions == 0
                ? "no compiler decision that matters varies."
                : plural(decisions, "compiler decision varies.", "compiler decisions vary.");
        into.verdict(
                runs + " differ: two of them typically overlap " + finePercent(stability.medianOverlap())
                        + ", and at worst " + finePercent(stability.minOverlap()) + ". "
                        + (judged ? odd + ", and " : "Between them, ") + vary,
                outliers.isEmpty() && decisions == 0 ? Tone.GOOD : Tone.NOTABLE);
        if (!outliers.isEmpty() && outliers.get(0).first() && !isEmpty(outliers.get(0))) {
            into.sentence(
                    "The first run, " + outliers.get(0).name()
                            + ", is odd. That usually means cold caches or one-off set-up.",
                    Tone.NOTABLE);
        }
        if (!judged) {
            into.sentence("Finding outliers takes at least " + Stability.MIN_RUNS_FOR_OUTLIERS + " runs.", Tone.QUIET);
        }
        if (stability.unstable().isEmpty() && outliers.isEmpty()) {
            into.sentence("Their counts have the same shape; only their size or their sites differ.", Tone.PLAIN);
        }
        if (stability.matrix().runs().size() < stability.runs().size()) {
            into.sentence(
                    "Overlaps are those of " + plural(stability.matrix().runs().size(), "run")
                            + ": an even sample and the farthest ones.",
                    Tone.QUIET);
        }
    }

    private static String names(List<Outlier> outliers) {
        List<String> first =
                outliers.stream().limit(OUTLIERS).map(Outlier::name).toList();
        return String.join(", ", first) + (outliers.size() > OUTLIERS ? " and others" : "");
    }

    private boolean isEmpty(Outlier outlier) {
        return stability.runs().get(outlier.run()).total() == 0;
    }

    /** Adds each outlier with the methods that make it one. */
    public void outliers() {
        for (Outlier outlier : view.first(stability.outliers(), OUTLIERS)) {
            into.heading("Outlier: " + outlier.name()
                    + (isEmpty(outlier)
                            ? " is empty: it has no counts"
                            : " overlaps the typical run " + finePercent(1 - outlier.distance())));
            Table table = new Table()
                    .number("Its share")
                    .number("Typical share")
                    .words("In this run")
                    .name("Method")
                    .name("Line");
            for (OddMethod method : view.first(outlier.methods(), ODD_METHODS)) {
                table.row(
                        finePercent(method.share()),
                        finePercent(method.typicalShare()),
                        oddity(method),
                        Cell.method(method.name()),
                        Cell.place(method.source(), method.line()));
            }
            into.table(table);
        }
        int left = stability.outliers().size() - view.top().orElse(OUTLIERS);
        if (left > 0) {
            into.sentence(plural(left, "more outlier") + "; --top N lists more.", Tone.QUIET);
        }
    }

    /** A change of share alone gives a distance of about half the gap, so a much larger one lies inside the method. */
    private static String oddity(OddMethod method) {
        if (method.share() == 0 || method.typicalShare() == 0) {
            return method.share() == 0 ? "did not run" : "ran, unlike in most";
        }
        double ratio = method.share() / method.typicalShare();
        boolean inside = method.distance() > Math.abs(method.share() - method.typicalShare());
        return inside || Math.abs(ratio - 1) < NEAR ? "took other paths" : Numbers.brief(ratio) + "x the share";
    }

    /** Adds the methods that vary. */
    public void methods() {
        List<UnstableMethod> unstable = stability.unstable();
        int decimals = unstable.isEmpty()
                ? 1
                : Numbers.decimalsFor(Math.min(0.5, unstable.get(0).distance()));
        Table table = new Table()
                .number("Gap")
                .number("Least share")
                .number("Most share")
                .number("Ran in")
                .name("Method")
                .name("Line")
                .quote("Source");
        for (UnstableMethod method : view.first(unstable, METHODS)) {
            table.row(
                    percent(method.distance(), decimals),
                    percent(method.minShare(), decimals),
                    percent(method.maxShare(), decimals),
                    method.runs() == stability.runs().size() ? "" : plural(method.runs(), "run"),
                    Cell.method(method.name()),
                    Cell.place(method.source(), method.line()),
                    view.quote(method.name(), method.source(), method.line()));
        }
        into.section("Methods that vary", table);
        view.more(into, unstable, METHODS);
    }

    /** Adds the compiler decisions that vary. */
    public void decisions() {
        FlipTable table = new FlipTable(view, "Usually", "Otherwise");
        for (UnstableDecision decision : view.first(stability.decisions(), DECISIONS)) {
            table.add(decision.flip(), count(decision.runs()));
        }
        into.section("Decisions that vary, by a model of the compiler", table.table());
        view.more(into, stability.decisions(), DECISIONS);
        table.explain(into);
    }

    /** Adds what each blend window would have given, and which to use. */
    public void blend() {
        if (forecast == null) {
            return;
        }
        new ForecastSection(forecast).addTo(into);
    }
}
