package dev.pgo.diff.internal.pair;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Votes that a name of A is a name of B. */
final class Votes {
    private final Map<String, Map<String, Integer>> votes = new LinkedHashMap<>();
    private final Map<String, Integer> castByA = new HashMap<>();
    private final Map<String, Integer> castByB = new HashMap<>();

    void add(String a, String b) {
        votes.computeIfAbsent(a, name -> new HashMap<>()).merge(b, 1, Integer::sum);
        castByA.merge(a, 1, Integer::sum);
        castByB.merge(b, 1, Integer::sum);
    }

    /** Returns the pairs that won more than half the votes of both their names, which makes them one to one. */
    Map<String, String> winners() {
        Map<String, String> winners = new LinkedHashMap<>();
        votes.forEach((a, choices) -> choices.forEach((b, count) -> {
            if (2 * count > Math.max(castByA.getOrDefault(a, 0), castByB.getOrDefault(b, 0))) {
                winners.put(a, b);
            }
        }));
        return winners;
    }
}
