package dev.pgo.diff.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.gate.GateResult.Outcome;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestChange.Status;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.Comparer;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.tests.TestLogWriter;
import dev.pgo.format.internal.tests.TestRun;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each rule of the gate on tests, on made-up runs. */
class TestGateTest {
    private static final String LIBRARY = "a.Library.run()V";
    private static final String HELPER = "a.Helper.help()V";
    private static final String OTHER = "a.Other.other()V";
    private static final String CLOCK = "java.lang.System.nanoTime()J";
    private static final AtomicLong JVMS = new AtomicLong();

    /** One JVM's run. Every method has one block, and every test is a method of {@code a.T}. */
    private static final class Run {
        private final TestLogWriter log = new TestLogWriter(JVMS.incrementAndGet());
        private final Map<String, Integer> versions = new TreeMap<>(Map.of(LIBRARY, 1, HELPER, 1, OTHER, 1));
        private final Map<String, String> calls = new HashMap<>();
        private int status;
        private String jdk = "17.0.1";

        Run edit(String method) {
            versions.put(method, 2);
            return this;
        }

        Run has(String method) {
            versions.putIfAbsent(method, 1);
            return this;
        }

        Run calling(String caller, String callee) {
            calls.put(caller, callee);
            return has(caller);
        }

        Run exiting(int exitStatus) {
            status = exitStatus;
            return this;
        }

        /** Adds a test that passes, given pairs of a method and its work. Each method is entered once for 100 of work. */
        Run test(String name, Object... work) {
            return ended(name, 0, TestRun.Outcome.PASSED, work);
        }

        Run ended(String name, int arguments, TestRun.Outcome outcome, Object... work) {
            String own = "a.T." + name.replaceAll("\\[.*", "") + "()V";
            List<TestRun.Cost> costs = new ArrayList<>(List.of(new TestRun.Cost(own, 1, 0, 0)));
            has(own);
            for (int i = 0; i < work.length; i += 2) {
                has((String) work[i]);
                costs.add(new TestRun.Cost((String) work[i], (int) work[i + 1] / 100, (int) work[i + 1], 0));
            }
            log.add(new TestRun("a.T." + name, arguments, outcome, false, 0, costs));
            return this;
        }

        Profile profile() {
            List<MethodProfile> methods = new ArrayList<>();
            versions.forEach((name, version) -> {
                Block block = new Block(0, 0, 7, 7, Block.Exit.RETURN, false, 1, 0, 1, version, null);
                List<Call> made = calls.containsKey(name) ? List.of(new Call(0, calls.get(name), 0)) : List.of();
                MethodShape shape =
                        new MethodShape(name, 1, "A.java", true, true, List.of(block), List.of(), made, List.of(), 1);
                methods.add(new MethodProfile(List.of(Counts.of(shape, new long[] {1, 1}, List.of()))));
            });
            Facts facts = Conditions.withEnding(log.addTo(Facts.NONE), new Ending(Ending.Kind.EXITED, status));
            return Profile.of(
                    Header.builder(Toolchain.JVM)
                            .jdk(true)
                            .facts(Conditions.withJdk(facts, jdk))
                            .build(),
                    methods,
                    List.of());
        }
    }

    private static List<ProfileSource> sources(Run... runs) {
        return Stream.of(runs)
                .map(run -> ProfileSource.of("run", run.profile()))
                .toList();
    }

    /** The last run is B, and the others are A. */
    private static SetComparison compare(Run... runs) {
        List<ProfileSource> all = sources(runs);
        return SetComparison.of("A", all.subList(0, runs.length - 1), "B", all.subList(runs.length - 1, runs.length));
    }

    private static GateResult gate(SetComparison comparison) {
        return Gate.maxWorkGrowth(0.05).check(comparison);
    }

    private static TestVerdict verdict(SetComparison comparison) {
        return comparison.tests().judge(Amount.WORK, 0.05);
    }

    /** Returns the status of the test with the largest ratio. */
    private static Status status(Run... runs) {
        return verdict(compare(runs)).tests().get(0).status();
    }

