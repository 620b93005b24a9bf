package dev.pgo.diff;

import static dev.pgo.diff.Counters.llvm;
import static dev.pgo.diff.Counters.row;
import static dev.pgo.diff.Sketch.branch;
import static dev.pgo.diff.Sketch.histogram;
import static dev.pgo.diff.Sketch.leaf;
import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlipsTest {
    private static final String NAME = "a.B.f()V";

    private static List<Flip> flips(Sketch a, Sketch b) {
        return ProfileDiff.of(profile(a), profile(b)).flips();
    }

    private static Sketch call(Object... typesAndCounts) {
        return method(NAME, "@a.I.g()V").ran(1000).saw(0, typesAndCounts);
    }

    private static List<Flip> sampled(boolean interfaceCall, Histogram a, Histogram b) {
        Site site = new Site(SiteKind.RECEIVER, 4, 4, -1, 0, "", interfaceCall, true);
        MethodShape shape = MethodShape.ofCounters("f", 1, 1, List.of(site));
        List<Profile> sides = new ArrayList<>();
        for (Histogram seen : List.of(a, b)) {
            MethodProfile method = new MethodProfile(Counts.of(shape, new long[] {1_000_000}, List.of(seen)));
            sides.add(Profile.of(Header.builder(Toolchain.DOTNET).build(), List.of(method), List.of()));
        }
        return ProfileDiff.of(sides.get(0), sides.get(1)).flips();
    }

    @Test
    void aBranchWithAnotherLikelySide() {
        // Half of the counts are the branch's, and half of its executions went the other way.
        assertThat(flips(branch(NAME, 750, 250), branch(NAME, 250, 750)))
                .containsExactly(new Flip(
                        NAME,
                        "Source.java",
                        7,
                        false,
                        100,
                        null,
                        Flip.Kind.BRANCH,
                        "",
                        new Choice.Way(101, 10, 0.75),
                        new Choice.Way(102, 20, 0.75),
                        0.25,
                        false,
                        false));
        assertThat(flips(branch(NAME, 990, 10), branch(NAME, 510, 490))).isEmpty();
    }

    @Test
    void slightEvidenceIsThin() {
        assertThat(flips(branch(NAME, 49, 51), branch(NAME, 51, 49)))
                .singleElement()
                .matches(Flip::thin);
        assertThat(flips(branch(NAME, 49_000, 51_000), branch(NAME, 51_000, 49_000)))
                .singleElement()
                .matches(Flip::matters);
        // Wilson's 95% interval for 60 of 100 starts at 0.502, and that for 59 at 0.492.
        assertThat(flips(branch(NAME, 60, 40), branch(NAME, 40, 60)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(branch(NAME, 59, 41), branch(NAME, 40, 60)))
                .singleElement()
                .matches(Flip::thin);
    }

    @Test
    void aNeverTakenSideThatIsTakenAndTheReverse() {
        assertThat(flips(branch(NAME, 1000, 0), branch(NAME, 900, 100)))
                .extracting(Flip::kind, Choices::a, Choices::b, Flip::thin)
                .containsExactly(tuple(Flip.Kind.NEVER_TAKEN, "0% to line 102", "10% to line 102", false));
        assertThat(flips(branch(NAME, 99_999, 1), branch(NAME, 100_000, 0)))
                .extracting(Choices::a, Choices::b, Flip::thin)
                .containsExactly(tuple("0.001% to line 102", "0% to line 102", true));
    }

    @Test
    void nothingIsPrunedBeforeFortyObservations() {
        assertThat(flips(branch(NAME, 39, 0), branch(NAME, 900, 100))).isEmpty();
        assertThat(flips(branch(NAME, 40, 0), branch(NAME, 900, 100))).hasSize(1);
    }

    @Test
    void aSwitchWithAnotherLikelyCase() {
        String[] code = {"switch > 1 2 3", "one", "two", "three"};
        assertThat(flips(
                        method(NAME, code).ran(1000, 450, 300, 250),
                        method(NAME, code).ran(1000, 250, 300, 450)))
                .extracting(Choices::a, Choices::b, Flip::thin)
                .containsExactly(tuple("45% to line 101", "45% to line 103", false));
    }

    @Test
    void aFlipInEditedCodeIsFoundAtItsNewPlace() {
        Sketch edited = method(NAME, "guard > 1 2", "fail", "test > 3 4", "first", "second")
                .ran(1000, 0, 1000, 100, 900);
        assertThat(flips(branch(NAME, 900, 100), edited))
                .extracting(Flip::kind, Flip::line)
                .containsExactly(tuple(Flip.Kind.BRANCH, 102));
    }

    @Test
    void anInvertedConditionIsNoFlip() {
        Sketch before = method(NAME, "@a.B.start()V test > 1 2", "@a.B.first()V", "@a.B.second()V")
                .ran(1000, 900, 100);
        Sketch after = method(NAME, "@a.B.start()V not > 1 2", "@a.B.second()V", "@a.B.first()V")
                .ran(1000, 100, 900);
        assertThat(flips(before, after)).isEmpty();
    }

    @Test
    void anInvertedConditionThatKeepsTheSchemaIsNoFlip() {
        Sketch before = branch(NAME, 900, 100);
        assertThat(flips(before, method(NAME, "not > 1 2", "second", "first").ran(1000, 100, 900)))
                .isEmpty();
        assertThat(flips(before, method(NAME, "not > 1 2", "second", "first").ran(1000, 900, 100)))
                .hasSize(1);
        assertThat(flips(before, method(NAME, "not > 1 2", "first", "second").ran(1000, 100, 900)))
                .hasSize(1);
    }

    @Test
    void receiversFollowHotSpot() {
        assertThat(flips(call("X", 1000), call("X", 700, "Y", 300)))
                .extracting(Flip::kind, Choices::a, Choices::b, Flip::thin)
                .containsExactly(tuple(Flip.Kind.RECEIVER, "ONE_TYPE: 100% X", "TWO_TYPES: 70% X, 30% Y", false));
        assertThat(flips(call("X", 1000), call("Y", 1000))).singleElement().matches(Flip::matters);
        assertThat(flips(call("X", 900, "Y", 100), call("X", 100, "Y", 900)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(call("X", 900, "Y", 100), call("X", 900, "Z", 100)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(call("X", 900, "Y", 100), call("X", 800, "Y", 100, "Z", 100)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(call("X", 960, "Y", 20, "Z", 20), call("X", 800, "Y", 100, "Z", 100)))
                .singleElement()
                .matches(Flip::matters);
        assertThat(flips(call("X", 901, "Y", 49, "Z", 50), call("X", 899, "Y", 51, "Z", 50)))
                .singleElement()
                .matches(Flip::thin);
        assertThat(flips(call("X", 1000), call("X", 999, "Y", 1)))
                .singleElement()
                .matches(Flip::thin);
        assertThat(flips(call("X", 900, "Y", 100), call("X", 600, "Y", 400))).isEmpty();
        assertThat(flips(call("X", 600, "Y", 200, "Z", 200), call("X", 200, "Y", 600, "Z", 200)))
                .isEmpty();
    }

    @Test
    void receiversFollowDotNet() {
        Histogram dominant = histogram("X", 20, "Y", 12);
        Histogram spread = histogram("X", 9, "Y", 8, "Z", 8, "W", 7);
        // 9 of 32 is 28%: enough to guard an interface call, and too little for a virtual one.
        assertThat(sampled(true, dominant, spread)).isEmpty();
        assertThat(sampled(false, dominant, spread))
                .extracting(Choices::a, Choices::b)
                .containsExactly(tuple("SHARES: 62.5% X", "SHARES, untested: 28.1% X"));
        assertThat(sampled(false, histogram("X", 32), dominant)).isEmpty();
    }

    @Test
    void aSampleStaysSmallHoweverItWasScaled() {
        assertThat(sampled(false, histogram("X", 20_000, "Y", 12_000), histogram("X", 12_000, "Y", 20_000)))
                .singleElement()
                .matches(Flip::thin);
        assertThat(sampled(false, histogram("X", 32), histogram("Y", 32)))
                .singleElement()
                .matches(Flip::matters);
    }

    @Test
    void aBareCounterThatLeavesZero() {
        assertThat(ProfileDiff.of(llvm(row("f", 1, 1000, 0)), llvm(row("f", 1, 1000, 250)))
                        .flips())
                .extracting(Flip::kind, Flip::offset, Choices::a, Choices::b, Flip::thin)
                .containsExactly(
                        tuple(Flip.Kind.NEVER_TAKEN, 1, "0% of the top counter", "25% of the top counter", false));
    }

    @Test
    void methodsEnterAndLeaveTheHotSet() {
        ProfileDiff diff = ProfileDiff.of(
                profile(leaf("a.B.main()V", 79_900), leaf("a.B.old()V", 20_000), leaf("a.B.fresh()V", 100)),
                profile(leaf("a.B.main()V", 70_000), leaf("a.B.fresh()V", 30_000)));
        assertThat(diff.flipsThatMatter())
                .extracting(Flip::method, Flip::kind, Choices::a, Choices::b)
                .containsExactly(
                        tuple("a.B.fresh()V", Flip.Kind.HOTNESS, "not hot, 0.1%", "hot, 30%"),
                        tuple("a.B.old()V", Flip.Kind.HOTNESS, "hot, 20%", "absent"));
    }

    @Test
    void aMethodAtTheEdgeOfTheHotSetDoesNotFlap() {
        assertThat(ProfileDiff.of(
                                profile(leaf("a.B.main()V", 989_000), leaf("a.B.edge()V", 11_000)),
                                profile(leaf("a.B.main()V", 991_000), leaf("a.B.edge()V", 9_000)))
                        .flips())
                .isEmpty();
    }

    @Test
    void flipsRankByStakeAndColdOnesDoNotMatter() {
        Sketch rest = leaf("a.B.rest()V", 100_000_000);
        ProfileDiff diff = ProfileDiff.of(
                profile(rest, branch("a.B.cold()V", 900, 100), branch("a.B.warm()V", 90_000, 10_000)),
                profile(rest, branch("a.B.cold()V", 100, 900), branch("a.B.warm()V", 10_000, 90_000)));
        assertThat(diff.flips())
                .extracting(Flip::method, Flip::cold)
                .containsExactly(tuple("a.B.warm()V", false), tuple("a.B.cold()V", true));
        assertThat(diff.flipsThatMatter()).containsExactly(diff.flips().get(0));
    }
}
