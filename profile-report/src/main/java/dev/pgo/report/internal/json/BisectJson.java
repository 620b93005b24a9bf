package dev.pgo.report.internal.json;

import dev.pgo.diff.stats.Interval;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;

/** The JSON of {@code pgo bisect}. */
public record BisectJson(
        BisectResult.Outcome outcome,
        List<Culprit> culprits,
        int steps,
        int runs,
        int differing,
        double scale,
        Optional<Levels> levels) {
    record Culprit(
            String name, int set, Optional<Interval> share, List<Difference> differences, List<FlipJson> flips) {}

    record Difference(
            BisectResult.Difference.Kind kind,
            int place,
            String value,
            String source,
            int line,
            double good,
            double bad,
            Optional<Odds> odds) {}

    record Odds(int toLine, double good, double bad) {}

    record Levels(double good, double bad, double noise, Optional<Interval> left) {}

    /** Returns the view of a bisect. */
    public static BisectJson of(BisectResult result, View view) {
        return new BisectJson(
                result.outcome(),
                Json.each(result.names(), name -> culprit(result, name, view)),
                result.steps(),
                result.runs(),
                result.differing(),
                result.scale(),
                Optional.ofNullable(result.levels())
                        .map(levels -> new Levels(
                                levels.good(), levels.bad(), levels.noise(), Optional.ofNullable(levels.left()))));
    }

    private static Culprit culprit(BisectResult result, String name, View view) {
        BisectResult.Culprit set = result.culprits().stream()
                .filter(each -> each.methods().contains(name))
                .findFirst()
                .orElseThrow();
        return new Culprit(
                name,
                result.culprits().indexOf(set),
                Optional.ofNullable(set.share()),
                Json.each(view.ranked(result.inside(name)), BisectJson::difference),
                Json.each(view.ranked(result.flips(name)), FlipJson::of));
    }

    private static Difference difference(BisectResult.Difference of) {
        Optional<Odds> odds =
                Optional.ofNullable(of.odds()).map(known -> new Odds(known.toLine(), known.good(), known.bad()));
        return new Difference(
                of.kind(),
                of.place(),
                of.value(),
                of.source(),
                of.line(),
                Json.whole(of.good()),
                Json.whole(of.bad()),
                odds);
    }
}
