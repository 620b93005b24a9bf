package dev.pgo.diff.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 60)
class RunPropertiesTest {
    /** Runs with little in common: methods come and go, have two schemas, and span twelve orders of magnitude. */
    private static List<ProfileSource> wild(Random random, int count) {
        return RunBuilder.runs(count, i -> {
            RunBuilder run = RunBuilder.run().method("own" + random.nextInt(count), 1 + random.nextInt(100));
            for (int method = 0; method < 6; method++) {
                if (random.nextBoolean()) {
                    long size = (long) Math.pow(10, random.nextInt(13));
                    run.variant("m" + method, random.nextInt(2), random.nextLong(size), random.nextLong(size));
                }
            }
            return run;
        });
    }

    /** Runs of one workload, with a small method that comes and goes. */
    private static List<ProfileSource> steady(Random random, int count) {
        return RunBuilder.runs(
                count,
                i -> RunBuilder.noisy(random, 0.1).method("own" + random.nextInt(count), 1 + random.nextInt(100)));
    }

    @Property(seed = "1")
    void theMatrixHoldsWhatDiffReports(@ForAll long seed, @ForAll @IntRange(min = 2, max = 7) int count) {
        List<ProfileSource> runs = wild(new Random(seed), count);

        List<List<Double>> matrix = Stability.of(runs).matrix().overlaps();

        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                assertThat(matrix.get(i).get(j))
                        .isCloseTo(ProfileDiff.of(runs.get(i), runs.get(j)).overlap(), within(1e-12));
            }
        }
    }

    @Property(seed = "2")
    void everyDistanceIsAFraction(@ForAll long seed, @ForAll @IntRange(min = 2, max = 12) int count) {
        Stability result = Stability.of(wild(new Random(seed), count));

        assertThat(result.runs()).allSatisfy(run -> assertThat(run.distance()).isBetween(0.0, 1.0));
        assertThat(result.unstable())
                .isNotEmpty()
                .allSatisfy(method -> assertThat(method.distance()).isBetween(0.0, 1.0));
        assertThat(result.minOverlap()).isBetween(0.0, result.medianOverlap());
    }

    @Property(seed = "3")
    void thePValueIgnoresTheOrderOfRunsAndOfSides(@ForAll long seed, @ForAll @IntRange(min = 4, max = 6) int count) {
        Random random = new Random(seed);
        List<ProfileSource> a = RunBuilder.runs(count, i -> RunBuilder.noisy(random, 0.1));
        List<ProfileSource> b = RunBuilder.runs(5, i -> RunBuilder.noisy(random, 0.1));
        List<ProfileSource> shuffled = new ArrayList<>(a);
        Collections.shuffle(shuffled, random);

        assertThat(SetComparison.of("B", b, "A", shuffled).significance().pValue())
                .isEqualTo(SetComparison.of("A", a, "B", b).significance().pValue());
    }

    @Property(seed = "4")
    void aSetNeverDiffersFromItself(@ForAll long seed, @ForAll @IntRange(min = 4, max = 9) int count) {
        List<ProfileSource> runs = steady(new Random(seed), count);

        assertThat(SetComparison.of("A", runs, "B", runs).significance().pValue())
                .isEqualTo(1);
    }

    @Property(seed = "5")
    void sampledSplitsGiveTheSameAnswerEveryTime(@ForAll long seed) {
        Random random = new Random(seed);
        List<ProfileSource> a = steady(random, 9);
        List<ProfileSource> b = steady(random, 8);

        assertThat(SetComparison.of("A", a, "B", b).significance())
                .isNotNull()
                .isEqualTo(SetComparison.of("A", a, "B", b).significance());
    }

    @Property(seed = "6")
    void aSummaryOfRunsTotalsThem(@ForAll long seed, @ForAll @IntRange(min = 1, max = 9) int count) {
        List<ProfileSource> runs = wild(new Random(seed), count);

        assertThat(new Summarizer().summarize(runs).total())
                .isEqualTo(runs.stream().mapToDouble(run -> run.read().total()).sum());
    }
}
