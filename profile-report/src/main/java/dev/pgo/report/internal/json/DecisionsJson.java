package dev.pgo.report.internal.json;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.result.Decisions;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.FlipGroup;
import dev.pgo.diff.result.Observation;
import dev.pgo.report.internal.section.ObservedSection;
import dev.pgo.report.internal.section.View;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;

/** The fields of a diff on what a compiler would do, what it did, and what cannot be known. */
final class DecisionsJson {
    private DecisionsJson() {}

    static void write(JsonOutput json, ProfileDiff diff, View view) throws IOException {
        IdentityHashMap<Flip, Integer> numbers = new IdentityHashMap<>();
        List<FlipGroup> groups = FlipGroup.of(diff.flips());
        for (int i = 0; i < groups.size(); i++) {
            for (Flip flip : groups.get(i).flips()) {
                numbers.put(flip, i);
            }
        }
        json.objects("flips", view.ranked(diff.flips()), flip -> {
            FlipJson.write(json, flip);
            json.integer("group", numbers.getOrDefault(flip, 0));
        });
        json.integer("recordsThatDiffer", diff.recordsThatDiffer());
        json.object("samplingGap", diff.samplingGap().orElse(null), gap -> {
            json.number("expected", gap.expected());
            json.number("high", gap.high());
        });
        if (diff.decisions().isPresent()) {
            Decisions decisions = diff.decisions().get();
            json.objects("observed", view.ranked(decisions.observed()), seen -> observation(json, seen));
            json.integer("observedLeftOut", decisions.leftOut());
            json.objects("tiers", view.ranked(decisions.tiers()), tiers -> {
                json.text("method", tiers.method());
                json.integer("a", tiers.a());
                json.integer("b", tiers.b());
            });
        }
    }

    private static void observation(JsonOutput json, Observation seen) throws IOException {
        json.text("method", seen.method());
        json.place(seen.source(), seen.line());
        json.text("kind", seen.kind().label());
        json.text("callee", seen.callee().isEmpty() ? null : seen.callee());
        outcome(json, "a", "A", seen, seen.a());
        outcome(json, "b", "B", seen, seen.b());
        json.number("weight", seen.weight());
        json.flag("cold", !seen.matters());
    }

    private static void outcome(JsonOutput json, String name, String letter, Observation seen, Observation.Outcome did)
            throws IOException {
        json.text(name, ObservedSection.words(seen.kind(), did));
        json.integer("times" + letter, did.times());
        if (Double.isNaN(did.count())) {
            json.none("count" + letter);
        } else {
            json.sum("count" + letter, did.count());
        }
    }
}
