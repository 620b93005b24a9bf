package dev.pgo.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.merge.bisect.Bisect.Verdict;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.bisect.BisectResult.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Method i has the schema i and a branch that BAD turns round; the higher i, the hotter and so the likelier it is. */
class BisectTest {
    private static ProfileSource profile(int methods, IntFunction<long[]> counters) {
        List<MethodProfile> records = IntStream.range(0, methods)
                .mapToObj(i -> new MethodProfile(
                        Counts.of(MethodShape.ofCounters("f" + i, i, 2, List.of()), counters.apply(i), List.of())))
                .toList();
        return ProfileSource.of("p", Profile.of(Header.builder(Toolchain.LLVM).build(), records, List.of()));
    }

    private static Bisect bisect(int methods) {
        return new Bisect(profile(methods, i -> new long[] {100 + i, 1}), profile(methods, i ->
                new long[] {1, 100 + i}));
    }

    private static BitSet turned(Profile mix) {
        BitSet turned = new BitSet();
        mix.methods()
                .forEach(method -> turned.set(
                        (int) method.shape().schema(),
                        method.counts().counter(0) < method.counts().counter(1)));
        return turned;
    }

    private static Function<Profile, Verdict> badIf(Predicate<BitSet> bad) {
        return mix -> bad.test(turned(mix)) ? Verdict.BAD : Verdict.GOOD;
    }

    private static Function<Profile, OptionalDouble> timed(long seed, double noise, ToDoubleFunction<BitSet> cost) {
        Random random = new Random(seed * 7919);
        return mix -> OptionalDouble.of(10 + cost.applyAsDouble(turned(mix)) + noise * random.nextGaussian());
    }

    @Test
    void oneCulpritAmong3000TakesAtMost18Steps() {
        for (int culprit : IntStream.concat(IntStream.of(0, 1, 2999), new Random(1).ints(9, 0, 3000))
                .toArray()) {
            Set<BitSet> given = new HashSet<>();
            BisectResult result = bisect(3000).judge(badIf(mix -> {
                given.add(mix);
                return mix.get(culprit);
            }));

            assertThat(result.outcome()).isEqualTo(Outcome.FOUND);
            assertThat(result.names()).containsExactly("f" + culprit);
            assertThat(result.steps()).isEqualTo(given.size()).isLessThanOrEqualTo(culprit == 2999 ? 9 : 18);
            assertThat(turned(result.repaired()).cardinality()).isEqualTo(2999);
            assertThat(turned(result.repaired()).get(culprit)).isFalse();
        }
    }

    @Test
    void twoCulpritsAmong3000TakeAtMost40StepsTogetherOrApart() {
        Random random = new Random(2);
        for (int trial = 0; trial < 4; trial++) {
            int a = trial == 0 ? 0 : random.nextInt(1500);
            int b = trial == 0 ? 1 : 1500 + random.nextInt(1500);
            BisectResult together = bisect(3000).judge(badIf(mix -> mix.get(a) && mix.get(b)));
            BisectResult apart = bisect(3000).judge(badIf(mix -> mix.get(a) || mix.get(b)));

            assertThat(together.culprits()).hasSize(1);
            assertThat(apart.culprits()).hasSize(2);
            for (BisectResult result : List.of(together, apart)) {
                assertThat(result.names()).containsExactlyInAnyOrder("f" + a, "f" + b);
                assertThat(result.steps()).isLessThanOrEqualTo(40);
            }
        }
    }

    @Test
    void recordsThatAreEqualOnOneScaleAreLeftOut() {
        ProfileSource good = profile(500, i -> new long[] {100 + i, 1});
        ProfileSource bad = profile(500, i -> i == 7 ? new long[] {10, 900_000} : new long[] {10L * (100 + i), 10});

        BisectResult result = new Bisect(good, bad).judge(badIf(mix -> mix.get(7)));

        assertThat(List.of(result.differing(), result.steps())).containsExactly(1, 2);
        assertThat(result.inside("f7")).extracting(Difference::good).containsExactly(10.0, 1070.0);
        assertThat(result.flips("f7"))
                .extracting(Flip::inA)
                .as("the same counts, on the same scale")
                .contains(new Choice.Counters(0, 1070, 1, 10));
        assertThat(result.repaired().methods())
                .isEqualTo(profile(500, i -> new long[] {10L * (100 + i), 10})
                        .read()
                        .methods());
    }

