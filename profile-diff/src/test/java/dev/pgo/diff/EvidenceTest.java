package dev.pgo.diff;

import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.gate.GateResult.Outcome;
import dev.pgo.diff.runs.Comparer;
import dev.pgo.diff.runs.RunBuilder;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When a gate cannot tell, and that it still can just beside each such case. */
class EvidenceTest {
    private static final Gate WORK = Gate.maxWorkGrowth(0.05);
    private static final Gate BYTES = Gate.maxAllocationGrowth(0.05);
    private static final Header FULL =
            Header.builder(Toolchain.JVM).jdk(true).memory(true).build();
    private static final Header NO_JDK = FULL.toBuilder().jdk(false).build();

    /** A run of so many requests, each of which goes so often round a loop that allocates. */
    private static Profile run(Header header, long requests, long rounds) {
        long all = requests * rounds;
        return profile(
                header,
                method("a.S.accept()V", "a b").ran(requests),
                method("a.S.reply()V", "a b").ran(requests),
                method("a.S.serve()V", "a b").ran(requests),
                method("a.S.loop()V", "a @x.Y.z()V").ran(all).allocated(0, "X", all, 16 * all));
    }

    private static Profile run(Facts facts, long requests) {
        return run(FULL.toBuilder().facts(facts).build(), requests, 1);
    }

    private static Facts exited(int status) {
        return Conditions.withEnding(Facts.NONE, new Ending(Ending.Kind.EXITED, status));
    }

    private static Facts jdk(String release) {
        return Conditions.withJdk(Facts.NONE, release);
    }

    private static Facts window(int millis) {
        return Conditions.withLength(
                Facts.NONE.with(Facts.EXCERPT, Map.of("window", "yes")), Duration.ofMillis(millis));
    }

    private static Object verdict(Gate gate, SetComparison comparison) {
        GateResult result = gate.check(comparison);
        return result.outcome() == Outcome.CANNOT_TELL ? result.cannotTell().reason() : result.outcome();
    }

    private static Object verdict(Gate gate, Comparer comparer, Profile a, Profile b) {
        return verdict(
                gate, comparer.compare("A", List.of(ProfileSource.of("a", a)), "B", List.of(ProfileSource.of("b", b))));
    }

    private static Object verdict(Gate gate, Profile a, Profile b) {
        return verdict(gate, new Comparer(), a, b);
    }

    private static void bothGatesSay(Object expected, Profile a, Profile b) {
        assertThat(List.of(verdict(WORK, a, b), verdict(BYTES, a, b))).containsOnly(expected);
    }

    @Test
    void theWorkGateNeedsTheJdkWhicheverWayTheWorkWent() {
        for (long rounds : new long[] {1, 5, 9}) {
            assertThat(verdict(WORK, run(NO_JDK, 100, 5), run(NO_JDK, 100, rounds)))
                    .isEqualTo(Reason.NO_JDK);
        }
    }

    @Test
    void withoutTheJdkFewerBytesMayHaveMovedIntoIt() {
        Profile base = run(NO_JDK, 100, 5);
        assertThat(verdict(BYTES, base, run(NO_JDK, 100, 1))).isEqualTo(Reason.NO_JDK);
        assertThat(verdict(BYTES, base, run(NO_JDK, 100, 9))).isEqualTo(Outcome.FAILED);
        assertThat(verdict(BYTES, base, base)).isEqualTo(Outcome.PASSED);
    }

    @Test
    void runsMustEndAlike() {
        bothGatesSay(Reason.ENDED_DIFFERENTLY, run(exited(0), 100), run(exited(1), 1));
        bothGatesSay(Reason.ENDED_DIFFERENTLY, run(exited(1), 1), run(exited(0), 100));
        bothGatesSay(Reason.ENDED_DIFFERENTLY, run(Facts.NONE, 100), run(exited(137), 99));
        bothGatesSay(Outcome.PASSED, run(Facts.NONE, 100), run(exited(0), 1));
        bothGatesSay(Outcome.PASSED, run(exited(3), 100), run(exited(3), 90));
        bothGatesSay(Outcome.FAILED, run(exited(3), 100), run(exited(3), 110));
    }

