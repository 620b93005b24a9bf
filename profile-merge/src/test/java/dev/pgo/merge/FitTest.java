package dev.pgo.merge;

import static dev.pgo.merge.Profiles.method;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.fit.FitAccount;
import dev.pgo.merge.fit.FitAccount.Untrained;
import dev.pgo.merge.fit.FitAccount.Weight;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.PivotSelectionRule;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.junit.jupiter.api.Test;

/** Fitting the weights of scenarios to a target. */
class FitTest {
    private static final int ROUNDS = Integer.getInteger("pgo.rounds", 40);

    private final Random random = new Random(26);

    @Test
    void theOverlapIsWithinATenthOfAPointOfTheSimplexMethods() {
        for (int round = 0; round < ROUNDS; round++) {
            int counters = 3 + random.nextInt(25);
            long[][] scenarios = scenarios(2 + random.nextInt(14), counters);
            long[] target = scenario(counters);

            MergeResult result = fit(target, scenarios);

            double best = optimum(target, scenarios);
            assertThat(result.fit().overlap()).as("round %d", round).isBetween(best - 0.001, best + 0.001);
            assertThat(ProfileDiff.of(result.profile(), source("t", target).read())
                            .overlap())
                    .isCloseTo(result.fit().overlap(), within(1e-12));
        }
    }

    @Test
    void theFewestScenariosAreAsFewAsTryingEverySetFinds() {
        for (int round = 0; round < ROUNDS / 2; round++) {
            long[][] scenarios = scenarios(6, 10);
            long[] target =
                    mixture(scenarios, random.doubles(6).map(x -> x * x * x).toArray(), 0.1);
            double needed = optimum(target, scenarios) - 0.01;
            int surely = 6;
            int perhaps = 6;
            for (int set = 1; set < 1 << 6; set++) {
                int chosen = set;
                double overlap = optimum(
                        target,
                        IntStream.range(0, 6)
                                .filter(s -> (chosen >> s & 1) != 0)
                                .mapToObj(s -> scenarios[s])
                                .toArray(long[][]::new));
                surely = overlap > needed + 3e-4 ? Math.min(surely, Integer.bitCount(set)) : surely;
                perhaps = overlap > needed - 3e-4 ? Math.min(perhaps, Integer.bitCount(set)) : perhaps;
            }

            FitAccount.Fewest fewest = fit(target, scenarios).fit().fewest();

            assertThat(fewest.weights().size()).as("round %d", round).isBetween(perhaps, surely);
            assertThat(fewest.proven()).isTrue();
            assertThat(overlap(target, scenarios, fewest.weights()))
                    .isGreaterThan(needed - 0.001)
                    .isCloseTo(fewest.overlap(), within(0.001));
        }
    }

    /** The largest case has more counters than the solver takes rows. */
    @Test
    void plantedSharesAreFoundThroughNoiseAndUntrainedCode() {
        for (int round = 0; round < ROUNDS / 2; round++) {
            int counters = round == 0 ? 60_000 : 400;
            long[][] scenarios = scenarios(round == 1 ? 40 : 12, counters);
            double[] planted = new double[scenarios.length];
            double left = 1;
            for (int i = 0; i < 4; i++) {
                double share = i == 3 ? left : left * (0.2 + 0.4 * random.nextDouble());
                planted[random.nextInt(planted.length)] += share;
                left -= share;
            }
            long[] target = Arrays.copyOf(mixture(scenarios, planted, round % 2 == 0 ? 0.05 : 0), counters + 1);
            target[counters] = round % 4 == 3 ? Arrays.stream(target).sum() / 2 : 0;

            for (Weight weight : fit(target, scenarios).fit().weights()) {
                assertThat(weight.share()).as("round %d", round).isCloseTo(planted[number(weight)], within(0.02));
            }
        }
    }

