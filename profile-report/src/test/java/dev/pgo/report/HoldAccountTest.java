package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Samples.Report;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The account of a hold. The published profile is a fifth as long as a day, so no figure is right without the scale. */
class HoldAccountTest {
    private static final Reports TEXT = Reports.as(Format.TEXT);
    private static final ProfileSource PUBLISHED = day("app.profdata", 0, 1, 0, 1_000, 1);

    /** Ten methods never change. The three in {@code regex.c} run so many times, and {@code parse} has a schema. */
    private static ProfileSource day(String name, int day, int size, long regex, long sort, int schema) {
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            methods.add(method("steady" + i, 1, size * 8_000L));
        }
        for (String function : List.of("compile", "match", "free")) {
            methods.add(method("lib/regex.c;" + function, 1, size * regex * function.length()));
        }
        methods.add(method("sort", 1, size * sort * 10));
        methods.add(method("parse", schema, size * 10_000L));
        Instant time = Instant.parse("2026-03-01T10:00:00Z").plus(Duration.ofDays(day));
        return ProfileSource.of(
                name, Profile.of(Header.builder(Toolchain.LLVM).time(time, time).build(), methods, List.of()));
    }

    private static MethodProfile method(String name, int schema, long count) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, schema, 1, List.of()), new long[] {count}, List.of()));
    }

    /** Holds a blend of the last three of six days, of which those from the given one on are changed. */
    private static Report night(int from, long regex, long sort, int schema) {
        List<MergeInput> days = IntStream.rangeClosed(1, 6)
                .mapToObj(day -> new MergeInput(
                        day < from
                                ? day("day" + day, day, 5, 0, 1_000, 1)
                                : day("day" + day, day, 5, regex, sort, schema)))
                .toList();
        MergeResult result = Merge.run(days, new MergeOptions().blendDays(3).hold(PUBLISHED));
        return (as, out) -> as.hold(result, out);
    }

    private static String words(Report report) {
        return report.in(TEXT.all()).replaceAll("\\s+", " ");
    }

    @Test
    void leadsWithTheNewsAndGivesItOnOneScale() throws IOException {
        // The three names have 16 letters: 40,000 counts join 100,000, and sort falls from 10,000 to 5,000.
        Report shift = night(4, 2_500, 500, 1);

        assertThat(words(shift))
                .startsWith("Update for app.profdata: 3 methods now run, mostly in regex.c.")
                .contains(
                        "0.0% 29.6% 3 now run",
                        "7.4% 3.7% 1 runs less", "7.4% 3.7% sort runs 50.0% less", "on all 3 days");
        Golden.check("hold.txt", shift.in(TEXT));
        Golden.check("hold.md", shift.in(Reports.as(Format.MARKDOWN)));
        assertThat(shift.in(TEXT).lines()).hasSizeLessThanOrEqualTo(40);
    }

    @Test
    void aQuietNightTakesFourLines() throws IOException {
        String quiet = night(9, 0, 0, 0).in(TEXT);

        assertThat(quiet.lines()).hasSizeLessThanOrEqualTo(4);
        Golden.check("hold-quiet.txt", quiet);
    }

    @Test
    void aMoveOfOneDayIsNamedAsWaiting() throws IOException {
        Report late = night(6, 2_500, 1_000, 1);

        assertThat(words(late)).contains("3 methods have moved", "match").doesNotContain("Nothing to update");
        assertThat(JsonReportsTest.valid("hold", late).get("waiting")).hasSize(3);
        Golden.check("hold-waiting.txt", late.in(TEXT));
    }

    @Test
    void aBlendAcrossAnUpgradeIsNotToldToEmptyItsFolder() {
        List<MergeInput> runs = new ArrayList<>();
        // The upgrade came in the middle of the second day.
        for (int run = 0; run < 4; run++) {
            Profile profile = day("", 1 + run / 2, 1, 0, 1_000, run / 3).read();
            Header header = profile.header().toBuilder()
                    .command(List.of("java", "-jar", "app-1." + run / 3 + ".jar"))
                    .build();
            runs.add(new MergeInput(ProfileSource.of("run" + run, profile.withHeader(header))));
        }

        assertThat(Reports.warnings(Merge.run(runs, new MergeOptions().blendDays(3))))
                .noneMatch(warning -> warning.contains("empty the folder"));
    }

    @Test
    void anEditGivesNoReasonToRefuseAndCodeThatStoppedDoes() throws IOException {
        Report edit = night(6, 0, 1_000, 2);

        assertThat(words(edit)).contains("parse was edited", "None was found");
        assertThat(words(night(1, 0, 0, 1))).contains("sort no longer runs", "production still runs sort");
        assertThat(JsonReportsTest.valid("hold", edit).at("/updates/0/reason").asText())
                .isEqualTo("edited");
        JsonReportsTest.valid("hold", night(4, 2_500, 500, 1));
        Golden.check("hold-edit-all.txt", edit.in(TEXT.all()));
    }

    private static Report hold(ProfileSource published, ProfileSource fresh) {
        MergeResult result = Merge.run(List.of(new MergeInput(fresh)), new MergeOptions().hold(published));
        return (as, out) -> as.hold(result, out);
    }

    @Test
    void aPathIsToldByItsShareBeforeAndAfter() {
        long[] steady = {500_000};
        Report turned = hold(
                Samples.counters("app.profdata", Toolchain.LLVM, new long[] {91_000, 9_000}, steady),
                Samples.counters("new", Toolchain.LLVM, new long[] {99_900, 100}, steady));

        assertThat(words(turned)).contains("In f0, one of its paths fell from 9.0% to 0.10% of the method's counts.");
    }

    @Test
    void aNewMarkerIsToldAsOne() {
        Profile plain = PUBLISHED.read();
        Facts marker = Facts.NONE.with(Facts.MARKERS, Map.of("hot 1 sort", ""));
        Profile marked =
                plain.withHeader(plain.header().toBuilder().facts(marker).build());

        assertThat(words(hold(PUBLISHED, ProfileSource.of("new", marked))))
                .contains("sort has another marker for hot or warm code", "meant to change the marker of sort")
                .doesNotContain("agree with");
    }
}
