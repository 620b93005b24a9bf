package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.counts;
import static dev.pgo.merge.Profiles.histogram;
import static dev.pgo.merge.Profiles.method;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Blends across builds that change names or call lines. Both days of a test have one total, so each counts half. */
class RebuildTest {
    private static ProfileSource day(int day, Toolchain toolchain, MethodProfile... methods) {
        String date = "2026-03-0" + day;
        double total = List.of(methods).stream()
                .mapToDouble(method -> method.counts().total())
                .sum();
        Header.Builder header = Header.builder(toolchain)
                .time(Times.parse(date), Times.parse(date))
                .samples(toolchain.equals(Toolchain.GO) ? (long) total : 0);
        return Profiles.source(date, header, methods);
    }

    private static MethodProfile caller(String name, long count, Histogram targets) {
        MethodShape shape = MethodShape.ofCounters(name, 1, 1, List.of(Site.at(SiteKind.CALL_TARGET, 0)));
        return new MethodProfile(Counts.of(shape, new long[] {count}, List.of(targets)));
    }

    /** Takes an offset, a callee and its samples for each call. */
    private static MethodProfile sampled(String name, int line, long samples, Object... calls) {
        List<Site> sites = new ArrayList<>();
        List<Histogram> callees = new ArrayList<>();
        for (int i = 0; i < calls.length; i += 3) {
            int offset = (Integer) calls[i];
            sites.add(new Site(SiteKind.CALL, offset, offset, 0, line + offset, (String) calls[i + 1], false, false));
            callees.add(histogram(calls[i + 1], calls[i + 2]));
        }
        List<Block> body = List.of(Block.of(0, 0, line, line, Block.Exit.UNKNOWN, 0));
        MethodShape shape = new MethodShape(name, 0, "main.go", false, true, body, List.of(), List.of(), sites);
        return new MethodProfile(Counts.of(shape, new long[] {samples}, callees));
    }

    private static String rust(String function, int hash) {
        return "app.%x-cgu.0;_ZN3app%d%s17h%016xE".formatted(hash / 10, function.length(), function, hash);
    }

    private static List<String> names(MergeResult result) {
        return result.profile().methods().stream().map(MethodProfile::name).toList();
    }

    /** Returns each call as its line, callee and count. */
    private static List<String> calls(MergeResult result, String name) {
        Counts counts = counts(result.profile(), name);
        return IntStream.range(0, counts.sites().size())
                .boxed()
                .flatMap(i -> counts.site(i).values().stream()
                        .map(callee ->
                                counts.shape().sites().get(i).line() + " " + callee.name() + " " + callee.count()))
                .toList();
    }

    @Test
    void recordsAndCallTargetsTakeTheNewestPath() {
        MergeResult result = blend(
                2,
                day(1, Toolchain.LLVM, caller("main", 100, histogram("/1/a.c;up", 90)), method("/1/a.c;up", 90, 10)),
                day(2, Toolchain.LLVM, caller("main", 100, histogram("/2/a.c;up", 10)), method("/2/a.c;up", 10, 90)));

        assertThat(names(result)).containsExactly("/2/a.c;up", "main");
        assertThat(counts(result.profile(), "/2/a.c;up").values()).containsExactly(50, 50);
        assertThat(counts(result.profile(), "main").site(0)).isEqualTo(histogram("/2/a.c;up", 50));
        assertThat(result.blend().days()).allMatch(day -> day.uncarriedShare() == 0);
    }

    @Test
    void instancesThatTieAreDroppedReportedAndMadeUpFor() {
        MergeResult result = blend(
                2,
                day(
                        1,
                        Toolchain.LLVM,
                        caller(rust("run", 10), 60, histogram(rust("get", 11), 30)),
                        method(rust("get", 11), 28),
                        method(rust("get", 12), 12)),
                day(
                        2,
                        Toolchain.LLVM,
                        caller(rust("run", 20), 60, histogram(rust("get", 22), 30)),
                        method(rust("get", 21), 10),
                        method(rust("get", 22), 30)));

        assertThat(names(result)).containsExactly(rust("get", 21), rust("get", 22), rust("run", 20));
        assertThat(counts(result.profile(), rust("get", 22)).values()).containsExactly(30);
        assertThat(counts(result.profile(), rust("run", 20)).site(0))
                .isEqualTo(new Histogram(List.of(new Histogram.Value(rust("get", 22), 15)), 15));
        assertThat(result.blend().days().get(0).uncarriedShare()).isCloseTo(0.4, within(1e-6));
    }

    @Test
    void eachDayHasItsOwnShareUnderNamesThatAreGone() {
        MergeResult result = blend(
                3,
                day(1, Toolchain.LLVM, method("main", 50), method("f", 0), method("old", 50)),
                day(2, Toolchain.LLVM, method("main", 90), method("f", 0), method("old", 10)),
                day(3, Toolchain.LLVM, method("main", 70), method("f", 0), method("fresh", 30)));

        assertThat(result.blend().days().stream().map(day -> Math.round(100 * day.uncarriedShare())))
                .containsExactly(50L, 10L, 0L);
        assertThat(counts(result.profile(), "old").values()).containsExactly(20);
    }

