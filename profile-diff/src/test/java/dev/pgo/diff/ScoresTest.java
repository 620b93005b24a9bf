package dev.pgo.diff;

import static dev.pgo.diff.Counters.llvm;
import static dev.pgo.diff.Counters.row;
import static dev.pgo.diff.Sketch.branch;
import static dev.pgo.diff.Sketch.histogram;
import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.internal.score.MethodOverlay;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScoresTest {
    private static final double EPSILON = 1e-12;

    /** The example of docs/diff.md: A has 1,000 counts and B has 2,000. */
    private static final ProfileDiff EXAMPLE = ProfileDiff.of(
            profile(
                    branch("a.Cart.price()V", 300, 100),
                    method("a.Cart.tax()V", "rate @a.Rate.get()I").ran(150).saw(0, "a.Flat", 150),
                    leaf("a.Cart.log()V", 50)),
            profile(
                    branch("a.Cart.price()V", 200, 600),
                    method("a.Cart.tax()V", "exempt > 1 2", "zero", "rate @a.Rate.get()I")
                            .ran(200, 0, 200)
                            .saw(0, "a.Flat", 200)));

    @Test
    void scoresTheWorkedExample() {
        // price: A has 40%, 30%, 10% and B has 40%, 10%, 30%. The aligned block of tax has 15% and 10%.
        assertThat(EXAMPLE.overlap()).isCloseTo(0.60, within(EPSILON));
        assertThat(EXAMPLE.alignedOverlap()).isCloseTo(0.70, within(EPSILON));
        assertThat(EXAMPLE.meanMethodOverlap()).isCloseTo(0.75, within(EPSILON));
        assertThat(EXAMPLE.changes())
                .extracting(MethodChange::name, MethodChange::cause, change -> Math.round(change.distance() * 1000))
                .containsExactly(
                        tuple("a.Cart.price()V", Cause.CHANGED_INSIDE, 200L),
                        tuple("a.Cart.tax()V", Cause.CODE_CHANGED, 175L),
                        tuple("a.Cart.log()V", Cause.VANISHED, 25L));
    }

    @Test
    void talliesCountsByStatusAndCause() {
        assertThat(EXAMPLE.tally(Status.SKEWED)).isEqualTo(new Tally(1, 0.15, 0.2, (0.15 + 0.2) / 2));
        assertThat(EXAMPLE.tally(Status.ONLY_IN_A)).isEqualTo(new Tally(1, 0.05, 0, 0.025));
        assertThat(EXAMPLE.details().tally(Cause.VANISHED)).isEqualTo(EXAMPLE.tally(Status.ONLY_IN_A));
        assertThat(EXAMPLE.tally(Status.ONLY_IN_B).methods()).isZero();
    }

    @Test
    void saysHowASkewedMethodChanged() {
        MethodChange tax = EXAMPLE.changes().get(1);
        assertThat(tax.codeChange()).isEqualTo(new CodeChange(2, 0, 2, 0, List.of(), List.of(), List.of()));
        assertThat(tax.line()).isEqualTo(100);
        MethodOverlay detail = EXAMPLE.details().overlay(tax);
        assertThat(detail.alignment().block(0)).isEqualTo(2);
        assertThat(detail.sites())
                .extracting(MethodOverlay.SitePair::a, MethodOverlay.SitePair::b)
                .containsExactly(tuple(histogram("a.Flat", 150), histogram("a.Flat", 200)));
    }

    @Test
    void scoresSitesValueByValue() {
        ProfileDiff diff = ProfileDiff.of(
                profile(method("a.B.f()V", "@a.I.g()V").ran(100).saw(0, "a.X", 80, "a.Y", 20)),
                profile(method("a.B.f()V", "@a.I.g()V").ran(10).saw(0, "a.X", 5, "a.Y", 4, "a.Z", 1)));
        assertThat(diff.overlap()).isEqualTo(1);
        assertThat(diff.siteOverlap()).containsOnlyKeys(SiteKind.RECEIVER);
        assertThat(diff.siteOverlap().get(SiteKind.RECEIVER)).isCloseTo(0.5 + 0.2, within(EPSILON));
    }

    @Test
    void meanMethodOverlapCountsIdleMethodsAsEqualOnlyIfIdleOnBothSides() {
        ProfileDiff diff = ProfileDiff.of(
                llvm(row("idle", 1, 0, 0), row("woke", 1, 0, 0), row("half", 1, 1, 0)),
                llvm(row("idle", 1, 0, 0), row("woke", 1, 5, 5), row("half", 1, 7, 7)));
        assertThat(diff.meanMethodOverlap()).isCloseTo((1 + 0 + 0.5) / 3, within(EPSILON));
    }

    @Test
    void readsCountsAsUnsigned() {
        ProfileDiff diff = ProfileDiff.of(llvm(row("f", 1, -1L, -1L)), llvm(row("f", 1, 3, 1)));
        assertThat(diff.overlap()).isCloseTo(0.75, within(EPSILON));
    }

    @Test
    void addsPhasesUp() {
        MethodShape shape = MethodShape.ofCounters("f", 1, 2, List.of());
        Header header = Header.builder(Toolchain.LLVM)
                .phases(List.of(new Header.Phase("startup", true), new Header.Phase("steady", true)))
                .build();
        MethodProfile phased = new MethodProfile(List.of(
                Counts.of(shape, new long[] {9, 0}, List.of()), Counts.of(shape, new long[] {0, 3}, List.of())));
        assertThat(ProfileDiff.of(Profile.of(header, List.of(phased), List.of()), llvm(row("f", 1, 3, 1)))
                        .overlap())
                .isEqualTo(1);
    }

    @Test
    void oneHashWithOtherCountersIsSkew() {
        ProfileDiff diff = ProfileDiff.of(llvm(row("f", 1, 5, 5)), llvm(row("f", 1, 5, 5, 5)));
        assertThat(diff.tally(Status.SKEWED).methods()).isEqualTo(1);
        assertThat(diff.alignedOverlap()).isZero();
        assertThat(diff.changes().get(0).codeChange())
                .isEqualTo(new CodeChange(1, 0, 0, 0, List.of(), List.of(), List.of()));
    }

    @Test
    void pairsTheVariantsOfOneNameBySchemaFirst() {
        ProfileDiff diff = ProfileDiff.of(
                llvm(row("f", 1, 10), row("f", 2, 10), row("f", 3, 10)), llvm(row("f", 3, 10), row("f", 4, 10)));
        assertThat(diff.methods())
                .extracting(MethodChange::status)
                .containsExactly(Status.SKEWED, Status.ONLY_IN_A, Status.MATCHED);
        assertThat(diff.methods().get(1).cause()).isEqualTo(Cause.CODE_CHANGED);
        assertThat(diff.flips()).isEmpty();
    }

    @Test
    void anEmptyProfileIsCalledEmptyAndNeverSimilar() {
        Profile full = llvm(row("f", 1, 3), row("g", 1, 1));
        Map<Profile, Side.Emptiness> reasons = Map.of(
                llvm(), Side.Emptiness.NO_METHODS,
                llvm(row("f", 1), row("g", 1)), Side.Emptiness.NO_COUNTERS,
                llvm(row("f", 1, 0)), Side.Emptiness.ALL_ZERO);
        reasons.forEach((empty, reason) -> {
            for (ProfileDiff diff : List.of(ProfileDiff.of(full, empty), ProfileDiff.of(empty, empty))) {
                assertThat(diff.b().emptiness()).contains(reason);
                assertThat(List.of(diff.overlap(), diff.alignedOverlap(), diff.meanMethodOverlap()))
                        .containsOnly(0.0);
                assertThat(diff.flips()).isEmpty();
            }
            assertThat(ProfileDiff.of(full, empty).changes())
                    .extracting(MethodChange::distance)
                    .containsExactly(0.75, 0.25);
        });
    }

    @Test
    void namesAPhaseThatNeverBegan() {
        Header header = Header.builder(Toolchain.JVM)
                .phases(List.of(new Header.Phase("steady", false)))
                .build();
        Profile never = profile(header, leaf("a.B.f()V", 0));
        assertThat(ProfileDiff.of(never, never).a().emptiness()).contains(Side.Emptiness.PHASE_NEVER_BEGAN);
    }

    @Test
    void aRecordWithoutCountersPairsWithNothing() {
        ProfileDiff diff = ProfileDiff.of(
                llvm(row("f", 1, 4), row("g", 1, 4), row("h", 1)), llvm(row("f", 1, 4), row("g", 1), row("h", 1)));
        assertThat(diff.b().withoutCounts()).isEqualTo(2);
        assertThat(diff.methods())
                .extracting(MethodChange::status, MethodChange::cause)
                .containsExactly(tuple(Status.MATCHED, Cause.SAME_COUNTS), tuple(Status.ONLY_IN_A, Cause.NOT_MEASURED));
    }

    @Test
    void refusesAMixOfToolchainsOrDialects() {
        ProfileSource jvm = ProfileSource.of("x.prof", profile());
        ProfileSource clang = ProfileSource.of("y.proftext", llvm());
        assertThatThrownBy(() -> ProfileDiff.of(jvm, clang))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("x.prof", "jvm", "y.proftext", "llvm");
        Profile ir =
                llvm().withHeader(Header.builder(Toolchain.LLVM).dialect("ir").build());
        assertThatThrownBy(() -> ProfileDiff.of(ir, llvm())).hasMessageContaining("llvm (ir)");
    }

    @Test
    void sidesOfOneNameAndSizeStillHaveTheirOwnProfiles() {
        Profile a = llvm(row("f", 1, 3));
        Profile b = llvm(row("g", 1, 3));
        ProfileDiff diff = ProfileDiff.of(ProfileSource.of("same", a), ProfileSource.of("same", b));

        assertThat(List.of(diff.a().profile(), diff.b().profile())).containsExactly(a, b);
    }
}
