package dev.pgo.diff;

import static dev.pgo.diff.Counters.llvm;
import static dev.pgo.diff.Counters.row;
import static dev.pgo.diff.Sketch.branch;
import static dev.pgo.diff.Sketch.histogram;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.flip.FlipGroup;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The thresholds of LLVM and HotSpot, each on both sides of its line. */
class CompilerRulesTest {
    private static final String CALLER = "a.B.f()V";

    private static List<Flip> flips(Profile a, Profile b) {
        return ProfileDiff.of(a, b).flips();
    }

    /** A function with one site, beside a loop that sets the hot line. */
    private static Profile site(SiteKind kind, long loop, Object... seen) {
        MethodShape shape = MethodShape.ofCounters("f", 1, 1, List.of(Site.at(kind, 0)));
        Counts counts = Counts.of(shape, new long[] {histogram(seen).total()}, List.of(histogram(seen)));
        return llvm(new MethodProfile(counts), row("loop", 1, loop));
    }

    private static Profile calls(Object... seen) {
        return site(SiteKind.CALL_TARGET, 10_000, seen);
    }

    private static Profile copies(Object... seen) {
        return site(SiteKind.VALUE, 10_000, seen);
    }

    @Test
    void llvmCountersThatTurnAreOneFlip() {
        assertThat(flips(llvm(row("f", 1, 90_000, 10_000)), llvm(row("f", 1, 10_000, 90_000))))
                .extracting(Flip::kind, Flip::inA, Flip::matters)
                .containsExactly(tuple(Flip.Kind.BRANCH, new Choice.Counters(0, 90_000, 1, 10_000), true));
        assertThat(flips(llvm(row("f", 1, 1000, 0)), llvm(row("f", 1, 0, 1000))))
                .extracting(Flip::kind)
                .containsExactly(Flip.Kind.BRANCH);
        // The entry and one side are counted, and the other side is their difference.
        assertThat(flips(llvm(row("f", 1, 1000, 900)), llvm(row("f", 1, 1000, 100))))
                .extracting(Flip::kind)
                .containsExactly(Flip.Kind.BRANCH);
        assertThat(flips(llvm(row("f", 1, 51_000, 49_000)), llvm(row("f", 1, 49_000, 51_000))))
                .isEmpty();
        assertThat(flips(llvm(row("f", 1, 900, 100)), llvm(row("f", 1, 90_000, 10_000))))
                .isEmpty();
    }

    @Test
    void llvmPromotesUpToThreeTargets() {
        assertThat(flips(calls("x", 6000, "y", 4000), calls("x", 6000, "z", 4000)))
                .extracting(Flip::kind, Choices::a, Choices::b, Flip::matters)
                .containsExactly(tuple(Flip.Kind.RECEIVER, "SHARES: 60% x, 40% y", "SHARES: 60% x, 40% z", true));
        // Under 5% of the total, and a fourth target.
        assertThat(flips(calls("x", 9600, "y", 400), calls("x", 9600, "z", 400)))
                .isEmpty();
        assertThat(flips(
                        calls("w", 4000, "x", 3000, "y", 2000, "z", 1000),
                        calls("w", 4000, "x", 3000, "y", 2000, "v", 1000)))
                .isEmpty();
    }

    @Test
    void llvmStopsAtATargetThatItCannotName() {
        String first = Histogram.UNKNOWN_TARGET;
        String second = first + " 2";
        assertThat(flips(calls(first, 9000, second, 1000), calls(first, 1000, second, 9000)))
                .isEmpty();
        assertThat(flips(calls(first, 6000, "x", 4000), calls(first, 6000, "y", 4000)))
                .isEmpty();
        assertThat(flips(calls(first, 6000, "x", 4000), calls(first, 4000, "x", 6000)))
                .extracting(Choices::b)
                .containsExactly("SHARES: 60% x");
    }

    @Test
    void llvmLeavesASiteAloneThatIsNotHot() {
        assertThat(flips(
                        site(SiteKind.CALL_TARGET, 1_000_000, "x", 5000),
                        site(SiteKind.CALL_TARGET, 1_000_000, "y", 5000)))
                .isEmpty();
    }