    @Test
    void aCrashCanHaveTheStatusOfAFailedTest() {
        bothGatesSay(Reason.ENDED_EARLY, run(exited(1), 100), run(exited(1), 1));
    }

    @Test
    void oneCrashInAFolderOrAMergeIsEnough() {
        List<ProfileSource> good = List.of(ProfileSource.of("1", run(exited(0), 100)));
        List<ProfileSource> mixed = List.of(good.get(0), ProfileSource.of("2", run(exited(1), 1)));
        assertThat(WORK.check(SetComparison.of("A", good, "B", mixed))
                        .cannotTell()
                        .subjects())
                .containsExactly("1", "2");
        bothGatesSay(Reason.ENDED_DIFFERENTLY, good.get(0).read(), ProfileSum.of(mixed));
    }

    @Test
    void runsLeftOverFromAnOlderBuildHideNoRegression() {
        ProfileSource old = ProfileSource.of(
                "old", profile(FULL, method("a.S.serve()V", "a b c d e").ran(100)));
        ProfileSource slow = ProfileSource.of(
                "new",
                profile(FULL, method("a.S.serve()V", "a b c d e @x.Y.z()V").ran(100)));
        List<ProfileSource> folder = new ArrayList<>(Collections.nCopies(20, old));
        folder.add(slow);
        SetComparison comparison = SetComparison.of("A", Collections.nCopies(4, old), "B", folder);

        assertThat(Stream.of(WORK, BYTES, Gate.notSignificant()).map(gate -> verdict(gate, comparison)))
                .containsOnly(Reason.MIXED_BUILDS);
    }

    @Test
    void runsMustHaveOneJdk() {
        bothGatesSay(Reason.OTHER_JDK, run(jdk("17.0.15"), 100), run(jdk("25"), 100));
        bothGatesSay(Reason.OTHER_JDK, run(jdk("17.0.1"), 100), run(jdk("17.0.15"), 100));
        bothGatesSay(Outcome.PASSED, run(jdk("17"), 100), run(jdk("17.0.15"), 100));
    }

    @Test
    void windowsMustHaveOneLengthAndOneLoadOrBeComparedPerOperation() {
        bothGatesSay(Reason.OTHER_LENGTH, run(window(5000), 500), run(window(3000), 300));
        bothGatesSay(Reason.OTHER_LENGTH, run(exited(0), 500), run(window(3000), 300));
        bothGatesSay(Outcome.PASSED, run(window(3000), 300), run(window(3020), 302));

        // A request costs 8 instructions in A and 16 in B, so a busy service does the same work for half as many.
        Header header = FULL.toBuilder().facts(window(3000)).build();
        Profile fast = run(header, 1000, 1);
        assertThat(verdict(WORK, fast, run(header, 500, 5))).isEqualTo(Reason.OTHER_LOAD);
        assertThat(verdict(WORK, fast, run(header, 1000, 5))).isEqualTo(Outcome.FAILED);
        Comparer perRequest = new Comparer().per("S.serve");
        assertThat(verdict(WORK, perRequest, fast, run(header, 500, 5))).isEqualTo(Outcome.FAILED);
        assertThat(verdict(WORK, perRequest, fast, run(window(5000), 1700))).isEqualTo(Outcome.PASSED);
    }

    private static Object significance(int runs, IntFunction<RunBuilder> a, IntFunction<RunBuilder> b) {
        return verdict(
                Gate.notSignificant(), SetComparison.of("A", RunBuilder.runs(runs, a), "B", RunBuilder.runs(runs, b)));
    }

