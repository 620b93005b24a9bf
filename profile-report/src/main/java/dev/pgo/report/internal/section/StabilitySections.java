package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.internal.flip.FlipGroup;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.runs.Stability.OddMethod;
import dev.pgo.diff.runs.Stability.Outlier;
import dev.pgo.diff.runs.Stability.UnstableMethod;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sections of {@code pgo stability}. Each adds itself to the document, or nothing where it does not apply.
 *
 * @param forecast null unless the runs span several days
 */
public record StabilitySections(
        Document into, Stability stability, @Nullable BlendForecast forecast, View view) {
    private static final int OUTLIERS = 3;
    private static final int ODD_METHODS = 3;
    private static final int METHODS = 5;
    private static final int DECISIONS = 4;
    private static final double NEAR = 0.01;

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
            Table table = new Table();
            for (OddMethod method : view.first(outlier.methods(), ODD_METHODS)) {
                table.row()
                        .number("Its share", finePercent(method.share()))
                        .number("Typical share", finePercent(method.typicalShare()))
                        .words("In this run", oddity(method))
                        .method(method.name())
                        .line(method.source(), method.line());
            }
            into.table(table);
        }
        int left = view.leftOut(stability.outliers(), OUTLIERS);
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
        return inside || Math.abs(ratio - 1) < NEAR
                ? "took other paths"
                : ratio > 1 ? Numbers.brief(ratio) + "× the share" : "a smaller share";
    }

    /** Adds the methods that vary. */
    public void methods() {
        List<UnstableMethod> unstable = stability.unstable();
        int decimals = unstable.isEmpty()
                ? 1
                : Numbers.decimalsFor(Math.min(0.5, unstable.get(0).distance()));
        Table table = view.table(
                unstable,
                METHODS,
                (method, row) -> row.number("Gap", percent(method.distance(), decimals))
                        .number("Least share", percent(method.minShare(), decimals))
                        .number("Most share", percent(method.maxShare(), decimals))
                        .number("Ran in", method.runs() == stability.runs().size() ? "" : plural(method.runs(), "run"))
                        .method(method.name())
                        .line(method.source(), method.line())
                        .quote(view.quote(method.name(), method.source(), method.line())));
        into.section("Methods that vary", table);
    }

    /** Adds the compiler decisions that vary. */
    public void decisions() {
        if (!view.first(stability.decisions(), DECISIONS).isEmpty()) {
            into.heading("Decisions that vary, by a model of the compiler");
            new FlipTable(into, view, "Usually", "Otherwise")
                    .add(
                            stability.decisions(),
                            DECISIONS,
                            each -> new FlipGroup(List.of(each.flip())),
                            each -> count(each.runs()));
        }
    }

    /** Adds what each blend window would have given, and which to use. */
    public void blend() {
        if (forecast != null) {
            new ForecastSection(forecast).addTo(into);
        }
    }
}
