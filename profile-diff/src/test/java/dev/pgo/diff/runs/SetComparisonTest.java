package dev.pgo.diff.runs;

import static dev.pgo.diff.runs.RunBuilder.noisy;
import static dev.pgo.diff.runs.RunBuilder.run;
import static dev.pgo.diff.runs.RunBuilder.runs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.runs.Significance.MovedMethod;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.SiteKind;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetComparisonTest {
    private final Random random = new Random(1);

    private static Significance test(List<ProfileSource> a, List<ProfileSource> b) {
        return SetComparison.of("A", a, "B", b).significance();
    }

    private static List<ProfileSource> exact(int count, long hot, long other) {
        return runs(count, i -> run().method("hot", hot).method("other", other));
    }

    @ParameterizedTest
    @CsvSource({"1,1", "3,3", "1,30", "30,3"})
    void tooFewRunsGiveTheDiffButNoPValue(int a, int b) {
        SetComparison comparison = SetComparison.of("A", exact(a, 900, 100), "B", exact(b, 800, 200));

        assertThat(comparison.significance()).isNull();
        assertThat(comparison.runsB()).isEqualTo(b);
        assertThat(comparison.pooled().overlap()).isCloseTo(0.9, within(1e-12));
        assertThat(comparison.pooled().b().name()).isEqualTo("B");
    }

    @Test
    void emptyRunsAreNamedAndAreNoObservations() {
        SetComparison comparison = SetComparison.of("A", exact(4, 9, 1), "B", runs(4, i -> run().method("hot", i)));

        assertThat(comparison.emptyRuns()).containsExactly("r0");
        assertThat(comparison.pooled().b().header().runs()).isEqualTo(3);
        assertThat(comparison.significance()).isNull();
    }

    @Test
    void runsThatRepeatExactlyAtAnySizeAreNotSignificant() {
        assertThat(test(exact(6, 900, 100), exact(6, 900, 100)))
                .isEqualTo(new Significance(1, 0, List.of(), null, false));
        assertThat(test(exact(6, 900, 100), exact(6, 6300, 700)).pValue()).isEqualTo(1);
    }

    /** Only the true split, and its mirror image if the sets are of one size, separates the runs. */
    @ParameterizedTest
    @CsvSource({"4,4,2,70", "6,6,2,924", "4,5,1,126"})
    void anExactDifferenceHasTheLeastPossiblePValue(int a, int b, double separating, double splits) {
        Significance result = test(exact(a, 900, 100), exact(b, 900, 101));

        assertThat(result.pValue()).isEqualTo(separating / splits);
        assertThat(result.significant()).isTrue();
    }

    @Test
    void aFewCountsInAHundredMillionAreNoAlarm() {
        assertThat(test(exact(6, 100_000_000, 100), exact(6, 100_000_000, 103)).significant())
                .isFalse();
    }

    /** The noise is 0.56%. A steady 4,000 more retries are a distance of 0.05%, and 80,000 more are one of 1%. */
    @ParameterizedTest
    @CsvSource({"5000,false", "81000,true"})
    void aSteadyShiftCountsOnlyIfItIsLargerThanDrift(long retries, boolean significant) {
        Significance result = test(
                runs(6, i -> noisy(random, 0.01).method("retry", 1000)),
                runs(6, i -> noisy(random, 0.01).method("retry", retries)));

        assertThat(result.noise()).isCloseTo(0.0056, within(0.001));
        assertThat(result.significant()).isEqualTo(significant);
        assertThat(result.small()).isEqualTo(!significant);
        assertThat(result.pValue()).isEqualTo(1 / 462.0);
        assertThat(result.moved()).extracting(MovedMethod::name).contains("retry");
    }

    /** 61,000 of 4,061,000 counts are 1.5%. Half as many again make a share of 2.24%, and so a distance of 0.37%. */
    @Test
    void aSmallMethodThatIsHalfAgainAsHotIsFoundWithItsSize() {
        int found = 0;
        int covered = 0;
        for (int trial = 0; trial < 100; trial++) {
            DoubleFunction<List<ProfileSource>> side = heat -> runs(
                    6,
                    i -> noisy(random, 0.03)
                            .method("planted", Math.round(heat * 61_000 * (1 + 0.03 * random.nextGaussian()))));
            Significance result = test(side.apply(1), side.apply(1.5));
            if (result.significant() && result.moved().get(0).name().equals("planted")) {
                found++;
                Interval ratio = result.moved().get(0).ratio();
                covered += ratio.low() <= 1.5 && 1.5 <= ratio.high() ? 1 : 0;
                assertThat(result.size().value()).isCloseTo(0.0037, within(0.002));
            }
        }
        assertThat(found).isGreaterThanOrEqualTo(90);
        assertThat(covered).isGreaterThanOrEqualTo(88);
    }

    @Test
    void aRenamedMethodIsComparedWithItself() {
        BiFunction<String, Long, List<ProfileSource>> side = (name, left) -> runs(
                6,
                i -> run().branch("a.B.main()V", 1_000_000 + 100L * i, 1_000_000)
                        .branch(name, left, 1_000_000 - left));
        List<ProfileSource> before = side.apply("a.B.old()V", 900_000L);

        assertThat(test(before, side.apply("a.B.fresh()V", 900_000L)).moved()).isEmpty();
        MovedMethod moved =
                test(before, side.apply("a.B.fresh()V", 100_000L)).moved().get(0);
        assertThat(moved.name()).isEqualTo("a.B.fresh()V");
        assertThat(moved.shareA()).isCloseTo(2 / 6.0, within(0.002));
        assertThat(moved.shareB()).isCloseTo(2 / 6.0, within(0.002));
    }

    @ParameterizedTest
    @CsvSource({"1900,100,hot", "900,1100,other", "400,100,hot"})
    void aMethodThatIsOnlyDilutedHasNotMoved(long hot, long other, String changed) {
        MovedMethod moved = assertThat(
                        test(exact(5, 900, 100), exact(5, hot, other)).moved())
                .singleElement()
                .actual();

        assertThat(moved.name()).isEqualTo(changed);
        assertThat(moved.distance()).isCloseTo(Math.abs(moved.shareA() - moved.shareB()) / 2, within(1e-12));
    }

    @Test
    void whenMostOfTheProgramGrowsThePartThatKeptItsCountsHasNotMoved() {
        IntFunction<List<ProfileSource>> parsing = times -> runs(6, i -> {
            long tokens = times * (100_000L + random.nextInt(1000));
            return run().method("parse", 3 * tokens)
                    .method("scan", 2 * tokens)
                    .method("intern", tokens)
                    .method("write", 200_000);
        });

        assertThat(test(parsing.apply(1), parsing.apply(2)).moved())
                .extracting(MovedMethod::name)
                .containsExactly("parse", "scan", "intern");
    }

    @Test
    void runsOfAnyLengthStillShowAChange() {
        IntFunction<List<ProfileSource>> timed = extra -> runs(6, i -> {
            long length = 1000L + random.nextInt(1000);
            return run().method("a", 500 * length + random.nextInt(1000))
                    .method("b", 300 * length + random.nextInt(1000))
                    .method("c", (200 + extra) * length + random.nextInt(1000));
        });

        assertThat(test(timed.apply(0), timed.apply(25)).moved())
                .extracting(MovedMethod::name)
                .containsExactly("c");
    }

    @ParameterizedTest
    @CsvSource({"6,6", "12,12", "5,90", "70,70"})
    void aPlantedChangeIsNamedAtAnyNumberOfRuns(int a, int b) {
        Significance result = test(
                runs(a, i -> noisy(random, 0.05).method("planted", 100_000 + random.nextInt(10_000))),
                runs(b, i -> noisy(random, 0.05).method("planted", 180_000 + random.nextInt(10_000))));

        assertThat(result.moved()).first().extracting(MovedMethod::name).isEqualTo("planted");
    }

    @Test
    void aChangeInsideShowsThroughNoisyCalls() {
        Significance result = test(runs(6, i -> branchWithOdds(0.7)), runs(6, i -> branchWithOdds(0.58)));

        assertThat(result.moved()).extracting(MovedMethod::name).containsExactly("branch");
    }

    private RunBuilder branchWithOdds(double odds) {
        long calls = 200_000L + random.nextInt(200_000);
        long left = Math.round(calls * (odds + 0.002 * random.nextGaussian()));
        return noisy(random, 0.02).branch("branch", left, calls - left);
    }

    @Test
    void anotherReceiverIsAChangeThoughNoCounterMoved() {
        Significance result = test(
                runs(4, i -> run().site("sum", SiteKind.RECEIVER, new Value("ArrayList", 100))),
                runs(4, i -> run().site("sum", SiteKind.RECEIVER, new Value("LinkedList", 100))));

        assertThat(result.moved()).extracting(MovedMethod::name).containsExactly("sum");
    }

    /** A test that took counts for samples would raise an alarm every time: there are millions of them. */
    @Test
    void noiseRaisesAtMostOneAlarmInTwenty() {
        long alarms = IntStream.range(0, 200)
                .filter(trial -> test(runs(5, i -> noisy(random, 0.1)), runs(5, i -> noisy(random, 0.1)))
                        .significant())
                .count();

        assertThat(alarms).isLessThanOrEqualTo(10);
    }
}