    @Test
    void twoProgramsKeepTheirOwnFunctions() {
        MergeResult result = blend(
                1,
                day(1, Toolchain.LLVM, method("x/m.c;usage", 1), method("x/m.c;a", 1), method("x/m.c;b", 1)),
                ProfileSource.of(
                        "other",
                        day(1, Toolchain.LLVM, method("y/m.c;usage", 1), method("y/m.c;c", 1), method("y/m.c;d", 1))
                                .read()));

        assertThat(names(result)).hasSize(6);
    }

    @Test
    void renumberedLambdasAndTheirClassesAreFollowed() {
        String before = "A.P+<>c__DisplayClass2_0";
        String after = "A.P+<>c__DisplayClass3_0";
        MergeResult result = blend(
                2,
                day(
                        1,
                        Toolchain.DOTNET,
                        caller("A.P.Run()", 10, histogram(before, 10)),
                        method(before + ".<Run>b__0()", 9, 1)),
                day(
                        2,
                        Toolchain.DOTNET,
                        caller("A.P.Run()", 10, histogram(after, 10)),
                        method(after + ".<Run>b__0()", 1, 9)));

        assertThat(counts(result.profile(), after + ".<Run>b__0()").values()).containsExactly(5, 5);
        assertThat(counts(result.profile(), "A.P.Run()").site(0)).isEqualTo(histogram(after, 10));
    }

    @Test
    void shiftedCallsKeepTheirHistory() {
        MergeResult result = blend(
                2,
                day(
                        1,
                        Toolchain.GO,
                        sampled("main.run", 10, 200, 1, "a.A", 20, 3, "a.B", 80, 4, "a.Rare", 2, 5, "a.B", 10)),
                day(2, Toolchain.GO, sampled("main.run", 30, 200, 1, "a.A", 20, 5, "a.B", 40, 7, "a.B", 30)));

        assertThat(calls(result, "main.run")).containsExactly("31 a.A 20", "35 a.B 60", "36 a.Rare 1", "37 a.B 20");
    }

    @Test
    void callsThatOneDayMissedAreNoShift() {
        MergeResult result = blend(
                2,
                day(
                        1,
                        Toolchain.GO,
                        sampled("main.f", 10, 100, 3, "a.A", 2),
                        sampled("main.g", 20, 100, 3, "a.A", 80, 9, "a.A", 2)),
                day(
                        2,
                        Toolchain.GO,
                        sampled("main.f", 10, 100, 9, "a.A", 2),
                        sampled("main.g", 20, 100, 3, "a.A", 2, 9, "a.A", 80)));

        assertThat(calls(result, "main.f")).containsExactly("13 a.A 1", "19 a.A 1");
        assertThat(calls(result, "main.g")).containsExactly("23 a.A 41", "29 a.A 41");
    }

    @Test
    void fewSamplesAreEnoughWhereTheFunctionGrew() {
        MergeResult result = blend(
                2,
                day(1, Toolchain.GO, sampled("main.f", 10, 100, 3, "a.A", 1), sampled("main.g", 20, 100)),
                day(2, Toolchain.GO, sampled("main.f", 10, 100, 5, "a.A", 1), sampled("main.g", 22, 100)));

        assertThat(calls(result, "main.f")).containsExactly("15 a.A 1");
    }

    @Test
    void aClosureIsKnownByWhatItCalls() {
        MergeResult result = blend(
                2,
                day(
                        1,
                        Toolchain.GO,
                        sampled("main.f", 10, 0, 5, "main.f.func1", 100),
                        sampled("main.f.func1", 12, 100, 1, "a.A", 40)),
                day(
                        2,
                        Toolchain.GO,
                        sampled("main.f", 10, 0, 8, "main.f.func2", 80),
                        sampled("main.f.func1", 12, 20),
                        sampled("main.f.func2", 15, 80, 1, "a.A", 20)));

        assertThat(counts(result.profile(), "main.f.func2").values()).containsExactly(90);
        assertThat(calls(result, "main.f.func2")).containsExactly("16 a.A 30");
        assertThat(calls(result, "main.f")).containsExactly("18 main.f.func2 90");
    }

    @Test
    void closuresOfOneBuildStayApart() {
        MergeResult result = blend(
                2,
                day(1, Toolchain.GO, sampled("main.f.func1", 12, 10, 1, "a.A", 4), sampled("main.g", 30, 90)),
                day(2, Toolchain.GO, sampled("main.f.func2", 15, 10, 1, "a.A", 4), sampled("main.g", 30, 90)));

        assertThat(names(result)).containsExactly("main.f.func1", "main.f.func2", "main.g");
    }
}