    @Test
    void significanceNeedsFourRunsOfOneWorkload() {
        Random random = new Random(1);
        IntFunction<RunBuilder> steady = i -> RunBuilder.noisy(random, 0.1);
        IntFunction<RunBuilder> scenarios = i -> RunBuilder.noisy(random, 0.1).method("own" + i, 2_000_000);
        IntFunction<RunBuilder> twoJobs = i -> RunBuilder.noisy(random, 0.1).method("own" + i / 8, 2_000_000);
        assertThat(significance(3, steady, steady)).isEqualTo(Reason.FEW_RUNS);
        assertThat(significance(16, steady, steady)).isEqualTo(Outcome.PASSED);
        assertThat(significance(16, scenarios, steady)).isEqualTo(Reason.UNLIKE_RUNS);
        assertThat(significance(16, steady, twoJobs)).isEqualTo(Reason.UNLIKE_RUNS);
    }

    @Test
    void thinSamplesOfOneWorkloadAreNotUnlike() {
        Random random = new Random(1);
        IntFunction<ProfileSource> draw =
                i -> ProfileSource.of("r" + i, SampledFlipsTest.draw(Toolchain.GO, 300, random));
        List<ProfileSource> runs = IntStream.range(0, 12).mapToObj(draw).toList();
        assertThat(verdict(Gate.notSignificant(), SetComparison.of("A", runs.subList(0, 6), "B", runs.subList(6, 12))))
                .isEqualTo(Outcome.PASSED);
    }

    @Test
    void tooFewSamplesAreNoPass() {
        Random random = new Random(1);
        Profile busy = SampledFlipsTest.draw(Toolchain.GO, 3000, random);
        Profile idle = SampledFlipsTest.go(
                Sketch.histogram("main.idle", 1),
                Sketch.histogram("main.poll", 1),
                Sketch.histogram("main.tick", 1),
                Sketch.histogram("main.wait", 1));
        assertThat(verdict(Gate.noFlips(), SampledFlipsTest.draw(Toolchain.GO, 4, random), busy))
                .isEqualTo(Reason.FEW_SAMPLES);
        assertThat(verdict(Gate.noFlips(), idle, busy)).isNotEqualTo(Outcome.PASSED);
        assertThat(verdict(Gate.noFlips(), idle, idle)).isEqualTo(Outcome.PASSED);
        assertThat(verdict(Gate.noFlips(), SampledFlipsTest.draw(Toolchain.GO, 220, random), busy))
                .isEqualTo(Outcome.PASSED);
    }

    @Test
    void aFewDozenSamplesPassOnlyIfLittleIsInDoubt() {
        Profile busy = SampledFlipsTest.go(Sketch.histogram("main.f", 2400), Sketch.histogram("main.g", 600));
        Profile alike = SampledFlipsTest.go(Sketch.histogram("main.f", 30), Sketch.histogram("main.g", 10));
        Profile wider =
                SampledFlipsTest.go(Sketch.histogram("main.f", 40), Sketch.histogram(), Sketch.histogram("main.h", 3));
        Profile other = SampledFlipsTest.go(
                Sketch.histogram("main.f", 30), Sketch.histogram("main.g", 5), Sketch.histogram("main.h", 5));
        assertThat(verdict(Gate.noFlips(), busy, alike)).isEqualTo(Outcome.PASSED);
        assertThat(verdict(Gate.noFlips(), wider, other)).isEqualTo(Reason.FEW_SAMPLES);
    }

    @Test
    void aSmokeRunIsNoPassBesideProduction() {
        Profile production = Counters.llvm(Counters.row("f", 1, 9000, 1000));
        assertThat(verdict(Gate.noFlips(), Counters.llvm(Counters.row("f", 1, 1, 3)), production))
                .isEqualTo(Reason.FEW_COUNTS);
        assertThat(verdict(Gate.noFlips(), Counters.llvm(Counters.row("f", 1, 9, 1)), production))
                .isEqualTo(Outcome.PASSED);
    }

    @Test
    void twoProgramsAreNotFreeOfSkew() {
        Profile other = profile(method("b.T.x()V", "p q r").ran(5));
        assertThat(verdict(Gate.noSkew(), run(FULL, 9, 9), other)).isEqualTo(Reason.NOTHING_IN_COMMON);
    }
}
