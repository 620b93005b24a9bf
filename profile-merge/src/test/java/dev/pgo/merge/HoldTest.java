package dev.pgo.merge;

import static dev.pgo.merge.Profiles.counts;
import static dev.pgo.merge.Profiles.histogram;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.ADDED;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.BRANCHES;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.COUNTS;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.DELETED;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.EDITED;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.NEIGHBOUR;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.RENAMED;
import static dev.pgo.merge.hold.HoldAccount.Update.Reason.SITES;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.hold.HoldAccount.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldTest {
    private static final String RUST = "_ZN3app5parse17h%016xE";

    /** Returns a profile of five steady methods, each of 100,000 counts times the scale, and the given ones. */
    private static Profile profile(Toolchain toolchain, long scale, MethodProfile... others) {
        List<MethodProfile> methods = new ArrayList<>(List.of(others));
        for (int i = 0; i < 5; i++) {
            methods.add(method("a.Steady.m" + i + "()V", 60_000 * scale, 40_000 * scale));
        }
        return Profile.of(Header.builder(toolchain).build(), methods, List.of());
    }

    private static Profile llvm(MethodProfile... others) {
        return profile(Toolchain.LLVM, 1, others);
    }

    private static Profile jvm(MethodProfile... others) {
        return profile(Toolchain.JVM, 1, others);
    }

    private static MethodProfile record(String name, long schema, List<Site> sites, long count, Histogram... seen) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, schema, 1, sites), new long[] {count}, List.of(seen)));
    }

    private static MergeResult hold(Profile published, MergeOptions options, Profile... inputs) {
        ProfileSource[] sources = IntStream.range(0, inputs.length)
                .mapToObj(i -> ProfileSource.of("input" + i, inputs[i]))
                .toArray(ProfileSource[]::new);
        return Profiles.merge(options.hold(ProfileSource.of("published", published)), sources);
    }

    private static MergeResult hold(Profile published, Profile... inputs) {
        return hold(published, new MergeOptions(), inputs);
    }

    private static Map<String, Update.Reason> reasons(MergeResult result) {
        Map<String, Update.Reason> reasons = new TreeMap<>();
        Objects.requireNonNull(result.hold()).updates().forEach(update -> reasons.put(update.name(), update.reason()));
        return reasons;
    }

    /** Publishes day 0, holds a 3-day blend on each later day, and returns the days on which something was taken. */
    private static NavigableMap<Integer, MergeResult> replay(int days, IntFunction<Profile> runOf) {
        NavigableMap<Integer, MergeResult> updates = nights(days, 1, runOf);
        updates.remove(0);
        updates.values().removeIf(result -> reasons(result).isEmpty());
        return updates;
    }

    /** Runs the nightly job on every so many days, and returns each night's result. */
    private static NavigableMap<Integer, MergeResult> nights(int days, int every, IntFunction<Profile> runOf) {
        List<ProfileSource> runs = new ArrayList<>();
        TreeMap<Integer, MergeResult> updates = new TreeMap<>();
        MergeOptions options = new MergeOptions().blendDays(3).threads(1);
        for (int day = 0; day < days; day += every) {
            Profile run = runOf.apply(day);
            Instant time = Instant.EPOCH.plus(Duration.ofDays(day));
            runs.add(ProfileSource.of(
                    "day" + day,
                    run.withHeader(run.header().toBuilder().time(time, time).build())));
            MergeResult result = Profiles.merge(options, runs.toArray(ProfileSource[]::new));
            updates.put(day, result);
            options.hold(ProfileSource.of("published", result.profile()));
        }
        return updates;
    }

    private static long noisy(double mean, double noise, Random random) {
        return Math.round(mean * Math.exp(noise * random.nextGaussian()));
    }

    @Test
    void aLongerRunWithSmallDifferencesLeavesThePublishedProfileItself() {
        Profile published = llvm(method("f", 9_000, 1_000), method("cold", 3, 1));
        MergeResult result =
                hold(published, profile(Toolchain.LLVM, 7, method("f", 66_000, 8_000), method("cold", 0, 90)));

        assertThat(result.profile()).isSameAs(published);
        assertThat(Objects.requireNonNull(result.hold()).held()).isEqualTo(7);
        assertThat(result.hold().scale()).isCloseTo(1 / 7.0, withinPercentage(2));
    }

    @Test
    void aMethodThatGrowsIsTakenOnThePublishedScaleAndMovesNoOther() {
        MergeResult result = hold(
                llvm(method("f", 90_000, 10_000)), profile(Toolchain.LLVM, 10, method("f", 18_000_000, 2_000_000)));

        assertThat(reasons(result)).containsExactly(entry("f", COUNTS));
        assertThat(counts(result.profile(), "f").values()).containsExactly(1_800_000, 200_000);
        assertThat(Objects.requireNonNull(result.hold()).overlap()).isCloseTo(1, withinPercentage(1e-6));
        // f had 1/6 of the counts and has 20/25; the others had 5/6 and have 5/25.
        assertThat(result.hold().publishedOverlap()).isCloseTo(1 / 6.0 + 5 / 25.0, withinPercentage(1e-6));
    }

    @Test
    void aReversedBranchIsTakenEvenBesideAHotLoop() {
        MergeResult result = hold(llvm(method("f", 500_000, 900, 100)), llvm(method("f", 500_000, 100, 900)));

        assertThat(reasons(result)).containsExactly(entry("f", BRANCHES));
    }

    @Test
    void aSiteThatSeesOtherTargetsIsTaken() {
        List<Site> site = List.of(Site.at(SiteKind.CALL_TARGET, 0));
        Profile published = llvm(record("f", 1, site, 10_000, histogram("g", 9_000, "h", 1_000)));

        assertThat(reasons(hold(published, llvm(record("f", 1, site, 10_000, histogram("g", 8_800, "h", 1_200))))))
                .isEmpty();
        assertThat(reasons(hold(published, llvm(record("f", 1, site, 10_000, histogram("g", 3_000, "h", 7_000))))))
                .containsExactly(entry("f", SITES));
    }

    @Test
    void theToleranceMakesItStricterOrLooser() {
        Profile published = llvm(method("f", 100_000));

        assertThat(reasons(hold(published, llvm(method("f", 150_000))))).isEmpty();
        assertThat(reasons(hold(published, new MergeOptions().tolerance(0.5), llvm(method("f", 150_000)))))
                .containsOnlyKeys("f");
        assertThat(reasons(hold(published, llvm(method("f", 300_000))))).containsOnlyKeys("f");
        assertThat(reasons(hold(published, new MergeOptions().tolerance(3), llvm(method("f", 300_000)))))
                .isEmpty();
        assertThat(reasons(hold(published, new MergeOptions().tolerance(0), published)))
                .isEmpty();
        assertThat(reasons(hold(published, new MergeOptions().tolerance(0), llvm(method("f", 100_100)))))
                .containsKey("f");
    }

    @Test
    void theSameMoveIsTakenFromQuietInputsAndHeldFromNoisyOnes() {
        Profile published = llvm(method("f", 50_000));
        Profile[] quiet = Arrays.stream(new long[] {99_000, 101_000, 100_000, 100_000})
                .mapToObj(count -> llvm(method("f", count)))
                .toArray(Profile[]::new);
        Profile[] noisy = Arrays.stream(new long[] {45_000, 150_000, 65_000, 140_000})
                .mapToObj(count -> llvm(method("f", count)))
                .toArray(Profile[]::new);

        assertThat(reasons(hold(published, quiet))).containsOnlyKeys("f");
        assertThat(reasons(hold(published, noisy))).isEmpty();
    }

    @Test
    void differentWorkloadsAmongTheInputsDoNotHideNewWork() {
        MergeResult result = hold(llvm(method("f", 0)), llvm(method("f", 0)), llvm(method("f", 200_000)));

        assertThat(reasons(result)).containsOnlyKeys("f");
    }

    @Test
    void editsAdditionsAndDeletionsAreTakenHoweverCold() {
        MergeResult result = hold(
                llvm(record("edited", 1, List.of(), 2), method("deleted", 1), method("idle", 2)),
                llvm(record("edited", 2, List.of(), 3), method("added", 0), method("idle", 0)));

        assertThat(reasons(result))
                .containsExactly(entry("added", ADDED), entry("deleted", DELETED), entry("edited", EDITED));
        assertThat(counts(result.profile(), "edited").shape().schema()).isEqualTo(2);
        assertThat(counts(result.profile(), "idle").values()).containsExactly(2);
        assertThat(result.profile().methods()).extracting(MethodProfile::name).doesNotContain("deleted");
    }

    @Test
    void aDeletedMethodGoesOnceAndDoesNotComeBackFromTheBlend() {
        for (Toolchain toolchain : List.of(Toolchain.LLVM, Toolchain.JVM)) {
            var updates = replay(
                    9,
                    day -> day < 4
                            ? profile(
                                    toolchain, 1, record("a.B.f()V", 1, List.of(), 9_000), method("a.B.old()V", 50_000))
                            : profile(toolchain, 1, record("a.B.f()V", 2, List.of(), 9_000)));

            assertThat(updates).containsOnlyKeys(4);
            assertThat(reasons(updates.lastEntry().getValue()))
                    .containsExactly(entry("a.B.f()V", EDITED), entry("a.B.old()V", DELETED));
        }
    }

    @Test
    void aClassThatWasNotLoadedOrNotMeasuredIsNotDeleted() {
        Profile published = jvm(method("a.Rare.run()V", 10_000), method("a.Huge.run()V", 80_000));
        Profile fresh = Profile.of(jvm().header(), jvm().methods(), List.of(new Skipped("a.Huge", "too large")));

        assertThat(hold(published, fresh).profile()).isSameAs(published);
    }

    @Test
    void muchWorkThatStopsIsSetToZero() {
        MergeResult result = hold(jvm(method("a.Old.run()V", 100_000)), jvm());

        assertThat(counts(result.profile(), "a.Old.run()V").values()).containsExactly(0);
    }

    @Test
    void aClassThatStartsToRunIsListedWhole() {
        MergeResult result = hold(jvm(), jvm(method("a.New.hot()V", 90_000), method("a.New.idle()V", 0)));

        assertThat(reasons(result)).containsExactly(entry("a.New.hot()V", COUNTS), entry("a.New.idle()V", NEIGHBOUR));
    }

    @Test
    void aWeeklyJobIsNotDroppedOnItsDaysOff() {
        assertThat(replay(16, day -> llvm(method("weekly", day % 7 == 0 ? 60_000 : 0)))
                        .tailMap(8))
                .allSatisfy((day, result) ->
                        assertThat(counts(result.profile(), "weekly").total()).isPositive());
    }

    @Test
    void heldRecordsAndTheirCallTargetsFollowARename() {
        List<Site> site = List.of(Site.at(SiteKind.CALL_TARGET, 0));
        String before = RUST.formatted(0x1234567890abcdefL);
        String after = RUST.formatted(0x0fedcba987654321L);
        MergeResult result = hold(
                llvm(method(before, 5_000), record("f", 1, site, 5_000, histogram(before, 5_000))),
                llvm(method(after, 5_300), record("f", 1, site, 5_300, histogram(after, 5_300))));

        assertThat(reasons(result)).containsExactly(entry(after, RENAMED), entry("f", RENAMED));
        assertThat(counts(result.profile(), after).values()).containsExactly(5_000);
        assertThat(counts(result.profile(), "f").site(0)).isEqualTo(histogram(after, 5_000));
    }

    @Test
    void anEditedMethodKeepsTheEntriesThatItsHeldCallerMakes() {
        IntFunction<MethodProfile> caller = calls ->
                new Code("a.B.main()V", calls, "body").call("body", "a.B.f()V").record();
        MergeResult result = hold(
                jvm(caller.apply(10_000), new Code("a.B.f()V", 10_000, "old").record()),
                jvm(
                        caller.apply(11_000),
                        new Code("a.B.f()V", 11_000, "new end")
                                .edge("new", "end", 11_000)
                                .record()));

        assertThat(reasons(result)).containsExactly(entry("a.B.f()V", EDITED));
        assertThat(counts(result.profile(), "a.B.f()V").values()).containsOnly(10_000);
    }

    @Test
    void anEditedFunctionKeepsItsTotalWithinTheNoise() {
        IntFunction<Profile> run = other -> llvm(record("f", 2, List.of(), 10_200), method("noisy", other));
        Profile published = llvm(record("f", 1, List.of(), 10_000), method("noisy", 100_000));

        assertThat(counts(hold(published, run.apply(80_000), run.apply(120_000)).profile(), "f")
                        .values())
                .containsExactly(10_000);
        assertThat(counts(
                                hold(published, run.apply(100_000), run.apply(100_000))
                                        .profile(),
                                "f")
                        .values())
                .containsExactly(10_200);
    }

    @Test
    void aCalleeIsTakenWithTheCallerThatCallsItMore() {
        Code once = new Code("a.B.main()V", 1_000, "body").call("body", "a.B.f()V");
        Code more = new Code("a.B.main()V", 1_000, "body again")
                .call("body", "a.B.f()V")
                .call("again", "a.B.f()V")
                .edge("body", "again", 500);
        MergeResult result = hold(
                jvm(once.record(), new Code("a.B.f()V", 1_000, "f").record()),
                jvm(more.record(), new Code("a.B.f()V", 1_500, "f").record()));

        assertThat(reasons(result)).containsExactly(entry("a.B.f()V", NEIGHBOUR), entry("a.B.main()V", EDITED));
        assertThat(counts(result.profile(), "a.B.f()V").entries()).isEqualTo(1_500);
    }

    @Test
    void slowDriftIsCaughtInTheEnd() {
        var updates = replay(31, day -> llvm(method("f", 90_000 - 2_000L * day, 10_000 + 2_000L * day)));

        // The branch goes from 90% to 30%, by steps too small to take.
        assertThat(updates.size()).isBetween(2, 6);
        assertThat(counts(updates.lastEntry().getValue().profile(), "f").counter(0))
                .isLessThan(45_000);
    }

    @Test
    void noiseAndOneOddDayAreHeldAndAShiftIsTakenOnceWhenTheWindowHasPassed() {
        Random random = new Random(1);
        var updates = replay(22, day -> {
            List<MethodProfile> methods = new ArrayList<>();
            for (int i = 1; i <= 100; i++) {
                double mean = 1e6 / i * ((i == 2 && day == 8) || (i == 3 && day >= 15) ? 5 : 1);
                methods.add(method("f" + i, noisy(mean, 0.05, random), noisy(mean / 4, 0.05, random)));
            }
            return Profile.of(llvm().header(), methods, List.of());
        });

        assertThat(updates).containsOnlyKeys(17);
        assertThat(reasons(updates.lastEntry().getValue())).containsEntry("f3", COUNTS);
    }

    @Test
    void samplingNoiseIsHeldAndACallThatBecomesHotIsTaken() {
        Random random = new Random(2);
        List<Site> site = List.of(Site.at(SiteKind.CALL, 3));
        var updates = replay(18, day -> {
            long[] samples = new long[80];
            for (int i = 0; i < 300; i++) {
                samples[day >= 12 && i < 60 ? 79 : (int) (70 * Math.pow(random.nextDouble(), 3))]++;
            }
            List<MethodProfile> methods = new ArrayList<>();
            for (int i = 0; i < samples.length; i++) {
                if (samples[i] > 0) {
                    methods.add(record("main.leaf" + i, 0, List.of(), samples[i]));
                    methods.add(record("main.call" + i, 0, site, 0, histogram("main.leaf" + i, samples[i])));
                }
            }
            return Profile.of(Header.builder(Toolchain.GO).samples(300).build(), methods, List.of());
        });

        assertThat(updates).containsOnlyKeys(14);
        assertThat(reasons(updates.lastEntry().getValue())).containsKeys("main.leaf79", "main.call79");
    }

    @Test
    void aWeeklyJobKeepsItsCountsOnEveryNightFromItsFirst() {
        for (long base : new long[] {0, 500}) {
            assertThat(nights(30, 1, day -> llvm(method("weekly", day % 7 == 0 ? 60_000 : base)))
                            .tailMap(base == 0 ? 0 : 14))
                    .allSatisfy((day, result) -> assertThat(
                                    counts(result.profile(), "weekly").total())
                            .as("day %d", day)
                            .isGreaterThan(15_000));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 10000", "1, 0, 400000", "7, 0, 10000", "7, 14, 400000", "4, 8, 400000"})
    void whatOneOddDayBroughtInIsGoneWithinTenDaysOrThreeProfiles(int every, int odd, long count) {
        // The edit makes sure that the odd day's counts get in.
        var nights = nights(
                odd + Math.max(10, 3 * every) + 1,
                every,
                day -> llvm(record("odd", day < odd ? 1 : 2, List.of(), day == odd ? count : 0)));
        assertThat(counts(nights.get(odd).profile(), "odd").total()).isGreaterThan(0.9 * count);
        assertThat(counts(nights.lastEntry().getValue().profile(), "odd").total())
                .isZero();
    }

    @Test
    void aProgramThatRanOnOneDayOnlyIsGoneWithinTenDays() {
        Profile other = llvm().withMethods(List.of(method("stranger", 500_000)));
        var nights = nights(14, 1, day -> day == 3 ? other : llvm());
        assertThat(nights.get(3).profile().methods()).hasSize(6);
        assertThat(nights.get(13).profile().methods()).isEqualTo(llvm().methods());
    }

    @Test
    void aMergedDayThatLacksTheLargerProgramOnceMovesNothing() {
        MethodProfile[] larger = IntStream.range(0, 4)
                .mapToObj(i -> method("server" + i, 500_000))
                .toArray(MethodProfile[]::new);
        assertThat(replay(9, day -> day == 4 ? llvm() : llvm(larger))).isEmpty();
    }

    @Test
    void aFunctionThatWasRolledOutAtNoonSoonHasItsFullCounts() {
        List<ProfileSource> files = new ArrayList<>();
        Profile published = null;
        for (int day = 0; day < 8; day++) {
            for (int half = 0; half < 2; half++) {
                Profile run = llvm(record("f", 2 * day + half < 9 ? 1 : 2, List.of(), 100_000));
                Instant time = Instant.EPOCH.plus(Duration.ofDays(day));
                files.add(ProfileSource.of(
                        day + "/" + half,
                        run.withHeader(run.header().toBuilder().time(time, time).build())));
            }
            published = Project.night(files, published).profile();
        }
        assertThat(counts(published, "f").total()).isCloseTo(200_000, withinPercentage(1));
    }

    @Test
    void aProgramIsRetiredAfterAMonthWithoutAFile() {
        Profile both = llvm(method("main", 1), method("x", 50_000), method("y", 50_000));
        var nights = nights(35, 1, day -> day < 3 ? both : llvm());
        assertThat(nights.get(31).profile()).isSameAs(nights.get(0).profile());
        assertThat(nights.get(31).hold().unseen().methods()).isEqualTo(3);
        assertThat(nights.get(34).profile().methods()).isEqualTo(llvm().methods());
    }

    @Test
    void aFarThinnerPublishedProfileIsReplacedAndDoesNotSetTheScale() {
        Profile smoke = llvm(method("emit", 0)).scaled(1e-4);
        Profile real = llvm(method("emit", 90_000));
        assertThat(hold(smoke, real).profile().methods()).isEqualTo(real.methods());
    }

    @Test
    void aPublishedCountThatNoRunCouldReachIsReplaced() {
        assertThat(hold(llvm(method("f", 1, -7)), llvm(method("f", 1, 1)))
                        .profile()
                        .methods())
                .isEqualTo(llvm(method("f", 1, 1)).methods());
    }

    @Test
    void aNewFunctionIsPublishedOnceAtItsFullCounts() {
        for (Toolchain toolchain : List.of(Toolchain.LLVM, Toolchain.DOTNET)) {
            var updates = replay(
                    7, day -> day < 2 ? profile(toolchain, 1) : profile(toolchain, 1, method("new", 90_000, 30_000)));
            assertThat(updates).containsOnlyKeys(2);
            assertThat(counts(updates.firstEntry().getValue().profile(), "new").total())
                    .isCloseTo(120_000, withinPercentage(0.01));
        }
    }

    @Test
    void aRareNewMethodIsTakenWhereOnlyWhatRanIsListed() {
        assertThat(reasons(hold(profile(Toolchain.DOTNET, 1), profile(Toolchain.DOTNET, 1, method("rare", 2)))))
                .containsExactly(entry("rare", ADDED));
    }

    @Test
    void targetsWithoutANameCauseNoUpdate() {
        List<Site> site = List.of(Site.at(SiteKind.CALL_TARGET, 0));
        String unknown = Histogram.UNKNOWN_TARGET;
        assertThat(reasons(hold(
                        llvm(record("f", 1, site, 10_000, histogram(unknown, 10_000))),
                        llvm(record("f", 1, site, 10_000, histogram(unknown, 5_000, unknown + " 2", 5_000))))))
                .isEmpty();
    }

    @Test
    void aMoveIsNamedWhileItWaitsForTheWindowToFill() {
        var nights = nights(7, 1, day -> llvm(day < 3 ? method("g", 900_000, 10_000) : method("g", 10_000, 900_000)));
        assertThat(nights.tailMap(1).values())
                .extracting(night ->
                        night.hold().waiting().stream().map(Update::name).toList() + " "
                                + reasons(night).keySet())
                .containsExactly("[] []", "[] []", "[g] []", "[g] []", "[] [g]", "[] []");
    }

    @Test
    void manySmallDriftsAreTakenTogether() {
        Random random = new Random(3);
        var nights = nights(
                25,
                1,
                day -> llvm().withMethods(IntStream.range(0, 100)
                        .mapToObj(i ->
                                method("f" + i, noisy(1e5 * (1 + (i % 2 == 0 ? 0.01 : -0.01) * day), 0.02, random)))
                        .toList()));
        // No method has moved by a factor of 1.4, but a profile that never changed would be 11.5% off.
        assertThat(nights.lastEntry().getValue().hold().overlap()).isGreaterThan(0.95);
    }

    @Test
    void samplesKeepTheirRatiosInABlendAndInAHold() {
        IntFunction<Profile> day = n -> Profile.of(
                Header.builder(Toolchain.GO).samples(100).build(),
                List.of(
                        method("main.work", n == 2 ? 97 : 99),
                        method("main.Square", n == 2 ? 2 : 1),
                        method("main.Circle", n == 2 ? 1 : 0)),
                List.of());
        List<ProfileSource> days = IntStream.range(0, 3)
                .mapToObj(n -> Profiles.source(
                        "day" + n,
                        day.apply(n).header().toBuilder()
                                .time(Instant.ofEpochSecond(86_400L * n), Instant.ofEpochSecond(86_400L * n)),
                        day.apply(n).methods().toArray(MethodProfile[]::new)))
                .toList();
        MergeOptions blend = new MergeOptions().blendDays(3);
        for (MergeOptions options : List.of(blend, blend.copy().tolerance(0).hold(days.get(0)))) {
            Profile result =
                    Profiles.merge(options, days.toArray(ProfileSource[]::new)).profile();
            assertThat(counts(result, "main.Square").total()
                            / counts(result, "main.Circle").total())
                    .isCloseTo(4, withinPercentage(1));
        }
    }

    @Test
    void refusesAnotherToolchainAndInputsWithoutCounts() {
        assertThatThrownBy(() -> hold(llvm(), jvm()))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("published comes from");
        assertThatThrownBy(() -> hold(llvm(), profile(Toolchain.LLVM, 0)))
                .hasMessageContaining("the inputs have no counts");
    }
}
