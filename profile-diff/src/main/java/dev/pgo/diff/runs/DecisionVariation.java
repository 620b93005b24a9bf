package dev.pgo.diff.runs;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.runs.Stability.UnstableDecision;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the runs that flip each decision of one reference run. */
final class DecisionVariation {
    private record Decision(String method, int offset, Flip.Kind kind) {}

    private final Map<Decision, UnstableDecision> flipped = new LinkedHashMap<>();

    void add(List<Flip> ofOneRun) {
        Set<Decision> seen = new HashSet<>();
        for (Flip flip : ofOneRun) {
            Decision decision = new Decision(flip.method(), flip.offset(), flip.kind());
            if (seen.add(decision)) {
                flipped.merge(
                        decision,
                        new UnstableDecision(flip, 1),
                        (old, one) -> new UnstableDecision(
                                old.flip().stake() >= flip.stake() ? old.flip() : flip, old.runs() + 1));
            }
        }
    }

    List<UnstableDecision> unstable() {
        return flipped.values().stream()
                .sorted(Comparator.comparingDouble(decision -> -decision.flip().stake()))
                .toList();
    }
}
