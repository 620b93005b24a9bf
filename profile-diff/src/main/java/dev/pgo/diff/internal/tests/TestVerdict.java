package dev.pgo.diff.internal.tests;

import dev.pgo.diff.internal.tests.TestChange.Status;
import java.util.Arrays;
import java.util.List;

/**
 * Every test held against one limit.
 *
 * @param amount what was compared
 * @param limit the most growth that passes, as a fraction
 * @param tests those on both sides, largest ratio first
 * @param causes why tests grew, with the most growth first; each test that grew is under one
 * @param added the names of the tests that only B ran
 * @param removed the names of those that only A ran
 */
public record TestVerdict(
        Amount amount,
        double limit,
        List<TestChange> tests,
        List<Cause> causes,
        List<String> added,
        List<String> removed) {

    /** The fewest instructions, or bytes, with which a test can fail a gate. */
    public static final int FLOOR = 10_000;

    /**
     * A method, and the tests that it made grow.
     *
     * @param method as B names it
     * @param source its file, or empty
     * @param line where its code first differs, or else where it starts; 0 if unknown
     * @param edited false if no edit explains the growth, so that this is only the method where most of it shows
     * @param tests largest ratio first
     */
    public record Cause(String method, String source, int line, boolean edited, List<TestChange> tests) {
        /** Returns what one run of each of its tests has gained, in all. */
        public double growth() {
            return tests.stream().mapToDouble(test -> test.b() - test.a()).sum();
        }
    }

    /** Returns the tests of some statuses, largest ratio first. */
    public List<TestChange> with(Status... statuses) {
        List<Status> wanted = Arrays.asList(statuses);
        return tests.stream().filter(test -> wanted.contains(test.status())).toList();
    }

    /** Returns the largest growth, as a fraction, among the tests that grew or passed; 0 if there are none. */
    public double largestGrowth() {
        return with(Status.GREW, Status.PASSED).stream()
                .mapToDouble(test -> test.ratio() - 1)
                .max()
                .orElse(0);
    }

    /** Returns the tests that were held against the limit, with a result. */
    public List<TestChange> judged() {
        return with(Status.GREW, Status.PASSED, Status.SMALL);
    }
}
