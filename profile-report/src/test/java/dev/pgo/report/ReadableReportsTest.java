package dev.pgo.report;

import static dev.pgo.report.Samples.after;
import static dev.pgo.report.Samples.before;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures of the text reports, worked out by hand. {@link GoldenReportsTest} has their wording. */
class ReadableReportsTest {
    private static final Reports TEXT = Reports.as(Format.TEXT);
    private static final Report DIFF = Samples.diff(List.of(before()), List.of(after()));

    /** Leaves the words and figures, without their alignment or line breaks. */
    private static String words(Report report) {
        return report.in(TEXT.all().terminal(200, false)).replaceAll("\\s+", " ");
    }

    @Test
    void aDiffGivesItsOverlaps() {
        // Shares of the three blocks: 50, 45 and 5% against 50, 10 and 40%. The branch and the receiver flip.
        assertThat(words(DIFF))
                .contains(
                        "overlap 65.0%",
                        "2 decisions",
                        "1 new native leak",
                        "35.0% 100.0% 100.0% com.acme.Cart.total(List)",
                        "receiver overlap 0.0%")
                .doesNotContain("Ljava");
    }

    @Test
    void aDiffGivesWhatGrewAndWhatLeaks() {
        // 10,000 more objects of 24 bytes; 20,000 blocks of 80 bytes.
        assertThat(words(DIFF))
                .contains("+234.4 KiB 234.4 KiB 468.8 KiB 10,000 20,000 com.acme.Line")
                .contains("+1.5 MiB 0 B 1.5 MiB sun.misc.Unsafe.allocateMemory(long)", "Cart.java:4 new leak");
    }

    @Test
    void anEditedMethodSaysHowItChangedAndWhatIsLeftOnceAligned() {
        ProfileSource edited = Samples.run(
                "edited.prof", 1, Samples.method(Samples.TOTAL, 2, 9_000, 1_000, "com.acme.Plain", SiteKind.FREED));

        assertThat(words(Samples.diff(List.of(before()), List.of(edited))))
                .containsSubsequence(
                        "overlap 100.0%", "aligned, and 0.0%", "0.0% 100.0% 100.0% 100.0% com.acme.Cart.total(List)");
    }

    @Test
    void anEmptyProfileIsCalledEmpty() {
        ProfileSource empty = Samples.empty();

        assertThat(words(Samples.diff(List.of(before()), List.of(empty))))
                .startsWith("B is empty: empty.prof has no counts");
        assertThat(words(Samples.diff(List.of(empty), List.of(empty))))
                .startsWith("A is empty")
                .doesNotContain("100", "NaN", "same shape");
        assertThat(words(Samples.show(empty))).startsWith("empty.prof is empty");
    }

    @Test
    void setsOfRunsAreJudgedAgainstNoiseIfThereAreEnough() {
        assertThat(words(Samples.diff(Samples.days("a", 6, 9_000), Samples.days("b", 6, 8_000))))
                .contains("is significant");
        assertThat(words(Samples.diff(Samples.days("a", 6, 9_000), Samples.days("b", 6, 9_000))))
                .contains("not significant");
        assertThat(words(Samples.diff(Samples.days("a", 2, 9_000), Samples.days("b", 2, 8_000))))
                .contains("too few runs")
                .doesNotContain("p =");
    }

    @Test
    void showGivesFiguresPerOperation() {
        ProfileSummary summary = new Summarizer().per("Cart.total").summarize(List.of(after()));

        assertThat(words((as, out) -> as.show(summary, out)))
                .startsWith("after.prof has 40,000 counts in 1 of its 2 methods.")
                .contains("100.0% 100.0% 40,000 20,000 1 com.acme.Cart.total(List) Cart.java:3")
                .contains("in 20,000 objects, 24 B per operation", "before escape analysis")
                .contains("Leaked: 1.5 MiB never freed in 20,000 blocks, 80 B per operation");
    }

    @Test
    void aMethodShowsItsOddsAndReceivers() {
        ProfileSummary summary = new Summarizer().selecting("Cart.total").summarize(List.of(before()));

        assertThat(words((as, out) -> as.showMethods(summary, out)))
                .contains("12 4 90.0% 9,000 block 15, line 5 10.0% 1,000 block 17, line 6")
                .contains("receiver com.acme.Pricing.price() 100.0% 10,000 com.acme.Plain");
    }

    @Test
    void showGivesAPhaseThatNeverBegan() {
        Header header = Header.builder(Toolchain.JVM)
                .phases(List.of(new Header.Phase("steady", false)))
                .build();

        assertThat(words(Samples.show(ProfileSource.of("p", Profile.of(header, List.of(), List.of())))))
                .contains("steady never began");
    }

    @Test
    void stabilityNamesAnOddFirstRunAndAWindow() {
        List<ProfileSource> runs = Samples.days("day", 8, 9_000);
        runs.set(0, Samples.days("cold", 1, 2_000).get(0));

        assertThat(words(Samples.stability(runs))).contains("outlier (cold0)", "--blend-days");
        assertThat(words(Samples.stability(List.of(before(), before())))).startsWith("The 2 runs are identical");
    }

    @Test
    void sourceLinesAreQuoted(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("Cart.java"), "package com.acme;\n\n\n\tif (isBulk()) {\n");

        assertThat(DIFF.in(TEXT.sources(List.of(folder)))).contains("| if (isBulk()) {");
        assertThat(DIFF.in(Reports.as(Format.MARKDOWN).sources(List.of(folder))))
                .contains("`if (isBulk()) {`");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 100})
    void everyLineFitsAndNoTextActsOnTheTerminal(int width) {
        String text = "\033[2J\r\n\u202e" + "long".repeat(40);
        for (Report report : Samples.everyReport(Samples.saying(text, 9_000), Samples.saying(text, 1_000))
                .keySet()) {
            assertThat(report.in(TEXT.all().terminal(width, false)).split("\n"))
                    .allMatch(line -> line.matches("[ -~]*"))
                    .as("only a command, which must stay whole to be copied, may be wider")
                    .allMatch(line -> line.length() <= width || line.startsWith("  pgo "));
        }
    }

    @Test
    void colourChangesNothingElse() {
        String coloured = DIFF.in(TEXT.terminal(100, true));

        assertThat(coloured).contains("\033[");
        assertThat(coloured.replaceAll("\033\\[\\d+m", "")).isEqualTo(DIFF.in(TEXT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "ar-EG", "tr-TR"})
    void reportsAreTheSameInEveryLocaleAndZone(String tag) {
        String expected = everything();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag(tag));
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
            assertThat(everything()).isEqualTo(expected);
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    private static String everything() {
        StringBuilder all = new StringBuilder();
        for (Report report : Samples.everyReport(before(), after()).keySet()) {
            for (Format format : List.of(Format.TEXT, Format.MARKDOWN, Format.JSON)) {
                all.append(report.in(Reports.as(format)));
            }
        }
        return all.toString();
    }
}
