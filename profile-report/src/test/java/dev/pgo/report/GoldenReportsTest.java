package dev.pgo.report;

import static dev.pgo.report.Samples.tool;

import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole reports. The ending of a name chooses the format, and {@code -all} asks for the full report. */
class GoldenReportsTest {
    static Stream<Arguments> reports() {
        Report diff = Samples.diff(List.of(Samples.before()), List.of(Samples.after()));
        Report work = Samples.diff(List.of(tool(10)), List.of(tool(110)));
        ProfileSource edited = Samples.run(
                "edited.prof", 1, Samples.method(Samples.TOTAL, 2, 9_000, 1_000, "com.acme.Plain", SiteKind.FREED));
        Summarizer perCall = new Summarizer().per("Cart.total");
        Summarizer inside = new Summarizer().selecting("Cart.total");
        ProfileSource turned =
                Samples.counters("new", Toolchain.LLVM, new long[] {10_000, 90_000}, new long[] {50_000});
        ProfileSource old =
                Samples.counters("it's old", Toolchain.LLVM, new long[] {90_000, 10_000}, new long[] {50_000});
        ProfileSource drifted =
                Samples.counters("new", Toolchain.LLVM, new long[] {89_000, 11_000}, new long[] {50_000});
        Report bisect = (as, out) -> as.bisect(
                new Bisect(old, turned)
                        .judge(mix -> mix.methods().get(0).counts().counter(0) > 50_000
                                ? Bisect.Verdict.GOOD
                                : Bisect.Verdict.BAD),
                out);
        List<ProfileSource> week = Samples.days("day", 8, 9_000);
        week.set(0, Samples.days("cold", 1, 2_000).get(0));
        return Stream.of(
                of("diff.txt", diff),
                of("diff-all.txt", diff),
                of("diff.md", diff),
                of("diff.json", diff),
                of("diff-edited-all.txt", Samples.diff(List.of(Samples.before()), List.of(edited))),
                of("diff-empty.txt", Samples.diff(List.of(Samples.before()), List.of(Samples.empty()))),
                of("diff-work.txt", work),
                of("diff-work-all.txt", work),
                of("diff-work-failed.txt", Samples.gated(tool(10), tool(110), Gate.maxWorkGrowth(0.05), Gate.noSkew())),
                of("diff-work-passed.txt", Samples.gated(tool(10), tool(11), Gate.maxWorkGrowth(0.05))),
                of("diff-skew-failed.txt", Samples.gated(Samples.before(), edited, Gate.noSkew())),
                of("diff-runs.txt", Samples.diff(Samples.days("a", 6, 9_000), Samples.days("b", 6, 8_000))),
                of("diff-few-runs.txt", Samples.diff(Samples.days("a", 2, 9_000), Samples.days("b", 2, 8_000))),
                of("diff-llvm.txt", Samples.diff(List.of(old), List.of(turned))),
                of("diff-llvm-quiet.txt", Samples.diff(List.of(old), List.of(drifted))),
                of(
                        "diff-go-all.txt",
                        Samples.diff(List.of(Samples.go("a.pgo", 900, 100)), List.of(Samples.go("b.pgo", 0, 1_000)))),
                of("show-all.txt", (as, out) -> as.show(perCall.summarize(List.of(Samples.after())), out)),
                of("show.json", Samples.show(Samples.after())),
                of("show-work-all.txt", Samples.show(tool(10))),
                of("show-merged-all.txt", Samples.show(Samples.saying("x", 1))),
                of("show-method.txt", (as, out) -> as.showMethods(inside.summarize(List.of(Samples.before())), out)),
                of("stability.txt", Samples.stability(week)),
                of("bisect.txt", bisect));
    }

    private static Arguments of(String name, Report report) {
        return Arguments.of(name, report);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("reports")
    void isAsItsFileHasIt(String name, Report report) throws IOException {
        Reports reports =
                Reports.as(name.endsWith(".md") ? Format.MARKDOWN : name.endsWith(".json") ? Format.JSON : Format.TEXT);
        Golden.check(name, report.in(name.contains("-all.") ? reports.all() : reports));
    }
}
