package dev.pgo.diff.internal.tests;

import dev.pgo.diff.internal.tests.TestVerdict.Cause;
import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Finds the method that made each test grow. An edit often shows in other methods, which it calls more often or with
 * more data. So each method whose code differs answers for its own growth and for that of the methods below it. It stops
 * at another edited method, unless it calls that more often.
 */
final class Blame {
    /** A method that answers for this share of a test's growth is its cause. */
    private static final double MOST = 0.5;

    private final TestComparison tests;
    private final Amount amount;
    private final List<TestChange> grown;
    private final CallGraph calls;

    /** For each method that differs, the share of the tests that ran it which grew. */
    private final Map<String, Double> agreement = new HashMap<>();

    /** The edits that are above most of some test's growth. They come before those that are only suspected. */
    private final Set<String> accountable = new HashSet<>();

    Blame(TestComparison tests, Amount amount, List<TestChange> grown) {
        this.tests = tests;
        this.amount = amount;
        this.grown = grown;
        calls = CallGraph.of(tests.after);
        Set<String> names = new HashSet<>();
        grown.forEach(test -> names.add(test.name()));
        Map<String, Integer> ran = new HashMap<>();
        for (MeasuredTest test : tests.b.values()) {
            for (String method : test.entries().keySet()) {
                if (tests.codeB.differs(method)) {
                    ran.merge(method, 1, Integer::sum);
                    agreement.merge(method, names.contains(test.name()) ? 1.0 : 0, Double::sum);
                }
            }
        }
        agreement.replaceAll((method, grew) -> grew / ran.getOrDefault(method, 1));
    }

    List<Cause> causes() {
        Map<String, List<TestChange>> byMethod = new TreeMap<>();
        for (TestChange test : grown) {
            byMethod.computeIfAbsent(causeOf(test), method -> new ArrayList<>()).add(test);
        }
        List<Cause> causes = new ArrayList<>();
        byMethod.forEach((method, slowed) -> causes.add(new Cause(
                method,
                tests.codeB.shapes(method).stream()
                        .map(MethodShape::source)
                        .findFirst()
                        .orElse(""),
                tests.codeB.firstEdit(method, tests.codeA),
                tests.codeB.differs(method),
                List.copyOf(slowed))));
        causes.sort(Comparator.comparing((Cause cause) -> accountable.contains(cause.method()))
                .thenComparingDouble(Cause::growth)
                .reversed());
        return List.copyOf(causes);
    }

    /**
     * Where no edit is above the growth, as when a worse {@code hashCode} makes a map call {@code equals} more, the cause
     * is the edit whose tests grew most regularly.
     */
    private String causeOf(TestChange test) {
        MeasuredTest a = Objects.requireNonNull(tests.a.get(test.name()));
        MeasuredTest b = Objects.requireNonNull(tests.b.get(test.name()));
        Map<String, Double> growth = growth(a.byMethod(amount), b.byMethod(amount));
        Map<String, Double> moreCalls = growth(a.entries(), b.entries());
        Map<String, Double> answersFor = new TreeMap<>();
        for (String method : growth.keySet()) {
            if (tests.codeB.differs(method)) {
                answersFor.put(method, below(method, growth, moreCalls));
            }
        }
        if (answersFor.isEmpty()) {
            return Collections.max(growth.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
        }
        // A new method never answers for more than the edited one that calls it, and loses a tie.
        Comparator<String> bySize = Comparator.<String>comparingDouble(method -> answersFor.getOrDefault(method, 0.0))
                .thenComparing(tests.codeB::isEdited);
        String largest = Collections.max(answersFor.keySet(), bySize);
        if (answersFor.getOrDefault(largest, 0.0) >= MOST * (test.b() - test.a())) {
            accountable.add(largest);
            return largest;
        }
        return Collections.max(
                answersFor.keySet(),
                Comparator.<String>comparingDouble(method -> agreement.getOrDefault(method, 0.0))
                        .thenComparing(bySize));
    }

    private double below(String top, Map<String, Double> growth, Map<String, Double> moreCalls) {
        Set<String> seen = new HashSet<>(Set.of(top));
        Deque<String> open = new ArrayDeque<>(seen);
        double sum = 0;
        while (!open.isEmpty()) {
            String method = open.pop();
            sum += growth.getOrDefault(method, 0.0);
            for (CallEdge edge : calls.callees(method)) {
                String callee = edge.callee();
                boolean calledMore = moreCalls.getOrDefault(callee, 0.0) > 0;
                boolean follows =
                        tests.codeB.isEdited(callee) ? calledMore : calledMore || growth.getOrDefault(callee, 0.0) > 0;
                if (follows && seen.add(callee)) {
                    open.push(callee);
                }
            }
        }
        return sum;
    }

    /** Returns B's mean less A's, for each method that ran in B. */
    private static Map<String, Double> growth(Map<String, double[]> a, Map<String, double[]> b) {
        Map<String, Double> growth = new TreeMap<>();
        b.forEach((method, runs) ->
                growth.put(method, StatUtils.mean(runs) - StatUtils.mean(a.getOrDefault(method, new double[1]))));
        return growth;
    }
}