    @Test
    void thePrintedWeightsRepeatTheSumInAnyOrderAndLeaveNothingAtZero() {
        long[][] scenarios = scenarios(9, 30);
        scenarios[5] = scenarios[2];
        long[] target = mixture(scenarios, new double[] {0, 1, 3, 0, 0, 0, 0, 0, 0}, 0);
        List<MergeInput> inputs = inputs(scenarios);
        MergeResult result = fit(target, scenarios);

        Collections.shuffle(inputs, random);
        assertThat(Merge.run(inputs, fitTo(source("target", target)))).isEqualTo(result);
        List<MergeInput> byHand = result.fit().weights().stream()
                .map(weight -> new MergeInput(source(weight.input(), scenarios[number(weight)]), weight.weight()))
                .toList();
        assertThat(Merge.run(byHand, new MergeOptions()).profile().methods())
                .isEqualTo(result.profile().methods());
        assertThat(result.fit().weights())
                .filteredOn(Weight::needed)
                .extracting(Weight::input)
                .containsExactlyInAnyOrder("s1", "s2", "s5");
        for (long[] scenario : scenarios) {
            for (int i = 0; i < scenario.length; i++) {
                assertThat(Profiles.counts(result.profile(), "f" + i).total() > 0 || scenario[i] == 0)
                        .isTrue();
            }
        }
    }

    @Test
    void theFilesOfOneScenarioGetOneWeightAsAMultipleOfTheirSum() {
        List<MergeInput> inputs = List.of(
                new MergeInput(source("web/1", 300_000, 0, 0), 1, "web"),
                new MergeInput(source("web/2", 0, 100_000, 0), 1, "web"),
                new MergeInput(source("batch", 0, 0, 1_600_000)));

        FitAccount fit = Merge.run(inputs, fitTo(source("target", 6, 2, 2))).fit();

        // The plain sum has 15%, 5% and 80%, and keeps its 2,000,000 counts.
        assertThat(fit.plainOverlap()).isCloseTo(0.15 + 0.05 + 0.2, within(1e-12));
        assertThat(fit.weights()).extracting(Weight::input).containsExactly("web", "batch");
        assertThat(fit.weights()).extracting(Weight::weight).containsExactly(4.0, 0.25);
        assertThat(fit.chance()).isNull();
    }

    @Test
    void hotCodeThatTheSumLeavesColdIsListedByItsShare() {
        ProfileSource target = llvm(
                "target",
                method("main", 400_000, 100_000, 0),
                method("zip", 250_000, 50_000),
                method("parse", 150_000),
                method("rare", 49_990),
                method("once", 10));
        List<MergeInput> inputs = List.of(
                new MergeInput(
                        llvm("web", method("main", 800_000, 0, 5), method("zip", 1, 0), method("parse", 300_000))),
                new MergeInput(llvm("admin", method("rare", 10_000), method("other", 990_000))),
                new MergeInput(
                        llvm("busy", method("main", 300_000, 0, 0), method("other", 700_000), method("parse", 0))));
        assertThat(Merge.run(inputs.subList(0, 1), fitTo(target)).fit().untrained())
                .extracting(Untrained::name, Untrained::share, Untrained::whole, Untrained::scenario)
                .containsExactly(
                        tuple("zip", 0.3, true, ""), tuple("main", 0.1, false, ""), tuple("rare", 0.04999, true, ""));
        assertThat(Merge.run(inputs, fitTo(target)).fit().untrained())
                .filteredOn(method -> method.name().equals("rare"))
                .extracting(Untrained::scenario)
                .containsExactly("admin");
    }

    @Test
    void scenariosOfAnotherBuildPairAsInADiff() {
        ProfileSource target = llvm("target", method("new/a.c;work", 750), method("main", 250));
        List<MergeInput> inputs = List.of(
                new MergeInput(llvm("a", method("old/a.c;work", 1000), method("main", 0))),
                new MergeInput(llvm("b", method("old/a.c;work", 0), method("main", 1000))));

        FitAccount fit = Merge.run(inputs, fitTo(target)).fit();

        assertThat(fit.overlap()).isCloseTo(1, within(0.001));
        assertThat(fit.weights().get(0).share()).isCloseTo(0.75, within(0.001));
    }

    @Test
    void anEditedMethodThatCannotBeAlignedIsToldApartFromUntrainedCode() {
        MethodProfile edited = new MethodProfile(
                Counts.of(MethodShape.ofCounters("work", 2, 2, List.of()), new long[] {500, 100}, List.of()));
        List<MergeInput> inputs = List.of(new MergeInput(llvm("old", method("work", 600), method("main", 400))));

        FitAccount fit = Merge.run(inputs, fitTo(llvm("target", edited, method("main", 400))))
                .fit();

        assertThat(fit.overlap()).isCloseTo(0.4, within(1e-9));
        assertThat(fit.editedShare()).isCloseTo(0.6, within(1e-9));
        assertThat(fit.untrained()).isEmpty();
    }