    @Test
    void endsThatDoNotDifferAndAFlakyJudgeAreSaid() {
        ProfileSource same = profile(5, i -> new long[] {1, 2});
        assertThat(new Bisect(same, same).judge(mix -> Verdict.BAD).outcome()).isEqualTo(Outcome.EQUAL_PROFILES);
        assertThat(bisect(9).judge(mix -> Verdict.BAD).outcome()).isEqualTo(Outcome.GOOD_FAILS);
        assertThat(bisect(9).judge(mix -> Verdict.GOOD).outcome()).isEqualTo(Outcome.BAD_PASSES);
        assertThat(bisect(9).judge(mix -> Verdict.CANNOT_TELL).outcome()).isEqualTo(Outcome.END_UNTESTABLE);
        assertThat(bisect(9).measure(timed(1, 1, mix -> 0)).outcome()).isEqualTo(Outcome.SAME_LEVEL);

        int wrong = 0;
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed * 7919L);
            BisectResult result = bisect(100).judge(badIf(mix -> mix.get(40) ^ (random.nextInt(10) == 0)));
            wrong += Set.of("f40").containsAll(result.names()) ? 0 : 1;
        }
        assertThat(wrong)
                .as("of 200 searches with a judge that errs one time in ten")
                .isLessThan(10);
    }

    @Test
    void mixesThatCannotBeJudgedAreSteppedAround() {
        Function<Profile, Verdict> judge = badIf(mix -> mix.get(123));
        BisectResult result = bisect(300)
                .judge(mix -> turned(mix).get(200) != turned(mix).get(100) ? Verdict.CANNOT_TELL : judge.apply(mix));
        assertThat(result.names()).containsExactly("f123");

        BisectResult blocked =
                bisect(300).judge(mix -> turned(mix).cardinality() % 300 == 0 ? judge.apply(mix) : Verdict.CANNOT_TELL);
        assertThat(blocked.outcome()).isEqualTo(Outcome.UNDECIDED);
        assertThat(blocked.culprits()).isEmpty();
    }

    @Test
    void exactNumbersGiveExactSharesWhicheverWayIsWorse() {
        BisectResult result =
                bisect(300).measure(timed(0, 0, mix -> (mix.get(5) ? -3 : 0) + (mix.get(70) && mix.get(250) ? -1 : 0)));

        assertThat(result.culprits())
                .extracting(set -> Set.copyOf(set.methods()))
                .containsExactly(Set.of("f5"), Set.of("f70", "f250"));
        assertThat(result.culprits()).extracting(set -> set.share().value()).containsExactly(0.75, 0.25);
        assertThat(result.levels().left().value()).isCloseTo(0, within(1e-12));
        assertThat(result.runs())
                .as(
                        "one run of each mix, two more of each end, and checks for drift: the ends twice, both sets, the two halves of the pair, and the repair")
                .isEqualTo(result.steps() + 4 + 9);
    }

    /** The noise of one run is a fifth of the whole slowdown, and so half of the smaller culprit's. */
    @Test
    void underNoiseAWrongMethodIsNamedInUnder5PercentOfTrials() {
        int wrong = 0;
        int whole = 0;
        int covered = 0;
        for (int seed = 0; seed < 100; seed++) {
            int a = seed % 64;
            int b = 64 + 7 * seed % 64;
            BisectResult result =
                    bisect(128).measure(timed(seed, 0.2, mix -> (mix.get(a) ? 0.6 : 0) + (mix.get(b) ? 0.4 : 0)));
            wrong += Set.of("f" + a, "f" + b).containsAll(result.names()) ? 0 : 1;
            whole += result.names().containsAll(Set.of("f" + a, "f" + b)) ? 1 : 0;
            for (BisectResult.Culprit set : result.culprits()) {
                Interval share = set.share();
                covered += set.methods().equals(List.of("f" + a)) && share.low() <= 0.6 && 0.6 <= share.high() ? 1 : 0;
            }
        }
        assertThat(wrong).isLessThan(5);
        assertThat(whole).isGreaterThanOrEqualTo(90);
        assertThat(covered).isGreaterThanOrEqualTo(88);
    }

    @Test
    void aSlowdownSpreadOverManyMethodsNamesNone() {
        int named = 0;
        for (int seed = 0; seed < 40; seed++) {
            BisectResult result = bisect(200).measure(timed(seed, 0.1, mix -> mix.cardinality() / 200.0));
            named += result.outcome() == Outcome.SPREAD && result.culprits().isEmpty() ? 0 : 1;
        }
        assertThat(named).isLessThan(2);
        assertThat(bisect(200).judge(badIf(mix -> mix.cardinality() > 50)).outcome())
                .isEqualTo(Outcome.SPREAD);
    }

    @Test
    void anInterruptedSearchResumesWithoutAskingTwice(@TempDir Path folder) throws IOException {
        Path journal = folder.resolve("journal");
        List<BitSet> whole = new ArrayList<>();
        bisect(300).judge(badIf(mix -> whole.add(mix) && mix.get(17)));
        List<BitSet> asked = new ArrayList<>();

        assertThatThrownBy(() -> bisect(300).journal(journal).judge(badIf(mix -> {
                    if (asked.size() == 7) {
                        throw new IllegalStateException("interrupted");
                    }
                    return asked.add(mix) && mix.get(17);
                })))
                .hasMessage("interrupted");
        Files.writeString(journal, "half a li", StandardOpenOption.APPEND);
        Path copy = Files.copy(journal, folder.resolve("copy"));
        BisectResult result = bisect(300).journal(journal).judge(badIf(mix -> asked.add(mix) && mix.get(17)));

        assertThat(asked).isEqualTo(whole);
        assertThat(result.names()).containsExactly("f17");
        assertThat(journal).doesNotExist();
        assertThat(bisect(301).journal(copy).judge(mix -> Verdict.GOOD).outcome())
                .as("other profiles")
                .isEqualTo(Outcome.BAD_PASSES);
    }

    /** Returns a judge whose baseline follows the number of its runs, and for which f5 costs 10. */
    private static Function<Profile, OptionalDouble> drifting(long seed, double noise, IntToDoubleFunction baseline) {
        AtomicInteger runs = new AtomicInteger();
        return timed(seed, noise, mix -> baseline.applyAsDouble(runs.getAndIncrement()) + (mix.get(5) ? 10 : 0));
    }

    private static void interrupt(Bisect bisect, int after) {
        assertThatThrownBy(() -> bisect.measure(drifting(0, 0, run -> {
                    if (run == after) {
                        throw new IllegalStateException("interrupted");
                    }
                    return 100;
                })))
                .hasMessage("interrupted");
    }

    @Test
    void aJournalOfOtherCountsInTheSameMethodsIsNotUsed(@TempDir Path folder) {
        Path journal = folder.resolve("journal");
        interrupt(bisect(8).journal(journal), 8);
        List<Integer> recalled = new ArrayList<>();

        new Bisect(profile(8, i -> new long[] {100 + i, 1}), profile(8, i -> new long[] {1, 107 - i}))
                .journal(journal)
                .progress(next -> recalled.add(next.recalled()))
                .measure(drifting(0, 0, run -> 100));

        assertThat(recalled).containsOnly(0);
    }

    @Test
    void aResumedSearchMeasuresBothEndsAgain(@TempDir Path folder) {
        for (int after = 1; after < 12; after++) {
            for (int baseline : new int[] {100, 120, 80}) {
                Path journal = folder.resolve(after + "-" + baseline);
                interrupt(bisect(8).journal(journal), after);
                List<Bisect.Progress> asked = new ArrayList<>();

                BisectResult result =
                        bisect(8).journal(journal).progress(asked::add).measure(drifting(0, 0, run -> baseline));

                assertThat(result.names()).containsExactly("f5");
                assertThat(result.levels().good()).isEqualTo(10 + baseline);
                assertThat(asked.get(0).fromBad()).isZero();
                assertThat(asked.get(asked.size() - 1).restarts()).isEqualTo(baseline == 100 && after >= 6 ? 0 : 1);
            }
        }
    }

    @Test
    void aBaselineThatMovesWithinASearchBlamesNoOtherMethod() {
        for (double noise : new double[] {0, 0.5}) {
            int wrong = 0;
            int found = 0;
            for (int trial = 0; trial < 120; trial++) {
                int from = 1 + trial / 6;
                double step = new double[] {20, -20, 4}[trial % 3];
                int until = trial % 2 == 0 ? Integer.MAX_VALUE : from + 3;
                BisectResult result =
                        bisect(32).measure(drifting(trial, noise, run -> run >= from && run < until ? step : 0));
                wrong += Set.of("f5").containsAll(result.names()) ? 0 : 1;
                found += result.names().contains("f5") ? 1 : 0;
            }
            assertThat(wrong).isZero();
            assertThat(found).isGreaterThan(100);
        }
    }

    @Test
    void aBaselineThatNeverSettlesGivesNoAnswer() {
        BisectResult result = bisect(32).measure(drifting(0, 0, run -> 0.5 * run));

        assertThat(result.outcome()).isEqualTo(Outcome.DRIFTING);
        assertThat(result.culprits()).isEmpty();
    }
}
