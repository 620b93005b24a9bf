package dev.pgo.diff.internal.tests;

import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.internal.tests.TestChange.Status;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Decides whether one test grew for certain. The rules stand in the order of {@code docs/tests.md}. */
final class TestJudge {
    /** A ratio may be this far off through rounding alone. */
    private static final double ROUNDING = 1e-9;

    /** The chance that noise alone takes one method past its margin. */
    private static final double FALSE_ALARMS = 0.001;

    /** How closely other tests' savings in a method must match one test's growth in it, as a share of that growth. */
    private static final double MATCH = 0.1;

    private final TestComparison tests;
    private final Amount amount;
    private final double limit;
    private final Map<Integer, Double> quantiles = new HashMap<>();
    private @Nullable Map<String, Double> netGrowth;

    TestJudge(TestComparison tests, Amount amount, double limit) {
        this.tests = tests;
        this.amount = amount;
        this.limit = limit;
    }

    Status status(MeasuredTest a, MeasuredTest b) {
        if (a.outcome() == Outcome.FAILED || b.outcome() == Outcome.FAILED) {
            return Status.FAILED;
        }
        if (a.outcome() == Outcome.ABORTED || b.outcome() == Outcome.ABORTED) {
            return Status.ABORTED;
        }
        if (!a.sharesArguments(b) || tests.codeA.wasEdited(a) || tests.codeB.wasEdited(b)) {
            return Status.EDITED;
        }
        if (b.measured(amount) < TestVerdict.FLOOR) {
            return Status.SMALL;
        }
        double allowed = (limit + ROUNDING) * a.mean(amount);
        return b.mean(amount) - a.mean(amount) <= allowed ? Status.PASSED : overLimit(a, b, allowed);
    }

    private Status overLimit(MeasuredTest a, MeasuredTest b, double allowed) {
        boolean codeDiffers = tests.codeA.differsFor(a) || tests.codeB.differsFor(b);
        Map<String, double[]> before = a.byMethod(amount);
        Map<String, double[]> after = b.byMethod(amount);
        Set<String> methods = new HashSet<>(before.keySet());
        methods.addAll(after.keySet());
        double beyondNoise = 0;
        double moved = 0;
        for (String method : methods) {
            double[] inA = before.getOrDefault(method, new double[a.runs()]);
            double[] inB = after.getOrDefault(method, new double[b.runs()]);
            double growth = StatUtils.mean(inB) - StatUtils.mean(inA);
            double certain = growth <= 0 ? growth : Math.max(0, growth - margin(inA, inB));
            beyondNoise += certain;
            moved += certain > 0 && hasMoved(method, growth, codeDiffers) ? certain : 0;
        }
        if (beyondNoise <= allowed) {
            return Status.VARIES;
        }
        if (beyondNoise - moved <= allowed) {
            return Status.MOVED;
        }
        boolean chance = tests.codeA.dependsOnChance(a) || tests.codeB.dependsOnChance(b);
        if (chance && !codeDiffers) {
            return Status.VARIES;
        }
        return (codeDiffers && !chance) || a.isRepeated() || b.isRepeated() ? Status.GREW : Status.UNCONFIRMED;
    }

    /** Returns how far noise can part two means, by Student's t. It is 0 if each side repeats exactly, or ran once. */
    private double margin(double[] a, double[] b) {
        int degrees = a.length + b.length - 2;
        double squares = StatUtils.variance(a) * (a.length - 1) + StatUtils.variance(b) * (b.length - 1);
        if (squares == 0) {
            return 0;
        }
        double quantile = quantiles.computeIfAbsent(degrees, key -> Welch.quantile(1 - FALSE_ALARMS, degrees));
        return quantile * Math.sqrt(squares / degrees * (1.0 / a.length + 1.0 / b.length));
    }

    /**
     * Returns whether other tests saved in a method what this one gained. Where the test ran changed code, the two must
     * match, so that making one case faster does not excuse making another slower.
     */
    private boolean hasMoved(String method, double growth, boolean codeDiffers) {
        double net = netGrowth().getOrDefault(method, 0.0);
        return !tests.codeB.differs(method) && (codeDiffers ? Math.abs(net) : net) <= MATCH * growth;
    }

    /** Returns each method's growth over all of A's tests, of which B may lack some. */
    private Map<String, Double> netGrowth() {
        if (netGrowth == null) {
            Map<String, Double> net = new HashMap<>();
            tests.a.forEach((name, a) -> {
                a.byMethod(amount).forEach((method, runs) -> net.merge(method, -StatUtils.mean(runs), Double::sum));
                MeasuredTest b = tests.b.get(name);
                if (b != null) {
                    b.byMethod(amount).forEach((method, runs) -> net.merge(method, StatUtils.mean(runs), Double::sum));
                }
            });
            netGrowth = net;
        }
        return netGrowth;
    }
}
