package dev.pgo.diff;

import static dev.pgo.diff.Sketch.method;
import static dev.pgo.diff.Sketch.profile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.gate.GateResult.Outcome;
import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.runs.Comparer;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.stats.Interval;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkTest {
    private static final Header PLAIN = Header.builder(Toolchain.JVM).build();
    private static final Header JDK = PLAIN.toBuilder().jdk(true).build();
    private static final String MAIN = "a.M.main()V";
    private static final String SERVE = "a.M.serve()V";
    private static final String PRICE = "b.P.price()V";
    private static final String MATCHES = "java.lang.String.matches(Ljava/lang/String;)Z";

    /** A run of so many requests, each of 10 instructions. */
    private static Profile requests(long count) {
        return profile(JDK, method(SERVE, "a b c d e f g h i j").ran(count));
    }

    private static List<ProfileSource> runs(Profile... profiles) {
        return IntStream.range(0, profiles.length)
                .mapToObj(i -> ProfileSource.of("run" + i, profiles[i]))
                .toList();
    }

    private static SetComparison compare(Comparer comparer, Profile a, Profile b) {
        return comparer.compare("A", runs(a), "B", runs(b));
    }

    private static GateResult gate(double limit, Profile a, Profile b) {
        return Gate.maxWorkGrowth(limit).check(compare(new Comparer(), a, b));
    }

    @Test
    void workIsInstructionsTimesCountsAndTheJdksPartGoesToItsCall() {
        WorkDiff work = ProfileDiff.of(
                        profile(
                                JDK,
                                method(SERVE, "a b > 1", "c @" + MATCHES + " d")
                                        .ran(10, 10)
                                        .caused(0, 50)),
                        profile(
                                JDK,
                                method(SERVE, "a b > 1", "c @" + MATCHES + " d")
                                        .ran(10, 10)
                                        .caused(0, 130)))
                .work();

        assertThat(work.total().orElseThrow())
                .extracting(Growth::a, Growth::b, Growth::ratio)
                .containsExactly(100.0, 180.0, 1.8);
        assertThat(work.largest().orElseThrow().place())
                .isEqualTo(new WorkChange.Place(SERVE, "Source.java", 101, MATCHES, 80));
    }

    @Test
    void aCalleeThatIsMerelyCalledMoreOftenHandsItsGrowthToTheCaller() {
        WorkDiff work = ProfileDiff.of(
                        profile(
                                method(SERVE, "@" + PRICE).ran(10),
                                method(PRICE, "a b c d e").ran(10)),
                        profile(
                                method(SERVE, "@" + PRICE + " @" + PRICE).ran(10),
                                method(PRICE, "a b c d e").ran(20)))
                .work();

        assertThat(work.changes())
                .extracting(WorkChange::name, WorkChange::growth)
                .containsExactly(tuple(PRICE, 50.0), tuple(SERVE, 10.0));
        assertThat(work.origins())
                .extracting(WorkChange::name, WorkChange::growth)
                .containsExactly(tuple(SERVE, 60.0));
        assertThat(work.origins().get(0).place().call()).isEqualTo(PRICE);
    }

    @Test
    void aCallbackFromTheJdkHandsItsGrowthToTheCallWhoseWorkGrew() {
        String contains = "java.util.Collection.contains(Ljava/lang/Object;)Z";
        String equals = "a.Key.equals(Ljava/lang/Object;)Z";
        WorkDiff work = ProfileDiff.of(
                        profile(
                                JDK,
                                method(SERVE, "@" + contains).ran(10).caused(0, 100),
                                method(equals, "a b c d e").ran(10)),
                        profile(
                                JDK,
                                method(SERVE, "@" + contains).ran(10).caused(0, 400),
                                method(equals, "a b c d e").ran(110)))
                .work();

        assertThat(work.changes()).extracting(WorkChange::name).containsExactly(equals, SERVE);
        assertThat(work.origins()).singleElement().satisfies(origin -> {
            assertThat(origin.place().call()).isEqualTo(contains);
            assertThat(origin.place().growth()).isCloseTo(300 + 5 * 100, within(1e-6));
        });
    }

    @Test
    void originsAddUpToTheWholeChangeWhateverTheCallsAndCycles() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Sketch[][] sides = new Sketch[2][6];
            for (int i = 0; i < 6; i++) {
                String code = "x @a.M.m" + random.nextInt(6) + "()V @a.M.m" + random.nextInt(6) + "()V";
                sides[0][i] = method("a.M.m" + i + "()V", code)
                        .ran(1 + random.nextInt(50))
                        .caused(0, 1 + random.nextInt(99));
                sides[1][i] = method("a.M.m" + i + "()V", code + " y".repeat(random.nextInt(2)))
                        .ran(random.nextInt(50) + i % 2)
                        .caused(0, 1 + random.nextInt(99));
            }
            WorkDiff work = ProfileDiff.of(profile(JDK, sides[0]), profile(JDK, sides[1]))
                    .work();
            Growth total = work.total().orElseThrow();

            assertThat(work.origins().stream().mapToDouble(WorkChange::growth).sum())
                    .isCloseTo(total.b() - total.a(), within(1e-6));
            assertThat(work.origins())
                    .allSatisfy(origin -> assertThat(origin.place().growth()).isFinite());
        }
    }

    @Test
    void theGatePassesUpToItsLimitAndPassesLessWork() {
        assertThat(gate(0.05, requests(100), requests(105)).passed()).isTrue();
        assertThat(gate(0.05, requests(100), requests(106)).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(gate(0, requests(100), requests(100)).passed()).isTrue();
        assertThat(gate(0, requests(100), requests(1)).passed()).isTrue();
    }

    @Test
    void aGateWithoutItsDataNeverPasses() {
        Profile run = requests(100);
        Profile old = Profile.of(
                PLAIN,
                List.of(new MethodProfile(
                        Counts.of(MethodShape.ofCounters(SERVE, 1, 1, List.of()), new long[] {5}, List.of()))),
                List.of());
        Profile llvm = old.withHeader(Header.builder(Toolchain.LLVM).build());
        Profile skipping = Profile.of(JDK, run.methods(), List.of(new Skipped(PRICE, "too large")));

        assertThat(List.of(
                        gate(9, old, run),
                        gate(9, llvm, llvm),
                        gate(9, run.withHeader(PLAIN), run),
                        gate(9, run, skipping),
                        gate(9, run, requests(0)),
                        Gate.maxAllocationGrowth(9).check(compare(new Comparer(), run, run))))
                .noneMatch(GateResult::passed)
                .extracting(result -> result.cannotTell().reason())
                .containsExactly(
                        CannotTell.Reason.OLD_PROFILE,
                        CannotTell.Reason.TOOLCHAIN,
                        CannotTell.Reason.NO_JDK,
                        CannotTell.Reason.SKIPPED,
                        CannotTell.Reason.EMPTY,
                        CannotTell.Reason.NO_MEMORY);
    }

    @Test
    void severalRunsGiveWelchsInterval() {
        SetComparison comparison = SetComparison.of(
                "A",
                runs(requests(90), requests(100), requests(110)),
                "B",
                runs(requests(180), requests(200), requests(220)));
        Interval interval =
                comparison.pooled().work().total().orElseThrow().interval().orElseThrow();

        // Each side deviates by a tenth of its mean, and Student's t for 4 degrees of freedom is 2.776.
        double width = Math.exp(2.776 * Math.sqrt(2 * 0.01 / 3));
        assertThat(interval.low()).isCloseTo(2 / width, within(0.001));
        assertThat(interval.high()).isCloseTo(2 * width, within(0.001));
        // The interval is from 1.59 to 2.51.
        assertThat(Stream.of(0.5, 0.9, 1.1, 1.6)
                        .map(limit ->
                                Gate.maxWorkGrowth(limit).check(comparison).outcome()))
                .containsExactly(Outcome.FAILED, Outcome.CANNOT_TELL, Outcome.CANNOT_TELL, Outcome.PASSED);
    }

    @Test
    void amountsPerOperationIgnoreTheLengthOfTheRunAndFollowARename() {
        Header memory = PLAIN.toBuilder().memory(true).build();
        String code = "one two three four @x.Y.z()V";
        Profile a = profile(
                memory,
                method(MAIN, "@" + SERVE).ran(1),
                method(SERVE, code).ran(30).allocated(0, "X", 30, 480));
        Profile b = profile(
                memory,
                method(MAIN, "@a.M.handle()V").ran(1),
                method("a.M.handle()V", code).ran(700).allocated(0, "X", 700, 11_200));

        for (String name : List.of("M.serve", "M.handle")) {
            ProfileDiff diff = compare(new Comparer().per(name), a, b).pooled();
            assertThat(diff.work().total().orElseThrow().a()).isCloseTo(5 + 1.0 / 30, within(1e-9));
            assertThat(diff.work().allocation().orElseThrow().ratio()).isEqualTo(1);
            assertThat(diff.memory().orElseThrow().changedSites()).isEmpty();
        }
    }

    @Test
    void includeLeavesOtherCodeOutAndRefusesAPatternThatNamesNothing() {
        Profile a = profile(method(SERVE, "a b").ran(10), method(PRICE, "a").ran(10));
        Profile b = profile(method(SERVE, "a b").ran(10), method(PRICE, "a").ran(900));

        for (String pattern : List.of("a.*", "a.M", "M", "M.serve")) {
            ProfileDiff diff =
                    compare(new Comparer().including(List.of(pattern)), a, b).pooled();
            assertThat(diff.overlap()).isEqualTo(1);
            assertThat(diff.work().total().orElseThrow().b()).isEqualTo(20);
        }
        assertThatThrownBy(() -> compare(new Comparer().including(List.of("a.*", "c.*")), a, b))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("'c.*'");
    }

    @Test
    void aSideOfSeveralBuildsOrCommandsIsNoticed() {
        Profile run = requests(5)
                .withHeader(PLAIN.toBuilder().command(List.of("java", "A")).build());
        Profile otherCommand =
                run.withHeader(PLAIN.toBuilder().command(List.of("java", "B")).build());
        Profile otherBuild = profile(method(SERVE, "a b").ran(5));

        assertThat(SetComparison.of("A", runs(run, run), "B", runs(otherBuild)).mixtures())
                .isEmpty();
        assertThat(SetComparison.of("A", runs(run, otherCommand), "B", runs(run, run, otherBuild))
                        .mixtures())
                .extracting(Mixture::kind, Mixture::second)
                .containsExactly(tuple(Mixture.Kind.COMMANDS, "run1"), tuple(Mixture.Kind.BUILDS, "run2"));
    }

    @Test
    void workWithCalleesIsExactForOneCallerAndOtherwiseSharedByCalls() {
        Profile profile = profile(
                method(MAIN, "a @" + SERVE + " @" + PRICE).ran(1),
                method(SERVE, "@" + PRICE + " @" + PRICE + " @" + PRICE).ran(1),
                method(PRICE, "a b c d e").ran(4));
        WorkSummary work =
                new Summarizer().summarize(runs(profile)).calls().work().orElseThrow();

        assertThat(work.methodsWithCallees())
                .extracting(WorkSummary.Row::name, WorkSummary.Row::withCallees, WorkSummary.Row::isEstimate)
                .containsExactly(tuple(MAIN, 26.0, true), tuple(PRICE, 20.0, false), tuple(SERVE, 18.0, true));
        assertThat(work.packages())
                .extracting(WorkSummary.Row::name, WorkSummary.Row::own)
                .containsExactly(tuple("b", 20.0), tuple("a", 6.0));
    }
}
