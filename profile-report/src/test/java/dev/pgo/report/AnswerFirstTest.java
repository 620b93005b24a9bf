package dev.pgo.report;

import static dev.pgo.report.Samples.calling;
import static dev.pgo.report.Samples.job;
import static dev.pgo.report.Samples.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.gate.Gate;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A diff's summary fits one screen, and its headline, first table and next step agree. */
class AnswerFirstTest {
    private static final Reports TEXT = Reports.as(Format.TEXT);

    private static String words(Report report) {
        return report.in(TEXT.terminal(200, false)).replaceAll("\\s+", " ");
    }

    private static Report diff(ProfileSource a, ProfileSource b) {
        return Samples.diff(List.of(a), List.of(b));
    }

    /** Has 60 methods with long names, of which each allocates, leaks and turns its branch, and 20 long notes. */
    private static ProfileSource crowded(String name, long first, int schema) {
        List<MethodProfile> methods = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            methods.add(Samples.method(
                    "a.B." + "long".repeat(12) + i + "()V",
                    i % 2 * schema,
                    first + i,
                    10_000 - first,
                    "a.Type" + first,
                    SiteKind.LEAKED));
            notes.add((name + i + " ").repeat(30));
        }
        Header header = Header.builder(Toolchain.JVM)
                .memory(true)
                .notes(notes.subList(0, 20))
                .build();
        return ProfileSource.of(name, Profile.of(header, methods, List.of()));
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 80, 100, 200})
    void aSummaryFitsOneScreenBesideItsWarnings(int columns) {
        ProfileSource a = crowded("a", 9_000, 1);
        ProfileSource b = crowded("b", 1_000, 2);
        Reports reports = TEXT.terminal(columns, false);
        Report gated = Samples.gated(a, b, Gate.minOverlap(0.99), Gate.noSkew(), Gate.noFlips());

        assertThat(diff(a, b).in(reports).lines())
                .hasSizeBetween(15, 38)
                .last()
                .isEqualTo("--all prints the full report.");
        assertThat(gated.in(reports).lines())
                .hasSizeBetween(15, 38 - 2 * 3)
                .first()
                .asString()
                .startsWith("FAILED: the overlap");
        assertThat(diff(a, b).in(reports.all()).lines()).hasSizeGreaterThan(60);
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 100, 200})
    void showFitsOneScreenAndKeepsItsLeaks(int columns) {
        Profile profile = crowded("a", 9_000, 1).read();
        Report show = Samples.show(ProfileSource.of(
                "a",
                profile.withHeader(profile.header().toBuilder().notes(List.of()).build())));
        Reports reports = TEXT.terminal(columns, false);

        assertThat(show.in(reports).lines()).hasSizeBetween(25, 38);
        assertThat(show.in(reports)).contains("Hottest methods", "Leaked: ", "more; --top N");
        assertThat(show.in(reports.all()).lines()).hasSizeGreaterThan(40);
    }

    @Test
    void aQuietDiffAdvisesHoldingSeveralDays() {
        ProfileSource published = Samples.counters("app.profdata", Toolchain.LLVM, new long[] {90_000, 10_000});
        ProfileSource day = Samples.counters("monday", Toolchain.LLVM, new long[] {89_000, 11_000});

        assertThat(words(diff(published, day)))
                .contains("pgo merge FOLDER --blend-days 3 --hold app.profdata -o app.profdata");
    }

    @Test
    void aRankingThatWasCutToFitSaysHowManyRowsAreMissing() {
        String text = diff(crowded("a", 9_000, 1), crowded("b", 1_000, 1)).in(TEXT);
        long rows =
                text.lines().filter(line -> line.contains("took other paths")).count();

        assertThat(rows).isBetween(1L, 7L);
        assertThat(text).contains("  " + (60 - rows) + " more;");
    }

    @Test
    void aGateComesFirstAndChoosesTheTable() {
        assertThat(words(Samples.gated(tool(10), tool(110), Gate.noSkew(), Gate.maxWorkGrowth(0.05))))
                .startsWith("FAILED: the work grew by 110.00%")
                .contains("+1,100 app.Tool.print()")
                .doesNotContain("overlap");
        assertThat(words(Samples.gated(tool(10), tool(110), Gate.minOverlap(0.99))))
                .startsWith("FAILED: the overlap")
                .doesNotContain("+1,100");
        assertThat(words(Samples.gated(tool(10), tool(11), Gate.maxWorkGrowth(0.05))))
                .startsWith("PASSED: --max-work-growth 5. B does 1.1% more work");
    }

    /** {@code busy} does 100 instructions a call, and {@code light} and {@code saver} one. */
    private static ProfileSource three(long busy, long light, long saver) {
        return job(
                "run" + busy,
                calling("a.B.busy()V", busy, 100, 0),
                calling("a.B.light()V", light, 1, 0),
                calling("a.B.saver()V", saver, 1, 0));
    }

    @Test
    void theNextStepLooksIntoTheHeadlinesMethod() {
        // The counts of light move most, and the work of busy.
        assertThat(words(diff(three(100, 1_000, 5_000), three(200, 5_000, 5_000))))
                .contains("growth is in B.busy()", "--method 'B.busy()'");
        // The branch of total flips, but the share of add moves most.
        ProfileSource a = Samples.run(
                "a",
                0,
                method("total", 600, 400),
                method("add", 1_000, 0),
                method("x", 4_000, 0),
                method("y", 4_000, 0));
        ProfileSource b = Samples.run(
                "b",
                0,
                method("total", 100, 900),
                method("add", 9_000, 0),
                method("x", 4_000, 0),
                method("y", 4_000, 0));
        assertThat(words(diff(a, b))).contains("1 decision", "--method 'B.add()'");
        assertThat(words(Samples.gated(a, b, Gate.noFlips()))).contains("--method 'B.total()'");
    }

    private static MethodProfile method(String name, long first, long second) {
        return Samples.method("a.B." + name + "()V", 1, first, second, "a.C", SiteKind.FREED);
    }

    @Test
    void theHeadlinesShareIsTheFirstRowOverTheChange() {
        // +10,000 +8,000 -2,000: busy has 10,000 of 16,000, though only 56% of all that grew.
        assertThat(words(diff(three(100, 1_000, 5_000), three(200, 9_000, 3_000))))
                .contains("63% of the growth is in B.busy()", "a change of +16,000", "+10,000 a.B.busy()");
        assertThat(words(diff(three(100, 1_000, 5_000), three(200, 1_000, 1_000))))
                .contains("the largest growth is in B.busy()");
    }

    @Test
    void samplesAreHeldAgainstChance() {
        // Each method has 200 samples, and all fall on one side.
        assertThat(words(diff(
                        Samples.counters("a", Toolchain.PPROF, new long[] {200}, new long[] {0}),
                        Samples.counters("b", Toolchain.PPROF, new long[] {0}, new long[] {200}))))
                .contains("100.0% is beyond chance", "2 methods became hot or ceased to be");
    }

    @Test
    void whatTheProfilesCannotTellIsNotClaimed() {
        assertThat(words(diff(
                        Samples.counters("a", Toolchain.PPROF, new long[] {2}, new long[] {0}),
                        Samples.counters("b", Toolchain.PPROF, new long[] {0}, new long[] {2}))))
                .contains("a has only 2 samples")
                .doesNotContain("within chance", "No method");
        assertThat(words(diff(
                        with(tool(110), header -> header.jdk(false)), with(tool(10), header -> header.jdk(false)))))
                .startsWith("Whether B does more work is unknown");
        Facts crashed = Conditions.withEnding(Facts.NONE, new Conditions.Ending(Conditions.Ending.Kind.EXITED, 3));
        ProfileSource crash = with(tool(0), header -> header.facts(crashed));
        assertThat(words(diff(tool(110), crash)))
                .contains("tool0 exited with 3")
                .doesNotContain("less work");
        assertThat(words(Samples.show(crash))).contains("The run exited with 3.");
    }

    private static ProfileSource with(ProfileSource run, UnaryOperator<Header.Builder> change) {
        Profile profile = run.read();
        return ProfileSource.of(
                run.name(),
                Profile.of(change.apply(profile.header().toBuilder()).build(), profile.methods(), List.of()));
    }

    @Test
    void sampledCallsAreRankedByTheirChange() throws IOException {
        assertThat(JsonReportsTest.valid("diff", diff(Samples.go("a", 900, 100), Samples.go("b", 0, 1_000)))
                        .get("calls")
                        .findValuesAsText("shareB"))
                .containsExactlyInAnyOrder("0", "1");
        assertThat(diff(Samples.go("a", 900, 100), Samples.go("b", 0, 1_000))
                        .in(TEXT.all())
                        .replaceAll("\\s+", " "))
                .contains(
                        "90.00% 0.00% main.serve acme.com/shop.(*Cart).Total",
                        "10.00% 100.00% main.serve acme.com/shop.(*Cart).Add")
                .doesNotContain("ran only");
    }

    @Test
    void callsAreRankedByTheWorkOfTheirCalleeItself() {
        // By all the work beneath it, main's call of parse would lead with 700.
        assertThat(Samples.show(tool(10)).in(TEXT.all()).replaceAll("\\s+", " "))
                .contains("Callee ~600 60.0% app.Tool.parse() Tool.java:4 app.Text.next()");
    }
}