    private static Run base() {
        return new Run().test("x", LIBRARY, 20_000);
    }

    @Test
    void theLimitItselfPasses() {
        assertThat(gate(compare(base(), new Run().edit(LIBRARY).test("x", LIBRARY, 21_000)))
                        .outcome())
                .isEqualTo(Outcome.PASSED);
        GateResult over = gate(compare(base(), new Run().edit(LIBRARY).test("x", LIBRARY, 30_000)));
        assertThat(over.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(over.value()).isEqualTo(0.5);
    }

    @Test
    void aTestCanFailOnceItReachesTheFloor() {
        Run tiny = new Run().test("x", LIBRARY, 100);

        assertThat(status(tiny, new Run().edit(LIBRARY).test("x", LIBRARY, 9_999)))
                .isEqualTo(Status.SMALL);
        assertThat(status(tiny, new Run().edit(LIBRARY).test("x", LIBRARY, 10_000)))
                .isEqualTo(Status.GREW);
    }

    @Test
    void aTestWhoseOwnCodeSetUpOrArgumentsChangedIsSetAside() {
        assertThat(status(base(), new Run().edit("a.T.x()V").test("x", LIBRARY, 40_000)))
                .isEqualTo(Status.EDITED);
        assertThat(status(
                        base().has("a.T.beforeAll()V"),
                        new Run().edit("a.T.beforeAll()V").test("x", LIBRARY, 40_000)))
                .isEqualTo(Status.EDITED);
        assertThat(status(base(), new Run().ended("x", 1, TestRun.Outcome.PASSED, LIBRARY, 40_000)))
                .isEqualTo(Status.EDITED);
    }

    @Test
    void editingOneTestLeavesItsNeighboursJudged() {
        String source = "a.T.cases()Ljava/util/List;";
        Run a = new Run()
                .has(source)
                .test("x", LIBRARY, 20_000, "a.T.lambda$x$0()V", 100)
                .test("y", LIBRARY, 20_000);
        Run b = new Run()
                .edit(LIBRARY)
                .edit("a.T.y()V")
                .edit(source)
                .test("x", LIBRARY, 60_000, "a.T.lambda$x$1()V", 100)
                .test("y", LIBRARY, 40_000)
                .test("z", LIBRARY, 20_000);

        assertThat(verdict(compare(a, b)).tests())
                .extracting(TestChange::status)
                .containsExactly(Status.GREW, Status.EDITED);
        assertThat(verdict(compare(a, b)).added()).containsExactly("a.T.z");
    }

    @Test
    void growthWithoutAnEditNeedsASecondRun() {
        Run slower = new Run().test("x", LIBRARY, 40_000);

        assertThat(gate(compare(base(), slower)).cannotTell().reason()).isEqualTo(Reason.UNCONFIRMED_TESTS);
        SetComparison repeated = compare(base(), base(), slower);
        assertThat(gate(repeated).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(verdict(repeated).causes().get(0).edited()).isFalse();
    }

    @Test
    void anEditedInitialiserExplainsGrowthInItsClass() {
        String initialiser = "a.Library.<clinit>()V";

        assertThat(status(base().has(initialiser), new Run().edit(initialiser).test("x", LIBRARY, 40_000)))
                .isEqualTo(Status.GREW);
    }

    @Test
    void aTestThatReadsAClockFailsOnlyWithAnEditAndASecondRun() {
        Run same = new Run().calling(LIBRARY, CLOCK).test("x", LIBRARY, 40_000);
        Run edited = new Run().calling(LIBRARY, CLOCK).edit(LIBRARY).test("x", LIBRARY, 40_000);

        assertThat(status(base(), same)).isEqualTo(Status.VARIES);
        assertThat(status(base(), base(), same)).isEqualTo(Status.VARIES);
        assertThat(status(base(), edited)).isEqualTo(Status.UNCONFIRMED);
        assertThat(status(base(), base(), edited)).isEqualTo(Status.GREW);
    }

    @Test
    void aMethodThatVariesHidesNoGrowthInOneThatDoesNot() {
        Run first = new Run().test("x", LIBRARY, 20_000, HELPER, 5_000);
        Run second = new Run().test("x", LIBRARY, 20_000, HELPER, 6_000);

        assertThat(status(first, second, new Run().edit(LIBRARY).test("x", LIBRARY, 20_000, HELPER, 9_000)))
                .isEqualTo(Status.VARIES);
        assertThat(status(first, second, new Run().edit(LIBRARY).test("x", LIBRARY, 23_000, HELPER, 5_500)))
                .isEqualTo(Status.GREW);
    }

    /** The margin is Student's t at one in a thousand, so 5 false alarms in 1,000 would be one case in 270. */
    @Test
    void noisyTestsRarelyFailBesideAHarmlessEdit() {
        Random random = new Random(1);
        Run[] runs = {new Run(), new Run(), new Run().edit(LIBRARY)};
        for (Run run : runs) {
            for (int test = 0; test < 1000; test++) {
                run.test("x[" + test + "]", LIBRARY, (int) (100_000 + 10_000 * random.nextGaussian()));
            }
        }
        TestVerdict verdict = verdict(compare(runs));

        assertThat(verdict.with(Status.VARIES)).hasSizeGreaterThan(250);
        assertThat(verdict.with(Status.GREW)).hasSizeLessThan(5);
    }

    @Test
    void aCacheThatAnotherTestNowFillsIsNoGrowth() {
        Run a = new Run().test("x", LIBRARY, 20_000).test("y", LIBRARY, 20_000, HELPER, 50_000);
        Run b = new Run()
                .edit(LIBRARY)
                .test("x", LIBRARY, 20_000, HELPER, 50_000)
                .test("y", LIBRARY, 20_000);

        assertThat(status(a, b)).isEqualTo(Status.MOVED);
        assertThat(status(a, new Run().test("x", LIBRARY, 20_000, HELPER, 50_000)))
                .isEqualTo(Status.MOVED);
    }

    @Test
    void makingOneCaseFasterDoesNotExcuseAnother() {
        Run a = new Run().test("x", LIBRARY, 20_000).test("y", LIBRARY, 20_000, HELPER, 900_000);
        Run b = new Run()
                .edit(LIBRARY)
                .test("x", LIBRARY, 20_000, HELPER, 50_000)
                .test("y", LIBRARY, 20_000);

        assertThat(status(a, b)).isEqualTo(Status.GREW);
    }

    @Test
    void fortyTestsUnderOneEditAreOneCause() {
        Run a = new Run().calling(LIBRARY, HELPER);
        Run b = new Run().calling(LIBRARY, HELPER).edit(LIBRARY).edit(OTHER);
        for (int test = 0; test < 40; test++) {
            a.test("x[" + test + "]", LIBRARY, 100, OTHER, 1_000, HELPER, 20_000);
            b.test("x[" + test + "]", LIBRARY, 100, OTHER, 1_050, HELPER, 40_000);
        }

        assertThat(verdict(compare(a, b)).causes()).singleElement().satisfies(cause -> {
            assertThat(cause.method()).isEqualTo(LIBRARY);
            assertThat(cause.tests()).hasSize(40);
        });
    }

    @Test
    void anEditThatIsNotAboveTheGrowthIsKnownByItsTests() {
        Run a = new Run().test("x", LIBRARY, 100, OTHER, 100, HELPER, 20_000).test("y", OTHER, 20_000);
        Run b = new Run()
                .edit(LIBRARY)
                .edit(OTHER)
                .test("x", LIBRARY, 100, OTHER, 150, HELPER, 40_000)
                .test("y", OTHER, 20_050);

        assertThat(verdict(compare(a, b)).causes().get(0).method()).isEqualTo(LIBRARY);
    }

    @Test
    void anEditThatIsOnlySuspectedComesAfterOneThatIsAboveItsGrowth() {
        Run a = new Run().test("x", LIBRARY, 20_000).test("y", OTHER, 100, HELPER, 20_000);
        Run b = new Run().edit(LIBRARY).edit(OTHER).test("x", LIBRARY, 30_000).test("y", OTHER, 100, HELPER, 90_000);

        assertThat(verdict(compare(a, b)).causes())
                .extracting(TestVerdict.Cause::method)
                .containsExactly(LIBRARY, OTHER);
    }

    @Test
    void aFailedTestExplainsAFailedCommandButACrashDoesNot() {
        Run a = base().test("y", LIBRARY, 20_000).test("z", LIBRARY, 20_000);

        assertThat(gate(compare(
                                a,
                                base().ended("y", 0, TestRun.Outcome.FAILED, LIBRARY, 90_000)
                                        .exiting(1)))
                        .outcome())
                .isEqualTo(Outcome.PASSED);
        assertThat(gate(compare(a, base().exiting(1))).cannotTell().reason()).isEqualTo(Reason.ENDED_EARLY);
    }

    @Test
    void profilesThatShareNoTestOrNoJdkGiveNoVerdict() {
        Run newer = base();
        newer.jdk = "25.0.1";
        Profile with = base().profile();
        Profile without =
                with.withHeader(with.header().toBuilder().facts(Facts.NONE).build());

        assertThat(gate(compare(base(), new Run().test("y", LIBRARY, 20_000)))
                        .cannotTell()
                        .reason())
                .isEqualTo(Reason.NO_COMMON_TESTS);
        assertThat(gate(compare(base(), newer)).cannotTell().reason()).isEqualTo(Reason.OTHER_JDK);
        assertThat(gate(SetComparison.of("A", sources(base()), "B", List.of(ProfileSource.of("B", without))))
                        .cannotTell()
                        .reason())
                .isEqualTo(Reason.NO_TESTS);
        assertThat(Gate.maxAllocationGrowth(0.05)
                        .check(compare(base(), base()))
                        .cannotTell()
                        .reason())
                .isEqualTo(Reason.NO_MEMORY);
    }

    @Test
    void anIncludeNarrowsTheWorkButStillSeesEditedTests() {
        Run a = new Run().test("x", LIBRARY, 20_000, HELPER, 1_000).test("y", LIBRARY, 20_000);
        Run b = new Run()
                .edit(HELPER)
                .edit("a.T.y()V")
                .test("x", LIBRARY, 20_000, HELPER, 90_000)
                .test("y", LIBRARY, 40_000);
        SetComparison comparison =
                new Comparer().including(List.of("a.Library")).compare("A", sources(a), "B", sources(b));

        assertThat(verdict(comparison).tests())
                .containsExactly(
                        new TestChange("a.T.y", 20_000, 40_000, Status.EDITED),
                        new TestChange("a.T.x", 20_000, 20_000, Status.PASSED));
    }

    @Test
    void twentyThousandTestsSpanManyBatches() {
        Run a = new Run();
        Run b = new Run().edit(OTHER);
        for (int test = 0; test < 20_000; test++) {
            String own = "a.M.m" + test / 10 + "()V";
            a.test("x[" + test + "]", own, 10_000 + test, OTHER, 100);
            b.test("x[" + test + "]", own, 10_000 + test, OTHER, test == 19_999 ? 9_100 : 100);
        }
        TestVerdict verdict = verdict(compare(a, b));

        assertThat(verdict.tests()).hasSize(20_000);
        assertThat(verdict.with(Status.GREW))
                .containsExactly(new TestChange("a.T.x[19999]", 30_099, 39_099, Status.GREW));
    }

    @Test
    void aDamagedLogIsRefused() {
        Profile good = base().profile();
        Facts facts = good.header().facts().with("tests", Map.of("1/000000", "AAAA"));
        Profile bad = good.withHeader(good.header().toBuilder().facts(facts).build());

        assertThatThrownBy(() -> SetComparison.of("A", sources(base()), "B", List.of(ProfileSource.of("B", bad))))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("B: its records of tests are damaged");
    }
}
