package dev.pgo.report.internal.json;

import dev.pgo.diff.stats.Interval;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo bisect}. */
public record BisectJson(
        String outcome,
        List<Culprit> culprits,
        int steps,
        int runs,
        int differing,
        double scale,
        Optional<Levels> levels) {
    record Culprit(String name, int set, Optional<Range> share, List<Difference> differences, List<FlipJson> flips) {}

    record Difference(
            String kind,
            int place,
            String value,
            String source,
            int line,
            double good,
            double bad,
            Optional<Odds> odds) {}

    record Odds(int toLine, double good, double bad) {}

    record Levels(double good, double bad, double noise, Optional<Range> left) {}

    record Range(double value, double low, double high) {}

    /** Returns the view of a bisect. */
    public static BisectJson of(BisectResult result, View view) {
        return new BisectJson(
                result.outcome().label(),
                Json.each(result.names(), name -> culprit(result, name, view)),
                result.steps(),
                result.runs(),
                result.differing(),
                result.scale(),
                Optional.ofNullable(result.levels())
                        .map(levels -> new Levels(levels.good(), levels.bad(), levels.noise(), range(levels.left()))));
    }

    private static Culprit culprit(BisectResult result, String name, View view) {
        BisectResult.Culprit set = result.culprits().stream()
                .filter(each -> each.methods().contains(name))
                .findFirst()
                .orElseThrow();
        return new Culprit(
                name,
                result.culprits().indexOf(set),
                range(set.share()),
                Json.each(
                        view.ranked(result.inside(name)),
                        each -> new Difference(
                                each.kind().label(),
                                each.place(),
                                each.value(),
                                each.source(),
                                each.line(),
                                Json.whole(each.good()),
                                Json.whole(each.bad()),
                                Optional.ofNullable(each.odds())
                                        .map(odds -> new Odds(odds.toLine(), odds.good(), odds.bad())))),
                Json.each(view.ranked(result.flips(name)), FlipJson::of));
    }

    private static Optional<Range> range(@Nullable Interval estimate) {
        return Optional.ofNullable(estimate).map(known -> new Range(known.value(), known.low(), known.high()));
    }
}