    @Test
    void fewSamplesShowAsChanceAndManyDoNot() {
        long[][] scenarios = scenarios(20, 60);
        long[] truth = mixture(scenarios, random.doubles(20).toArray(), 0);
        double[] gaps = new double[2];
        for (int i = 0; i < 2; i++) {
            long[] drawn = draw(truth, i == 0 ? 100 : 300_000);
            List<MergeInput> inputs = new ArrayList<>();
            for (long[] scenario : scenarios) {
                inputs.add(new MergeInput(sampled("s" + inputs.size(), scenario)));
            }
            FitAccount.Chance chance =
                    Merge.run(inputs, fitTo(sampled("target", drawn))).fit().chance();
            assertThat(chance.byRuns()).isFalse();
            gaps[i] = chance.fitted() - chance.heldOut();
        }
        assertThat(gaps[0]).isGreaterThan(0.05);
        assertThat(gaps[1]).isLessThan(0.01);
    }

    @Test
    void runsThatDisagreeShowAsChance() {
        List<MergeInput> inputs = inputs(new long[][] {{10, 0}, {0, 10}});

        FitAccount.Chance chance = Merge.run(inputs, fitTo(source("monday", 70, 30), source("tuesday", 40, 60)))
                .fit()
                .chance();

        assertThat(chance.byRuns()).isTrue();
        assertThat(chance.fitted()).isCloseTo(1, within(1e-4));
        assertThat(chance.heldOut()).isCloseTo(0.4 + 0.3, within(1e-4));
    }

    @Test
    void aHoldKeepsTheFitThroughNoiseAndTakesAShiftOfTheTarget() {
        long[][] scenarios = {{900_000, 100_000, 0, 0}, {0, 100_000, 900_000, 0}, {0, 0, 0, 1_000_000}};
        Profile published = fit(new long[] {450, 100, 450, 1000}, scenarios).profile();
        ProfileSource held = ProfileSource.of("published", published);

        MergeResult quiet = Merge.run(
                inputs(scenarios), fitTo(source("target", 460, 100, 440, 990)).hold(held));
        long[] shifted = {900, 100, 10, 1000};
        MergeResult moved =
                Merge.run(inputs(scenarios), fitTo(source("target", shifted)).hold(held));

        assertThat(quiet.hold().unchanged()).isTrue();
        assertThat(quiet.fit()).isNotNull();
        assertThat(ProfileDiff.of(moved.profile(), source("target", shifted).read())
                        .overlap())
                .isGreaterThan(0.95);
    }

    @Test
    void whatCannotBeFittedIsRefused() {
        List<MergeInput> inputs = inputs(new long[][] {{5, 0}, {7, 0}});
        assertRefused(inputs, fitTo(source("target", 0, 9)), "target: the target shares no counts");
        assertRefused(inputs, fitTo(source("target", 0, 0)), "target: the target has no counts");
        assertRefused(inputs, fitTo(source("target", 1, -5)), "no run could reach");
        assertRefused(inputs, fitTo(sampled("target", new long[] {1})), "toolchain");
        assertRefused(inputs, fitTo(source("target", 1)).normalize(true), "--normalize");
        assertRefused(List.of(inputs.get(0), inputs.get(0)), fitTo(source("target", 1)), "two scenarios");
    }

    private static void assertRefused(List<MergeInput> inputs, MergeOptions options, String cause) {
        assertThatThrownBy(() -> Merge.run(inputs, options))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining(cause);
    }

