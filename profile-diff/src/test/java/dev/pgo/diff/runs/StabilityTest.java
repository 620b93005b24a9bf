package dev.pgo.diff.runs;

import static dev.pgo.diff.runs.RunBuilder.noisy;
import static dev.pgo.diff.runs.RunBuilder.run;
import static dev.pgo.diff.runs.RunBuilder.runs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.runs.Stability.OddMethod;
import dev.pgo.diff.runs.Stability.Outlier;
import dev.pgo.diff.runs.Stability.UnstableDecision;
import dev.pgo.diff.runs.Stability.UnstableMethod;
import dev.pgo.format.model.Histogram.Value;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.support.ProfileException;
import java.time.Instant;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StabilityTest {
    private final Random random = new Random(1);

    @Test
    void equalRunsAreIdenticalWhateverClassesTheyLoaded() {
        Stability result = Stability.of(
                runs(5, i -> run().branch("a", 3, 7).method("b", 11).method("idle" + i, 0)));

        assertThat(result.identical()).isTrue();
        assertThat(result.minOverlap()).isEqualTo(1);
        assertThat(result.unstable()).isEmpty();
        assertThat(result.decisions()).isEmpty();
        assertThat(result.outliers()).isEmpty();
    }

    @Test
    void oneCountInTenBillionIsNotIdenticalAndNoOutlier() {
        Stability result =
                Stability.of(runs(6, i -> run().method("hot", 10_000_000_000L).method("timer", i == 3 ? 2 : 1)));

        assertThat(result.identical()).isFalse();
        assertThat(result.unstable()).extracting(UnstableMethod::name).containsExactly("timer");
        assertThat(result.outliers()).isEmpty();
    }

    @Test
    void otherReceiversAreNotIdentical() {
        Stability result = Stability.of(runs(2, i -> run().site("a", SiteKind.RECEIVER, new Value("T" + i, 5))));

        assertThat(result.identical()).isFalse();
        assertThat(result.unstable()).extracting(UnstableMethod::name).containsExactly("a");
    }

    @Test
    void overlapsAndSharesFollowFromTheCounts() {
        long[] left = {50, 60, 80};
        Stability result = Stability.of(runs(
                3, i -> run().method("a", left[i], 100 - left[i]).method("steady", 100)));

        assertThat(result.minOverlap()).isCloseTo(1 - 30 / 200.0, within(1e-12));
        assertThat(result.medianOverlap()).isCloseTo(1 - 20 / 200.0, within(1e-12));
        assertThat(result.matrix().overlaps().get(0).get(1)).isCloseTo(1 - 10 / 200.0, within(1e-12));
        assertThat(result.runs().get(2).distance()).isCloseTo(20 / 200.0, within(1e-12));
        UnstableMethod only = assertThat(result.unstable()).singleElement().actual();
        assertThat(only.distance()).isCloseTo((10 + 0 + 20) / 200.0 / 3, within(1e-12));
        assertThat(only.maxShare()).isCloseTo(0.5, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 10, 40})
    void anOddFirstRunIsBlamedOnItsSetUpAlone(int count) {
        Stability result =
                Stability.of(runs(count, i -> noisy(random, 0.01).method("fillCache", i == 0 ? 1_000_000 : 0)));

        Outlier outlier = assertThat(result.outliers()).singleElement().actual();
        assertThat(outlier.first()).isTrue();
        assertThat(outlier.distance()).isCloseTo(0.2, within(0.01));
        OddMethod cause = assertThat(outlier.methods()).singleElement().actual();
        assertThat(cause.name()).isEqualTo("fillCache");
        assertThat(cause.share()).isCloseTo(0.2, within(0.01));
        assertThat(cause.typicalShare()).isZero();
    }

    @Test
    void aColdCacheIsBlamedOnTheMethodsThatRanMoreEvenIfTheyAreMostOfTheProgram() {
        Stability result = Stability.of(runs(6, i -> {
            long misses = (i == 0 ? 500_000L : 100_000L) + random.nextInt(1000);
            return run().method("compute", 3 * misses)
                    .method("load", 2 * misses)
                    .method("decode", misses)
                    .method("serve", 300_000);
        }));

        assertThat(result.outliers().get(0).methods())
                .extracting(OddMethod::name)
                .containsExactly("compute", "load", "decode");
    }

    @Test
    void theFirstRunIsTheEarliestWhateverItsName() {
        Stability result = Stability.of(runs(5, i -> {
            Instant time = Instant.ofEpochSecond(100L - i);
            return run().header(header -> header.time(time, time))
                    .method("work", 100)
                    .method("setUp", i == 4 ? 50 : 0);
        }));

        assertThat(result.outliers()).extracting(Outlier::name, Outlier::first).containsExactly(tuple("r4", true));
    }

    @Test
    void likeOutliersDoNotHideEachOther() {
        Stability result =
                Stability.of(runs(10, i -> noisy(random, 0.01).method("retry", i % 4 == 1 ? 500_000 : 1000)));

        assertThat(result.outliers()).extracting(Outlier::run).containsExactly(1, 5, 9);
    }

    /** All the noise in one method is the hard case: a run's distance is then a single normal variable. */
    @ParameterizedTest
    @ValueSource(ints = {3, 5, 10, 30})
    void ordinarySpreadSeldomYieldsAnOutlier(int count) {
        long sets = IntStream.range(0, 200)
                .mapToObj(trial -> runs(
                        count,
                        i -> run().method("steady", 1_000_000)
                                .method("spin", Math.round(100_000 + 15_000 * random.nextGaussian()))))
                .filter(runs -> !Stability.of(runs).outliers().isEmpty())
                .count();

        assertThat(sets).isLessThanOrEqualTo(4);
    }

    @Test
    void aBranchThatGoesEitherWayIsAnUnstableDecision() {
        Stability result =
                Stability.of(runs(5, i -> i % 2 == 0 ? run().branch("a", 9000, 1000) : run().branch("a", 1000, 9000)));

        UnstableDecision decision =
                assertThat(result.decisions()).singleElement().actual();
        assertThat(decision.flip().kind()).isEqualTo(Flip.Kind.BRANCH);
        assertThat(decision.runs()).isEqualTo(2);
    }

    @Test
    void ofManyRunsTheMatrixHoldsASampleAndEveryRunIsStillTested() {
        Stability result = Stability.of(runs(500, i -> noisy(random, 0.01).method("rare", i == 252 ? 4_000_000 : 0)));

        assertThat(result.runs()).hasSize(500);
        assertThat(result.outliers()).extracting(Outlier::run).containsExactly(252);
        assertThat(result.matrix().runs()).hasSizeLessThan(120).contains(0, 252, 499);
        assertThat(result.minOverlap()).isCloseTo(0.5, within(0.01));
    }

    @Test
    void anEmptyRunOverlapsNothing() {
        Stability result = Stability.of(runs(3, i -> run().method("a", i == 1 ? 0 : 5)));

        assertThat(result.identical()).isFalse();
        assertThat(result.minOverlap()).isZero();
        assertThat(result.outliers()).extracting(Outlier::name).containsExactly("r1");
    }

    @Test
    void fewerThanTwoRunsWithCountsAreRefused() {
        assertThatThrownBy(() -> Stability.of(runs(1, i -> run().method("a", 1))))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("r0", "--repeat");
        assertThatThrownBy(() -> Stability.of(runs(2, i -> run().method("a", i))))
                .hasMessageContaining("r0: it has no counts");
    }

    @Test
    void aCrashIsAnOutlierAlthoughTheOtherRunsDifferWidely() {
        Stability result = Stability.of(runs(
                9,
                i -> i == 4
                        ? run().method("start", 10)
                        : run().method("start", 10)
                                .method(i % 2 == 0 ? "weekday" : "sale", 9_000)
                                .method("all", 9_000)));

        assertThat(result.outliers()).extracting(Stability.Outlier::run).containsExactly(4);
    }
}
