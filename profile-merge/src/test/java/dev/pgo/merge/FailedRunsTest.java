package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.merge;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.source;
import static dev.pgo.merge.Profiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** A usual day here has 1,000 counts of start-up and 9,000 of real work. */
class FailedRunsTest {
    private static ProfileSource usual(int day) {
        return run("2026-03-0" + day, 1_000, 9_000);
    }

    private static ProfileSource crashed(int day) {
        return run("2026-03-0" + day, 500, 0);
    }

    @Test
    void anOlderBrokenDayIsLeftOut() {
        MergeResult result = blend(3, usual(1), crashed(2), usual(3));
        assertThat(values(result)).containsExactly(1_000, 9_000);
        assertThat(result.leftOut()).containsExactly(new LeftOut("2026-03-02", Reason.BROKEN, "2026-03-02"));
    }

    @Test
    void aBrokenNewestDayIsRefusedWithItsFiguresEvenInAWindowOfOne() {
        assertThatThrownBy(() -> blend(1, usual(1), usual(2), crashed(3)))
                .isInstanceOf(ProfileException.class)
                .hasMessageContainingAll("2026-03-03", "500 counts", "10,000", "10%", "--accept-day 2026-03-03");
        assertThatThrownBy(() -> blend(3, usual(1), run("2026-03-02", 0, 0))).hasMessageContaining("failed run");
    }

    @Test
    void threeCrashesInARowAreToldByTheDaysBeforeTheWindow() {
        assertThatThrownBy(() -> blend(3, usual(1), usual(2), usual(3), usual(4), crashed(5), crashed(6), crashed(7)))
                .hasMessageContainingAll("2026-03-07", "failed run");
    }

    @Test
    void aSmallDayOfTheUsualShapeAndALargeOneOfAnotherAreSound() {
        assertThat(blend(3, usual(1), usual(2), run("2026-03-03", 10, 90)).leftOut())
                .isEmpty();
        assertThat(blend(3, usual(1), usual(2), run("2026-03-03", 1_000, 0)).leftOut())
                .isEmpty();
    }

    @Test
    void aSmallDayOnWhichTheHotMethodWasEditedIsSound() {
        MethodProfile edited = new MethodProfile(
                Counts.of(MethodShape.ofCounters("f", 2, 3, List.of()), new long[] {10, 80, 10}, List.of()));
        assertThat(blend(2, usual(1), source("edited", header("2026-03-02"), edited))
                        .leftOut())
                .isEmpty();
    }

    @Test
    void whatIsPublishedShowsCrashesThatHaveBecomeTheRule() {
        MergeOptions held = new MergeOptions().blendDays(3).hold(usual(1));
        assertThatThrownBy(() -> merge(held, crashed(2), crashed(3), crashed(4)))
                .hasMessageContainingAll("2026-03-04", "where 2026-03-01 has 10,000");
        assertThatThrownBy(() -> merge(new MergeOptions().hold(usual(1)), crashed(2)))
                .hasMessageContaining("the sum of the inputs looks like a failed run");
    }

    @Test
    void oneOfTwoProgramsKeepsItsRecordsHoweverLongItCrashes() {
        MethodProfile[] server = {method("serve", 9_000), method("parse", 5_000), method("start", 1)};
        MethodProfile[] tool = {method("convert", 3_000), method("write", 2_000), method("open", 1)};
        MethodProfile[] died = {method("convert", 0), method("write", 0), method("open", 1)};
        Profile published = merge(new MergeOptions(), llvm("server", 1, server), llvm("tool", 1, tool))
                .profile();
        List<ProfileSource> runs = new ArrayList<>();
        for (int day = 2; day <= 6; day++) {
            runs.add(llvm("server", day, server));
            runs.add(llvm("tool", day, died));
            MergeResult result = merge(
                    new MergeOptions().blendDays(3).hold(ProfileSource.of("published", published)),
                    runs.toArray(ProfileSource[]::new));
            assertThat(result.hold().updates()).isEmpty();
            assertThat(result.leftOut()).contains(new LeftOut("tool" + day, Reason.BROKEN, "2026-03-0" + day));
        }
    }

    @Test
    void aDayWithARunawayLoopDoesNotMakeThePublishedProfileThin() {
        MergeResult result = merge(
                new MergeOptions().blendDays(3).hold(withLoop(1, 9_000)),
                withLoop(2, 9_000),
                withLoop(3, 9_000),
                withLoop(4, 9_000_000));
        assertThat(result.hold().updates()).isEmpty();
    }

    private static ProfileSource llvm(String program, int day, MethodProfile[] methods) {
        Instant time = Instant.parse("2026-03-0" + day + "T00:00:00Z");
        return source(program + day, Header.builder(Toolchain.LLVM).time(time, time), methods);
    }

    private static ProfileSource withLoop(int day, long rounds) {
        return source(
                "day" + day,
                header("2026-03-0" + day),
                method("loop", 1_000, rounds),
                method("a", 4_000),
                method("b", 3_000),
                method("c", 2_000),
                method("d", 1_000));
    }

    @Test
    void anAcceptedDayAndThoseLikeItAreTakenAndSetTheScale() {
        MergeOptions options = new MergeOptions().blendDays(1).hold(usual(1)).acceptDay(LocalDate.of(2026, 3, 4));
        assertThat(values(merge(options, usual(2), usual(3), crashed(4), crashed(5))))
                .containsExactly(500, 0);
        assertThatThrownBy(() -> merge(options, usual(2), usual(3), crashed(4), run("2026-03-05", 1, 1)))
                .hasMessageContaining("failed run");
    }

    @Test
    void theFirstSoundNightLeavesOutTheCrashesBeforeIt() {
        IntFunction<ProfileSource> night = day -> source(
                "day" + day,
                header("2026-03-0" + day),
                method("a.B.start()V", 10),
                method("a.B.parse()V", day < 3 ? 0 : 900),
                method("a.B.emit()V", day < 3 ? 0 : 90));
        assertThat(blend(3, night.apply(1), night.apply(2), night.apply(3))
                        .profile()
                        .methods())
                .isEqualTo(night.apply(3).read().methods());
    }

    @Test
    void aDateInTheFutureIsRefusedUnlessTheLastDayIsGiven() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        ProfileSource tomorrow = run(today.plusDays(1).toString(), 7);
        ProfileSource later = source("typo", header(today.plusYears(36).toString()), method("f", 1));
        assertThat(values(blend(3, tomorrow))).containsExactly(7);
        assertThatThrownBy(() -> blend(3, tomorrow, later)).hasMessageContainingAll("typo", "in the future");
        assertThat(values(merge(new MergeOptions().blendDays(3).asOf(today.plusDays(1)), tomorrow, later)))
                .containsExactly(7);
    }

    @Test
    void aHandfulOfSamplesCannotShowTheUsualShape() {
        assertThatThrownBy(() -> blend(3, sampled(1, 300), sampled(2, 300), sampled(3, 3)))
                .hasMessageContaining("it has 3 counts where a usual day has 300, and is too small to compare");
        assertThat(blend(3, sampled(1, 300), sampled(2, 300), sampled(3, 27)).leftOut())
                .isEmpty();
    }

    private static ProfileSource sampled(int day, int samples) {
        Instant time = Instant.parse("2026-03-0" + day + "T00:00:00Z");
        return Profiles.source(
                "day " + day,
                Header.builder(Toolchain.GO).time(time, time).samples(samples),
                Profiles.method("main.a", samples / 3),
                Profiles.method("main.b", 2 * samples / 3));
    }
}