    /** Maximises Σ u, where each u is at most the target's share and at most the mix's, and the shares add up to 1. */
    private static double optimum(long[] target, long[][] scenarios) {
        int n = scenarios.length;
        double[] objective = new double[n + target.length];
        Arrays.fill(objective, n, objective.length, 1);
        List<LinearConstraint> constraints = new ArrayList<>();
        constraints.add(
                new LinearConstraint(Arrays.stream(objective).map(x -> 1 - x).toArray(), Relationship.LEQ, 1));
        for (int i = 0; i < target.length; i++) {
            double[] row = new double[objective.length];
            row[n + i] = 1;
            constraints.add(new LinearConstraint(row.clone(), Relationship.LEQ, share(target, i)));
            for (int s = 0; s < n; s++) {
                row[s] = -share(scenarios[s], i);
            }
            constraints.add(new LinearConstraint(row, Relationship.LEQ, 0));
        }
        return new SimplexSolver(1e-9, 10, 1e-13)
                .optimize(
                        new LinearObjectiveFunction(objective, 0),
                        new LinearConstraintSet(constraints),
                        GoalType.MAXIMIZE,
                        new NonNegativeConstraint(true),
                        PivotSelectionRule.DANTZIG)
                .getValue();
    }

    private static double overlap(long[] target, long[][] scenarios, List<Weight> weights) {
        return IntStream.range(0, target.length)
                .mapToDouble(i -> Math.min(
                        share(target, i),
                        weights.stream()
                                .mapToDouble(weight -> weight.share() * share(scenarios[number(weight)], i))
                                .sum()))
                .sum();
    }

    private static double share(long[] counts, int index) {
        return (double) counts[index] / Arrays.stream(counts).sum();
    }

    private long[][] scenarios(int count, int counters) {
        return IntStream.range(0, count).mapToObj(s -> scenario(counters)).toArray(long[][]::new);
    }

    /** Counts span orders of magnitude, and so do the lengths of the runs. All scenarios run the first method. */
    private long[] scenario(int counters) {
        double length = Math.pow(10, 1 + 4 * random.nextDouble());
        return IntStream.range(0, counters)
                .mapToLong(i -> i > 0 && random.nextInt(3) == 0
                        ? 0
                        : 1 + (long) (length * Math.exp(1.5 * random.nextGaussian())))
                .toArray();
    }

    private long[] mixture(long[][] scenarios, double[] shares, double noise) {
        double[] totals = Arrays.stream(scenarios)
                .mapToDouble(scenario -> Arrays.stream(scenario).sum())
                .toArray();
        return IntStream.range(0, scenarios[0].length)
                .mapToLong(i -> Math.round(1e10
                        * Math.exp(noise * random.nextGaussian())
                        * IntStream.range(0, shares.length)
                                .mapToDouble(s -> shares[s] * scenarios[s][i] / totals[s])
                                .sum()))
                .toArray();
    }

    private long[] draw(long[] truth, int samples) {
        long[] bounds = truth.clone();
        Arrays.parallelPrefix(bounds, Long::sum);
        long[] drawn = new long[truth.length];
        random.longs(samples, 0, bounds[bounds.length - 1])
                .forEach(at -> drawn[Math.abs(Arrays.binarySearch(bounds, at) + 1)]++);
        return drawn;
    }

    private static MergeResult fit(long[] target, long[][] scenarios) {
        return Merge.run(inputs(scenarios), fitTo(source("target", target)));
    }

    private static MergeOptions fitTo(ProfileSource... runs) {
        return new MergeOptions().fit("target", List.of(runs));
    }

    private static List<MergeInput> inputs(long[][] scenarios) {
        List<MergeInput> inputs = new ArrayList<>();
        for (long[] scenario : scenarios) {
            inputs.add(new MergeInput(source("s" + inputs.size(), scenario)));
        }
        return inputs;
    }

    private static int number(Weight weight) {
        return Integer.parseInt(weight.input().substring(1));
    }

    private static ProfileSource source(String name, long... counts) {
        return llvm(name, methods(counts));
    }

    private static ProfileSource llvm(String name, MethodProfile... methods) {
        return Profiles.source(name, Header.builder(Toolchain.LLVM), methods);
    }

    private static ProfileSource sampled(String name, long[] counts) {
        return Profiles.source(
                name,
                Header.builder(Toolchain.PPROF).samples(Arrays.stream(counts).sum()),
                methods(counts));
    }

    private static MethodProfile[] methods(long[] counts) {
        return IntStream.range(0, counts.length)
                .mapToObj(i -> method("f" + i, counts[i]))
                .toArray(MethodProfile[]::new);
    }
}
