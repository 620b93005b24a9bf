package dev.pgo.report.internal.json;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.FlipGroup;
import dev.pgo.report.internal.section.ObservedSection;
import dev.pgo.report.internal.section.View;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a diff on what a compiler would do, what it did, and what cannot be known. */
record DecisionsJson(List<Grouped> flips, int recordsThatDiffer, Optional<Chance> samplingGap, Optional<Logs> logs)
        implements Json.Inline {
    record Grouped(FlipJson flip, int group) {}

    record Chance(double expected, double high) {}

    record Logs(List<Observed> observed, int observedLeftOut, List<Decisions.Tiers> tiers) implements Json.Inline {}

    record Observed(
            String method,
            String source,
            int line,
            Observation.Kind kind,
            @Nullable String callee,
            String a,
            int timesA,
            double countA,
            String b,
            int timesB,
            double countB,
            double weight,
            boolean cold) {}

    static DecisionsJson of(ProfileDiff diff, View view) {
        IdentityHashMap<Flip, Integer> numbers = new IdentityHashMap<>();
        List<FlipGroup> groups = FlipGroup.of(diff.flips());
        for (int i = 0; i < groups.size(); i++) {
            for (Flip flip : groups.get(i).flips()) {
                numbers.put(flip, i);
            }
        }
        return new DecisionsJson(
                Json.each(
                        view.ranked(diff.flips()),
                        flip -> new Grouped(FlipJson.of(flip), numbers.getOrDefault(flip, 0))),
                diff.details().recordsThatDiffer(),
                diff.details().samplingGap().map(gap -> new Chance(gap.expected(), gap.high())),
                diff.decisions()
                        .map(logs -> new Logs(
                                Json.each(view.ranked(logs.observed()), DecisionsJson::observed),
                                logs.leftOut(),
                                view.ranked(logs.tiers()))));
    }

    private static Observed observed(Observation seen) {
        return new Observed(
                seen.method(),
                seen.source(),
                seen.line(),
                seen.kind(),
                seen.callee().isEmpty() ? null : seen.callee(),
                ObservedSection.words(seen.kind(), seen.a()),
                seen.a().times(),
                Json.whole(seen.a().count()),
                ObservedSection.words(seen.kind(), seen.b()),
                seen.b().times(),
                Json.whole(seen.b().count()),
                seen.weight(),
                !seen.matters());
    }
}
