package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.merge.bisect.BisectResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Without code, LLVM's counters and sites have only their numbers. */
class NumberedPlacesTest {
    private static final Reports TEXT =
            Reports.as(Format.TEXT).terminal(200, false).all();

    /** Returns a function with one indirect call and one copy, each of which saw a single value. */
    private static ProfileSource run(String name, String target, String size) {
        MethodShape shape = MethodShape.ofCounters(
                "step", 1, 1, List.of(Site.at(SiteKind.CALL_TARGET, 0), Site.at(SiteKind.VALUE, 0)));
        List<Histogram> sites = Stream.of(target, size)
                .map(value -> new Histogram(List.of(new Histogram.Value(value, 90_000, 0)), 0))
                .toList();
        MethodProfile method = new MethodProfile(Counts.of(shape, new long[] {90_000}, sites));
        return ProfileSource.of(name, Profile.of(Header.builder(Toolchain.LLVM).build(), List.of(method), List.of()));
    }

    private static String words(Samples.Report report) {
        return report.in(TEXT).replaceAll("\\s+", " ");
    }

    @Test
    void aBisectSaysWhichCallAndWhichCopy() {
        ProfileSource good = run("good", "add", "8");
        BisectResult result = new Bisect(good, run("bad", "divide", "16"))
                .judge(mix -> mix.methods()
                                .get(0)
                                .counts()
                                .site(0)
                                .values()
                                .get(0)
                                .name()
                                .equals("add")
                        ? Bisect.Verdict.GOOD
                        : Bisect.Verdict.BAD);

        assertThat(words((as, out) -> as.bisect(result, out)))
                .contains("call #0 to add 90,000 0", "copy #0 of size 16 0 90,000", "#N is a counted place")
                .doesNotContain("offset");
    }

    @Test
    void aHotPlaceIsNotTakenForItsWholeFunction() {
        ProfileSource a = Samples.counters("a", Toolchain.LLVM, new long[] {900_000, 5_000, 100_000});
        ProfileSource b = Samples.counters("b", Toolchain.LLVM, new long[] {900_000, 25_000, 100_000});

        assertThat(words(Samples.diff(List.of(a), List.of(b))))
                .contains("f0 hot code In A: not hot (0.50% of counts) #1 In B: hot");
    }

    @Test
    void showNumbersTheBlocksAsADiffDoes() {
        ProfileSummary summary = new Summarizer().selecting("step").summarize(List.of(run("a", "add", "8")));

        assertThat(words((as, out) -> as.showMethods(summary, out))).contains("#0 90,000", "--code BUILD");
    }
}
