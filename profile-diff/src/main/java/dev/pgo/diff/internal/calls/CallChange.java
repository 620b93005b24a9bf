package dev.pgo.diff.internal.calls;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How the calls from one method to another changed, from all their places together.
 *
 * @param shareA their share of the samples of all calls in A
 * @param shareB the same in B
 */
public record CallChange(String caller, String callee, double shareA, double shareB) {
    /** Returns the calls of two sampled profiles whose share changed, the largest change first; none for exact counts. */
    public static List<CallChange> between(ProfileDiff diff) {
        if (!diff.b().header().toolchain().sampled()) {
            return List.of();
        }
        Map<List<String>, Double> inA = shares(diff.a().profile());
        Map<List<String>, Double> inB = shares(diff.b().profile());
        return Stream.concat(inA.keySet().stream(), inB.keySet().stream())
                .distinct()
                .map(ends -> new CallChange(
                        ends.get(0), ends.get(1), inA.getOrDefault(ends, 0.0), inB.getOrDefault(ends, 0.0)))
                .filter(change -> change.shareA != change.shareB)
                .sorted(Comparator.comparingDouble(change -> -Math.abs(change.shareB - change.shareA)))
                .toList();
    }

    private static Map<List<String>, Double> shares(Profile profile) {
        CallGraph graph = CallGraph.of(profile);
        Map<List<String>, Double> counts = new LinkedHashMap<>();
        profile.methods().stream()
                .map(MethodProfile::name)
                .distinct()
                .flatMap(name -> graph.callees(name).stream())
                .forEach(edge -> counts.merge(
                        List.of(edge.caller().name(), edge.callee()), Unsigned.toDouble(edge.count()), Double::sum));
        double total = counts.values().stream().mapToDouble(count -> count).sum();
        counts.replaceAll((ends, count) -> count / total);
        return counts;
    }
}
