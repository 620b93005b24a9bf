package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.counts;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.histogram;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.source;
import static dev.pgo.merge.Profiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Blends across edits. Each day's total is padded to the same, so that each day has a factor of one over the days. */
class CarryTest {
    private static final String RUN = "a.B.run()V";
    private static final int DAY_TOTAL = 1_000_000;

    /** {@code if (test) left else right}. */
    private static Code branch(long left, long right) {
        return new Code(RUN, left + right, "test left right end")
                .edge("test", "left", left)
                .edge("test", "right", right)
                .edge("left", "end", left)
                .edge("right", "end", right);
    }

    /** The same, after {@code if (guard) return}. */
    private static Code guarded(long early, long left, long right) {
        return new Code(RUN, early + left + right, "guard early test left right end")
                .edge("guard", "early", early)
                .edge("guard", "test", left + right)
                .edge("test", "left", left)
                .edge("test", "right", right)
                .edge("left", "end", left)
                .edge("right", "end", right);
    }

    private static ProfileSource day(String time, Code... code) {
        List<MethodProfile> methods =
                new ArrayList<>(Arrays.stream(code).map(Code::record).toList());
        double total =
                methods.stream().mapToDouble(method -> method.counts().total()).sum();
        methods.add(method("z.Rest.work()V", DAY_TOTAL - (long) total));
        return source(time, header(time), methods.toArray(MethodProfile[]::new));
    }

    @Test
    void aNewGuardKeepsItsOddsAndTheOldBranchBlendsBehindIt() {
        MergeResult result = blend(
                3,
                day("2026-03-01", branch(900, 300)),
                day("2026-03-02", branch(900, 300)),
                day("2026-03-03", guarded(900, 0, 300)));

        // A quarter of 1,200 passes the guard: 225 to 75 on the older days, 0 to 300 on the newest.
        assertThat(counts(result.profile(), RUN))
                .isEqualTo(guarded(900, 150, 150).record().counts());
        assertThat(result.blend().editedMethods()).isEqualTo(1);
        assertThat(result.blend().carriedShare()).isCloseTo(2 * 3600.0 / (3 * DAY_TOTAL), within(1e-9));
        assertThat(result.blend().droppedShare()).isZero();
    }

    @Test
    void removedBlocksAreDroppedAndReported() {
        MergeResult result = blend(2, day("2026-03-01", guarded(600, 400, 0)), day("2026-03-02", branch(0, 1000)));

        assertThat(counts(result.profile(), RUN))
                .isEqualTo(branch(500, 500).record().counts());
        assertThat(result.blend().droppedShare()).isCloseTo(1600.0 / (2 * DAY_TOTAL), within(1e-9));
    }

    @Test
    void aBranchAddedInsideALoopFollowsTheOlderTrips() {
        IntFunction<Code> edited = trips -> new Code(RUN, 1, "start head check extra body end")
                .edge("start", "head", 1)
                .edge("head", "check", trips)
                .edge("head", "end", 1)
                .edge("check", "extra", trips / 4)
                .edge("check", "body", trips / 4 * 3L)
                .edge("extra", "body", trips / 4)
                .edge("body", "head", trips)
                .call("extra", "a.Log.write()V", histogram("a.File", trips / 4));
        Code loop = new Code(RUN, 1, "start head body end")
                .edge("start", "head", 1)
                .edge("head", "body", 40_000)
                .edge("head", "end", 1)
                .edge("body", "head", 40_000);

        MergeResult result =
                blend(3, day("2026-03-01", loop), day("2026-03-02", loop), day("2026-03-03", edited.apply(4000)));

        assertThat(counts(result.profile(), RUN))
                .isEqualTo(edited.apply(28_000).record().counts());
    }

    @Test
    void receiversFollowTheirBlock() {
        MergeResult result = blend(
                2,
                day("2026-03-01", branch(800, 0).call("left", "a.Shape.area()D", histogram("a.Circle", 800))),
                day("2026-03-02", guarded(400, 400, 0).call("left", "a.Shape.area()D", histogram("a.Square", 400))));

        assertThat(counts(result.profile(), RUN).site(0)).isEqualTo(histogram("a.Circle", 200, "a.Square", 200));
    }

    @Test
    void countsAreCarriedOntoCodeThatHasNotRunYet() {
        MergeResult result = blend(2, day("2026-03-01", branch(600, 200)), day("2026-03-02", guarded(0, 0, 0)));
        assertThat(counts(result.profile(), RUN))
                .isEqualTo(guarded(0, 300, 100).record().counts());
    }

    @Test
    void aCountThatANewGuardShutsOutStaysAboveZero() {
        MergeResult result = blend(2, day("2026-03-01", branch(1000, 0)), day("2026-03-02", guarded(1000, 0, 0)));
        Counts blended = counts(result.profile(), RUN);
        assertThat(IntStream.range(0, 6).mapToLong(blended::block)).containsExactly(1000L, 1000L, 1L, 1L, 0L, 1L);
    }

