package dev.pgo.diff.internal.tests;

import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.internal.tests.TestRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** All the runs of one test in one profile. Its figures are per run, or per operation of a benchmark. */
public final class MeasuredTest {
    private final String name;
    private final Predicate<String> counted;
    private final List<TestRun> runs = new ArrayList<>();
    private int jvms;
    private int lastJvm = -1;
    private double work;
    private double bytes;

    private MeasuredTest(String name, Predicate<String> counted) {
        this.name = name;
        this.counted = counted;
    }

    /** Returns a log's tests by name. Their figures are those of the methods that count. */
    public static SortedMap<String, MeasuredTest> of(TestLog log, Predicate<String> counted) {
        SortedMap<String, MeasuredTest> tests = new TreeMap<>();
        for (int jvm = 0; jvm < log.jvms().size(); jvm++) {
            for (TestRun run : log.jvms().get(jvm)) {
                tests.computeIfAbsent(run.name(), name -> new MeasuredTest(name, counted))
                        .add(run, jvm);
            }
        }
        return tests;
    }

    private void add(TestRun run, int jvm) {
        runs.add(run);
        jvms += jvm == lastJvm ? 0 : 1;
        lastJvm = jvm;
        for (TestRun.Cost cost : run.methods()) {
            if (counted.test(cost.method())) {
                work += cost.work() / units(run);
                bytes += cost.bytes() / units(run);
            }
        }
    }

    public String name() {
        return name;
    }

    /** Returns the mean over its runs. */
    public double mean(Amount amount) {
        return (amount == Amount.WORK ? work : bytes) / runs.size();
    }

    public boolean isBenchmark() {
        return runs.get(0).operations() > 0;
    }

    /** Returns whether any of its runs ended so. */
    public boolean ever(TestRun.Outcome outcome) {
        return runs.stream().anyMatch(run -> run.outcome() == outcome);
    }

    /** Returns the amount that stands behind the mean: one run's, or that of all of an iteration's operations. */
    double measured(Amount amount) {
        return mean(amount)
                * runs.stream().mapToDouble(MeasuredTest::units).average().orElseThrow();
    }

    int runs() {
        return runs.size();
    }

    /** Returns whether it ran in several JVMs, which do not share their seeds, hash codes or compiled code. */
    boolean isRepeated() {
        return jvms > 1;
    }

    boolean isThreaded() {
        return runs.stream().anyMatch(TestRun::threaded);
    }

    boolean sharesArguments(MeasuredTest other) {
        return runs.stream()
                .anyMatch(run -> run.arguments() == other.runs.get(0).arguments());
    }

    /** Returns whether any method that it ran passes a check, whether that method counts or not. */
    boolean ran(Predicate<String> check) {
        for (TestRun run : runs) {
            for (TestRun.Cost cost : run.methods()) {
                if (check.test(cost.method())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns each counted method's amount in each run. */
    Map<String, double[]> byMethod(Amount amount) {
        return byMethod(cost -> counted.test(cost.method()) ? amount.of(cost) : 0);
    }

    /** Returns each method's entries in each run. */
    Map<String, double[]> entries() {
        return byMethod(TestRun.Cost::entries);
    }

    private Map<String, double[]> byMethod(ToLongFunction<TestRun.Cost> figure) {
        Map<String, double[]> figures = new HashMap<>();
        for (int i = 0; i < runs.size(); i++) {
            for (TestRun.Cost cost : runs.get(i).methods()) {
                double[] byRun = figures.computeIfAbsent(cost.method(), method -> new double[runs.size()]);
                byRun[i] += figure.applyAsLong(cost) / units(runs.get(i));
            }
        }
        return figures;
    }

    private static double units(TestRun run) {
        return (double) Math.max(1, run.operations());
    }
}
