package dev.pgo.merge;

import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.internal.fit.Fitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a fitted sum: one pass over the inputs finds the weights, and a second adds them up. */
final class FittedSum {
    private FittedSum() {}

    static FreshProfile sum(List<MergeInput> inputs, MergeOptions options) {
        if (options.normalize || options.blendDays > 0 || inputs.stream().anyMatch(input -> input.weight() != 1)) {
            throw new ProfileException(
                    "--fit finds the weights, so --weight, --normalize and --blend-days cannot set them too",
                    "Leave those out. To fit to a blend, make it first and give it as the target.");
        }
        Map<String, String> scenarioOf = new HashMap<>();
        for (MergeInput input : inputs) {
            String other = scenarioOf.put(input.source().name(), input.scenario());
            if (other != null) {
                throw new ProfileException(
                        input.source().name() + " is in two scenarios, " + other + " and " + input.scenario(),
                        "Name each file once, by itself or by its folder.");
            }
        }
        Fitter fitter = new Fitter(
                options.targetName,
                options.target,
                Set.copyOf(scenarioOf.values()).size());
        Passes passes = new Passes(options);
        passes.begin("fitting", inputs.size());
        passes.requireSome(passes.read(
                Part.of(inputs),
                (part, profile) -> fitter.add(scenarioOf.getOrDefault(part.name(), ""), part.name(), profile)));
        Fitter.Result fit = fitter.solve();

        Map<String, Double> weights = new HashMap<>();
        fit.weights().forEach(weight -> weights.put(weight.input(), weight.weight()));
        List<MergeInput> weighted = new ArrayList<>();
        inputs.forEach(
                input -> weighted.add(new MergeInput(input.source(), weights.getOrDefault(input.scenario(), 1.0))));
        FreshProfile sum = Merge.weightedSum(Part.of(weighted), options);
        // Scenarios are one training, whenever each was recorded.
        return new FreshProfile(
                sum.result().fitted(fit.account().apply(sum.result().profile())),
                RecentDays.ofSum(sum.recent().all().stream().map(Part::undated).toList()));
    }
}