    @Test
    void llvmSpecialisesCommonSmallSizes() {
        assertThat(flips(copies("8", 5000), copies("64", 5000)))
                .extracting(Flip::kind, Choices::a, Choices::b, Flip::matters)
                .containsExactly(tuple(Flip.Kind.VALUE, "SHARES: 100% 8", "SHARES: 100% 64", true));
        assertThat(flips(copies("8", 999), copies("64", 999))).isEmpty();
        assertThat(flips(copies("256", 5000), copies("33", 5000))).isEmpty();
    }

    @Test
    void llvmRanksCountersAndNotMethods() {
        long[] spread = new long[20];
        Arrays.fill(spread, 400);
        long[] peaked = new long[20];
        Arrays.fill(peaked, 1);
        peaked[3] = 7981;
        // The method has 8,000 counts both times. The loop and the peak leave 0.5% to the rest.
        Profile a = llvm(row("f", 1, spread), row("loop", 1, 985_000), row("rest", 1, 7000));
        Profile b = llvm(row("f", 1, peaked), row("loop", 1, 985_000), row("rest", 1, 7000));
        assertThat(flips(a, b))
                .filteredOn(flip -> flip.kind() == Flip.Kind.HOTNESS && flip.matters())
                .extracting(Flip::method, Choices::b)
                .containsExactly(tuple("f", "hot, 0.798%"));
    }

    private static Profile shapes(boolean overridden, Object... seen) {
        Map<String, String> supertypes = Map.of(
                "a.Base", "java.lang.Object", "a.X", "a.Base", "a.Y", "a.Base", "a.Z", "a.Base", "a.Odd", "a.Base");
        return profile(
                Header.builder(Toolchain.JVM)
                        .facts(Facts.NONE.with(Facts.SUPERTYPES, supertypes))
                        .build(),
                method(CALLER, "@a.Base.id()I").ran(900).saw(0, seen),
                Sketch.leaf("a.Base.id()I", 900),
                Sketch.leaf(overridden ? "a.Odd.id()I" : "a.Odd.other()I", 0));
    }

    @Test
    void hotSpotBindsACallWithOneTargetWhateverItsReceivers() {
        Object[] three = {"a.X", 300, "a.Y", 300, "a.Z", 300};
        assertThat(flips(shapes(false, "a.X", 900), shapes(false, three))).isEmpty();
        assertThat(flips(shapes(true, "a.X", 900), shapes(true, three)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(shapes(true, "a.X", 900), shapes(true, "a.Y", 900))).isEmpty();
    }

    @Test
    void aMethodThatTheJdkDeclaresHasOneTargetToo() {
        Sketch one = method(CALLER, "@java.lang.Enum.ordinal()I").ran(900).saw(0, "java.time.Month", 900);
        Sketch two = method(CALLER, "@java.lang.Enum.ordinal()I").ran(900).saw(0, "java.time.DayOfWeek", 900);
        assertThat(flips(profile(one), profile(two))).isEmpty();
    }

    private static Sketch call(String name, Object... seen) {
        return method(name, "@a.I.g()V").ran(100_000).saw(0, seen);
    }

    @Test
    void oneCallOfAThirdTypeHidesNothing() {
        assertThat(flips(
                        profile(call(CALLER, "X", 70_000, "Y", 29_999, "Z", 1)),
                        profile(call(CALLER, "W", 25_000, "X", 25_000, "Y", 25_000, "Z", 25_000))))
                .extracting(Choices::a, Choices::b, Flip::matters)
                .containsExactly(tuple("TWO_TYPES: 70% X, 30% Y", "MANY_TYPES, untested: 25% W", true));
    }

    @Test
    void oneChangeOfTypesIsOneGroup() {
        List<Flip> flips = flips(
                profile(call("a.B.f()V", "X", 1000), call("a.B.g()V", "X", 1000), call("a.B.h()V", "X", 1000)),
                profile(call("a.B.f()V", "Y", 1000), call("a.B.g()V", "Y", 1000), call("a.B.h()V", "Z", 1000)));
        assertThat(FlipGroup.of(flips))
                .extracting(group -> group.flips().size())
                .containsExactly(2, 1);
    }

    @Test
    void aBranchThatTurnsAndLosesASideIsOneFlip() {
        assertThat(flips(profile(branch(CALLER, 1000, 0)), profile(branch(CALLER, 0, 1000))))
                .extracting(Flip::kind)
                .containsExactly(Flip.Kind.BRANCH);
    }
}
