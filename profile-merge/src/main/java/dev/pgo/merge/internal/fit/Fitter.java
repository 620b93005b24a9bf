package dev.pgo.merge.internal.fit;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.score.Status;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.merge.fit.FitAccount.Weight;
import dev.pgo.merge.internal.fit.Solver.Mix;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes one fit. It is shown each input once, and keeps only what that has at the target's counters. */
public final class Fitter {
    /**
     * The scenarios that the fit does not need share this much of the counts. That costs at most as much overlap, and
     * unlike a count of 1 it keeps their code warm and their branches' odds.
     */
    private static final double SPARE = 4e-4;

    /** Small inputs are scaled up until a counter has this much on average, so that rounding costs no overlap. */
    private static final double MEAN_COUNT = 1e4;

    /** The sum takes the weights as they are printed, so that giving them back repeats it. */
    private static final MathContext DIGITS = new MathContext(4);

    /** The weights, and the account of the sum that was made with them. */
    public record Result(List<Weight> weights, Function<Profile, FitAccount> account) {}

    private static final class Scenario {
        final double[] rows;
        double total;

        Scenario(int rows) {
            this.rows = new double[rows];
        }
    }

    private final String name;
    private final Target target;
    private final Halves halves;
    private final Map<String, Scenario> scenarios = new TreeMap<>();

    // For each of the target's counters: the input's count, the sum of all, and the largest share with its scenario.
    private final double[] projected;
    private final double[] plainSum;
    private final double[] largestShare;
    private final String[] largestIn;
    private int mostCountersThatRan;

    /** Reads the target, which is the sum of some runs, to fit so many scenarios to it. */
    public Fitter(String name, List<ProfileSource> runs, int scenarioCount) {
        this.name = name;
        List<ProfileSource> sorted =
                runs.stream().sorted(Comparator.comparing(ProfileSource::name)).toList();
        Profile sum = ArmOrder.sum(sorted);
        if (sum.total() == 0 || !Unreachable.in(sum).isEmpty()) {
            throw new ProfileException(
                    name + ": the target has " + (sum.total() == 0 ? "no counts" : "a count that no run could reach"),
                    "Collect it again.");
        }
        target = new Target(sum, Math.max(1, scenarioCount));
        halves = new Halves(target, sorted);
        projected = new double[target.counts.length];
        plainSum = new double[projected.length];
        largestShare = new double[projected.length];
        largestIn = new String[projected.length];
    }

    /** Adds an input to its scenario. */
    public void add(String scenarioName, String inputName, Profile input) {
        HeaderSum.requireComparable(inputName, input.header(), name, target.profile.header());
        double total = input.total();
        if (total == 0) {
            return;
        }
        Scenario scenario = scenarios.computeIfAbsent(scenarioName, key -> new Scenario(target.rowCount()));
        target.project(input, projected);
        target.addRows(projected, scenario.rows);
        scenario.total += total;
        int ran = 0;
        for (int i = 0; i < projected.length; i++) {
            plainSum[i] += projected[i];
            ran += projected[i] > 0 ? 1 : 0;
            if (projected[i] > largestShare[i] * total) {
                largestShare[i] = projected[i] / total;
                largestIn[i] = scenarioName;
            }
        }
        mostCountersThatRan = Math.max(mostCountersThatRan, ran);
    }

    /**
     * Returns a weight for each scenario that has counts.
     *
     * @throws ProfileException if none of them ran any of the target's code
     */
    public Result solve() {
        double[] totals = scenarios.values().stream()
                .mapToDouble(scenario -> scenario.total)
                .toArray();
        double plainTotal = Solver.sum(totals);
        double plainOverlap = plainOverlap(plainTotal);
        if (!(plainOverlap > 0)) {
            throw new ProfileException(
                    name + ": the target shares no counts with the scenarios",
                    "Give --fit a profile of the same program. 'pgo diff' shows how two profiles' methods pair.");
        }
        double[][] columns = scenarios.values().stream()
                .map(scenario -> divided(scenario.rows, scenario.total))
                .toArray(double[][]::new);
        List<Integer> all = IntStream.range(0, columns.length).boxed().toList();
        Solver solver = new Solver(
                columns, divided(target.addRows(target.counts, new double[target.rowCount()]), target.total));
        Mix best = solver.best(all);
        FewestSearch search = new FewestSearch(solver, all, best);
        FitAccount.Chance chance = halves.chance(columns, all);

        double total = Math.max(plainTotal, MEAN_COUNT * mostCountersThatRan);
        List<Weight> weights = weights(best, totals, total, SPARE / totals.length);
        return new Result(weights, result -> {
            ProfileDiff diff = ProfileDiff.of(result, target.profile);
            double overlap = diff.alignedOverlap();
            double loss = Math.max(0, best.overlap() - search.fewest.overlap());
            return new FitAccount(
                    name,
                    plainOverlap,
                    overlap,
                    diff.tally(Status.SKEWED).shareB(),
                    weights,
                    new FitAccount.Fewest(
                            weights(search.fewest, totals, total, 0), Math.max(0, overlap - loss), search.proven),
                    chance,
                    UntrainedCode.find(target, result, this::scenarioThatRuns));
        });
    }

    private double plainOverlap(double total) {
        double overlap = 0;
        for (int i = 0; i < plainSum.length; i++) {
            overlap += Math.min(plainSum[i] / total, target.counts[i] / target.total);
        }
        return Math.min(1, overlap);
    }

    /** Turns shares into weights, and leaves out the scenarios that have none. */
    private List<Weight> weights(Mix mix, double[] totals, double total, double leastShare) {
        double[] shares = Arrays.stream(mix.shares())
                .map(share -> Math.max(share, leastShare))
                .toArray();
        double sum = Solver.sum(shares);
        List<String> names = List.copyOf(scenarios.keySet());
        List<Weight> weights = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            if (shares[i] > 0) {
                double weight = new BigDecimal(shares[i] / sum * total / totals[i], DIGITS).doubleValue();
                weights.add(new Weight(names.get(i), weight, shares[i] / sum, shares[i] > leastShare));
            }
        }
        weights.sort(Comparator.comparingDouble(weight -> -weight.share()));
        return weights;
    }

    private String scenarioThatRuns(int counter) {
        return largestShare[counter] >= UntrainedCode.COLD * target.counts[counter] / target.total
                ? largestIn[counter]
                : "";
    }

    static double[] divided(double[] counts, double total) {
        return Arrays.stream(counts).map(count -> count / total).toArray();
    }
}
