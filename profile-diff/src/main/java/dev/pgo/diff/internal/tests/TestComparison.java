package dev.pgo.diff.internal.tests;

import dev.pgo.diff.internal.tests.TestChange.Status;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Predicate;

/** The tests of two profiles, paired by name. Safe to share between threads. */
public final class TestComparison {
    private record Question(Amount amount, double limit) {}

    final Profile after;
    final SortedMap<String, MeasuredTest> a;
    final SortedMap<String, MeasuredTest> b;
    final SuiteCode codeA;
    final SuiteCode codeB;

    private final Map<Question, TestVerdict> verdicts = new HashMap<>();

    /**
     * Reads the tests of two whole profiles, each under the name that messages give it.
     *
     * @param counted the methods whose costs count
     */
    public TestComparison(String nameA, Profile before, String nameB, Profile after, Predicate<String> counted) {
        TestLog logA = TestLog.of(nameA, before.header());
        TestLog logB = TestLog.of(nameB, after.header());
        this.after = after;
        a = MeasuredTest.of(logA, counted);
        b = MeasuredTest.of(logB, counted);
        codeA = new SuiteCode(before, a.values(), logA.testClasses());
        codeB = new SuiteCode(after, b.values(), logB.testClasses());
        codeA.compareWith(codeB);
        codeB.compareWith(codeA);
    }

    /** Returns whether a test of A failed, which explains why its command did. */
    public boolean anyFailedInA() {
        return a.values().stream().anyMatch(test -> test.outcome() == Outcome.FAILED);
    }

    /** Returns the same of B. */
    public boolean anyFailedInB() {
        return b.values().stream().anyMatch(test -> test.outcome() == Outcome.FAILED);
    }

    /** Holds each test against a limit of growth, given as a fraction. */
    public synchronized TestVerdict judge(Amount amount, double limit) {
        return verdicts.computeIfAbsent(new Question(amount, limit), question -> verdict(amount, limit));
    }

    private TestVerdict verdict(Amount amount, double limit) {
        TestJudge judge = new TestJudge(this, amount, limit);
        List<TestChange> tests = new ArrayList<>();
        a.forEach((name, before) -> {
            MeasuredTest now = b.get(name);
            if (now != null) {
                tests.add(new TestChange(name, before.mean(amount), now.mean(amount), judge.status(before, now)));
            }
        });
        tests.sort(Comparator.comparingDouble(TestChange::ratio).reversed());
        List<TestChange> grown =
                tests.stream().filter(test -> test.status() == Status.GREW).toList();
        return new TestVerdict(
                amount,
                limit,
                List.copyOf(tests),
                grown.isEmpty() ? List.of() : new Blame(this, amount, grown).causes(),
                b.keySet().stream().filter(name -> !a.containsKey(name)).toList(),
                a.keySet().stream().filter(name -> !b.containsKey(name)).toList());
    }
}
