package dev.pgo.diff.internal.tests;

import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.internal.tests.TestRun;
import dev.pgo.format.model.Header;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.commons.math3.stat.StatUtils;

/** All the runs of one test in one profile. Its figures are per run, or per operation of a benchmark. */
public final class MeasuredTest {
    private final String name;
    private final Predicate<String> counted;
    private final List<TestRun> runs = new ArrayList<>();
    private int jvms;
    private int lastJvm = -1;
    private double work;
    private double bytes;
    private double totalWork;

    private MeasuredTest(String name, Predicate<String> counted) {
        this.name = name;
        this.counted = counted;
    }

    /** Returns a log's tests by name. Their figures are those of the methods that count. */
    static SortedMap<String, MeasuredTest> of(TestLog log, Predicate<String> counted) {
        SortedMap<String, MeasuredTest> tests = new TreeMap<>();
        for (int jvm = 0; jvm < log.jvms().size(); jvm++) {
            for (TestRun run : log.jvms().get(jvm)) {
                tests.computeIfAbsent(run.name(), name -> new MeasuredTest(name, counted))
                        .add(run, jvm);
            }
        }
        return tests;
    }

    /** Returns the tests of a profile, which messages call by the given name. Without {@code --tests} it has none. */
    public static List<MeasuredTest> mostWorkFirst(String profile, Header header) {
        return of(TestLog.of(profile, header), method -> true).values().stream()
                .sorted(Comparator.comparingDouble(test -> -test.mean(Amount.WORK)))
                .toList();
    }

    private void add(TestRun run, int jvm) {
        runs.add(run);
        jvms += jvm == lastJvm ? 0 : 1;
        lastJvm = jvm;
        for (TestRun.Cost cost : run.methods()) {
            if (counted.test(cost.method())) {
                totalWork += (double) cost.work();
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

    /** Returns the work of all its runs and operations. */
    public double totalWork() {
        return totalWork;
    }

    /** Returns the worst of its runs' outcomes. */
    public TestRun.Outcome outcome() {
        return runs.stream()
                .map(TestRun::outcome)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Returns the methods that it ran, each with its mean work. */
    public List<Map.Entry<String, Double>> mostWorkFirst() {
        return byMethod(Amount.WORK).entrySet().stream()
                .map(method -> Map.entry(method.getKey(), StatUtils.mean(method.getValue())))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .toList();
    }

    /** Returns the amount that stands behind the mean: one run's, or that of all of an iteration's operations. */
    double measured(Amount amount) {
        return mean(amount)
                * runs.stream().mapToDouble(MeasuredTest::units).average().orElseThrow();
    }

    public int runs() {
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
