package dev.pgo.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.diff.runs.Stability;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.merge.BlendForecast;
import dev.pgo.merge.BlendForecast.Window;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StabilityWordsTest {
    /** Returns seven runs in which {@code audit} has the counts 90 and 10, but for the fourth. */
    private static List<ProfileSource> runs(long... odd) {
        List<ProfileSource> runs = new ArrayList<>();
        for (int run = 0; run < 7; run++) {
            List<MethodProfile> methods = List.of(
                    method("audit", run == 3 ? odd : new long[] {90, 10}),
                    method("f", 300),
                    method("g", 300),
                    method("h", 300));
            runs.add(ProfileSource.of(
                    "run" + run, Profile.of(Header.builder(Toolchain.LLVM).build(), methods, List.of())));
        }
        return runs;
    }

    private static MethodProfile method(String name, long... counts) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, 1, counts.length, List.of()), counts, List.of()));
    }

    private static String text(List<ProfileSource> runs, @Nullable BlendForecast forecast) throws IOException {
        StringWriter out = new StringWriter();
        Reports.as(Format.TEXT).terminal(60, false).stability(Stability.of(runs), forecast, out);
        return out.toString();
    }

    @Test
    void theVerdictNamesAnOutlierWhoseRowAgreesWithItsShares() throws IOException {
        // 900 of 1,800 counts against 100 of 1,000.
        assertThat(text(runs(810, 90), null).replaceAll("\\s+", " "))
                .contains(
                        "1 run is an outlier (run3)",
                        "run3 overlaps the typical run 60.0%",
                        "50.0% 10.0% 5× the share");
        assertThat(text(runs(10, 90), null).replaceAll("\\s+", " ")).contains("10.0% 10.0% took other paths");
    }

    @Test
    void saysWhyTheWindowIsNoLongerAndKeepsTheCommandOnOneLine() throws IOException {
        List<Window> windows = List.of(
                new Window(1, 0.9, 10, 0.9, true, 0),
                new Window(5, 0.98, 1.2, 0.93, true, 0),
                new Window(7, 0.99, 0.7, 0.93, true, 0));
        BlendForecast forecast =
                new BlendForecast(9, windows, 5, List.of(), null, Toolchain.GO, List.of(), List.of("it's here"));

        String text = text(runs(90, 10), forecast);

        assertThat(text.replaceAll("\\s+", " ")).contains("7 days would change 0.7", "2 days later");
        assertThat(text).contains("pgo merge 'it'\\''s here' --blend-days 5 --hold default.pgo -o default.pgo\n");
    }

    @Test
    void identicalDaysGetNoTableOfZeros() throws IOException {
        Profile profile = runs(90, 10).get(0).read();
        List<ProfileSource> days = new ArrayList<>();
        for (int day = 1; day <= 4; day++) {
            Instant time = Instant.parse("2026-03-0" + day + "T10:00:00Z");
            days.add(ProfileSource.of(
                    "day" + day,
                    profile.withHeader(
                            profile.header().toBuilder().time(time, time).build())));
        }

        assertThat(text(days, BlendForecast.of(days).orElseThrow()).replaceAll("\\s+", " "))
                .contains("are identical", "nothing to average out", "--blend-days 1")
                .doesNotContain("0.0");
    }

    @Test
    void daysThatChangeNoDecisionSaySoInWords() throws IOException {
        List<Window> windows = List.of(new Window(1, 0.99, 0, 0.99, true, 4), new Window(2, 0.99, 0, 0.99, true, 4));
        BlendForecast forecast = new BlendForecast(9, windows, 1, List.of(), null, Toolchain.GO, List.of(), List.of());

        assertThat(text(runs(90, 10), forecast).replaceAll("\\s+", " "))
                .contains("no compiler decision changes from day to day", "2 days would change no fewer");
    }
}