    @Test
    void theNewestCodeIsThatOfTheLatestInputEvenAfterARollback() {
        MergeResult result = blend(
                2,
                day("2026-03-01", branch(100, 0)),
                day("2026-03-02T09:00", guarded(0, 100, 0)),
                day("2026-03-02T17:00", branch(100, 0)));
        assertThat(counts(result.profile(), RUN))
                .isEqualTo(branch(150, 0).record().counts());
    }

    @Test
    void addedMethodsAndClassesAreNotDilutedButRarelyLoadedOnesAre() {
        Code caller = guarded(300, 300, 0).call("early", "a.B.helper()V").call("early", "a.Cache.get()V");
        MergeResult result = blend(
                3,
                day("2026-03-01", branch(600, 0)),
                day("2026-03-02", branch(600, 0)),
                day(
                        "2026-03-03",
                        caller,
                        new Code("a.B.helper()V", 300, "help"),
                        new Code("a.Cache.get()V", 300, "get"),
                        new Code("a.Rare.report()V", 300, "report")));

        assertThat(counts(result.profile(), "a.B.helper()V").entries()).isEqualTo(300);
        assertThat(counts(result.profile(), "a.Cache.get()V").entries()).isEqualTo(300);
        assertThat(counts(result.profile(), "a.Rare.report()V").entries()).isEqualTo(100);
        assertThat(result.blend().addedMethods()).isEqualTo(2);
    }

    @Test
    void anAddedMethodIsEnteredAsOftenAsItsCallersCallIt() {
        Code caller = guarded(100, 300, 0).call("early", "a.B.helper()V");
        Code helper = new Code("a.B.helper()V", 100, "help").call("help", "a.B.deeper()V");
        Code deeper = new Code("a.B.deeper()V", 100, "deep");
        Code callback = new Code("a.B.toString()Ljava/lang/String;", 70, "text");

        Profile blend = blend(
                        2, day("2026-03-01", branch(2000, 0)), day("2026-03-02", caller, helper, deeper, callback))
                .profile();

        // A quarter of the mean of 2,000 and 400 entries.
        assertThat(counts(blend, RUN).block(1)).isEqualTo(300);
        assertThat(counts(blend, "a.B.helper()V").entries()).isEqualTo(300);
        assertThat(counts(blend, "a.B.deeper()V").entries()).isEqualTo(300);
        assertThat(counts(blend, "a.B.toString()Ljava/lang/String;").entries()).isEqualTo(70);
    }

    @Test
    void aRenumberedLambdaKeepsItsCountsAndItsPlaceAsAReceiver() {
        String first = "a.B.lambda$run$0()V";
        String second = "a.B.lambda$run$1()V";
        String apply = "java.lang.Runnable.run()V";
        Code before = new Code("c.Pool.submit()V", 100, "go").call("go", apply, histogram("a.B$$Lambda:" + first, 100));
        Code after = new Code("c.Pool.submit()V", 300, "go").call("go", apply, histogram("a.B$$Lambda:" + second, 300));

        Profile blend = blend(
                        2,
                        day("2026-03-01", before, new Code(first, 100, "save").call("save", "a.Store.save()V")),
                        day(
                                "2026-03-02",
                                after,
                                new Code(first, 0, "log").call("log", "a.Log.write()V"),
                                new Code(second, 300, "save").call("save", "a.Store.save()V")))
                .profile();

        assertThat(counts(blend, first).entries()).isZero();
        assertThat(counts(blend, second).entries()).isEqualTo(200);
        assertThat(counts(blend, "c.Pool.submit()V").site(0)).isEqualTo(histogram("a.B$$Lambda:" + second, 200));
    }

    @Test
    void countersThatCannotBeAlignedKeepTheirHeatAndTakeTheNewestOdds() {
        MethodProfile edited = new MethodProfile(
                Counts.of(MethodShape.ofCounters("f", 2, 3, List.of()), new long[] {100, 75, 25}, List.of()));
        Header.Builder monday =
                Header.builder(Toolchain.LLVM).time(Times.parse("2026-03-02"), Times.parse("2026-03-02"));
        Header.Builder tuesday =
                Header.builder(Toolchain.LLVM).time(Times.parse("2026-03-03"), Times.parse("2026-03-03"));

        MergeResult result = blend(
                2,
                source("monday", monday, method("f", 500, 100), method("g", 400)),
                source("tuesday", tuesday, edited, method("g", 800)));

        assertThat(values(result)).containsExactly(200, 150, 50);
        assertThat(result.blend().droppedShare()).isCloseTo(0.3, within(1e-9));
    }
}
