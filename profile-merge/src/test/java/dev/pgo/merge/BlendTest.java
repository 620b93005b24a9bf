package dev.pgo.merge;

import static dev.pgo.merge.Profiles.blend;
import static dev.pgo.merge.Profiles.cut;
import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.merge;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.source;
import static dev.pgo.merge.Profiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlendTest {
    @Test
    void daysHaveEqualSharesOfTheMeanTotal() {
        MergeResult result = blend(
                3,
                run("2026-03-01", 300, 0, 0),
                run("2026-03-02T01:00", 0, 1000, 0),
                run("2026-03-02T23:59:59", 0, 500, 500),
                run("2026-03-03", 0, 0, 1300));

        // The totals are 300, 2,000 and 1,300, so each day gets a third of 1,200.
        assertThat(values(result)).containsExactly(400, 300, 100 + 400);
        assertThat(result.blend().days())
                .hasSize(3)
                .allSatisfy(day -> assertThat(day.share()).isCloseTo(1 / 3.0, within(1e-12)));
        assertThat(result.profile().header().recipe()).isEqualTo("blend of 3 days to 2026-03-03");
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void halfLifeCountsCalendarDaysAcrossAGap() {
        MergeOptions options = new MergeOptions().blendDays(5).halfLife(1).asOf(LocalDate.of(2026, 3, 4));
        assertThat(values(merge(options, run("2026-03-01", 1000, 0), run("2026-03-03", 0, 1000))))
                .containsExactly(200, 800);
    }

    @Test
    void aDayWhoseShareUnderflowsStaysAboveZero() {
        MergeOptions options = new MergeOptions().blendDays(2).halfLife(1e-9);
        assertThat(values(merge(options, run("2026-03-01", 1000, 0), run("2026-03-02", 0, 1000))))
                .containsExactly(1, 1000);
    }

    @Test
    void weightsAndNormalizingActWithinADay() {
        List<MergeInput> inputs = List.of(
                new MergeInput(run("2026-03-01T01:00", 100, 0, 0), 3),
                new MergeInput(run("2026-03-01T02:00", 0, 900, 0)),
                new MergeInput(run("2026-03-02", 0, 0, 200)));

        // Weighted, the days total 1,200 and 200. Normalized to 400 each first, they total 1,600 and 400.
        assertThat(values(Merge.run(inputs, new MergeOptions().blendDays(2)))).containsExactly(88, 263, 350);
        assertThat(values(Merge.run(inputs, new MergeOptions().blendDays(2).normalize(true))))
                .containsExactly(375, 125, 500);
    }

    @Test
    void readsOnlyTheHeadersOfInputsOutsideTheWindow() {
        MergeResult result = merge(
                new MergeOptions().blendDays(2).asOf(LocalDate.of(2026, 3, 3)),
                cut("early", header("2026-03-01T23:59:59Z")),
                run("2026-03-02", 7),
                cut("late", header("2026-03-03T23:00:00-01:00")));

        assertThat(values(result)).containsExactly(7);
        assertThat(result.leftOut())
                .containsExactly(
                        new LeftOut("early", Reason.BEFORE_WINDOW, "2026-03-01"),
                        new LeftOut("late", Reason.AFTER_WINDOW, "2026-03-04"));
    }

    @Test
    void aDayWithoutCountsTakesNoShare() {
        MergeResult result = blend(3, run("2026-03-03", 60), run("2026-03-02", 0));
        assertThat(values(result)).containsExactly(60);
        assertThat(result.leftOut()).containsExactly(new LeftOut("2026-03-02", Reason.BROKEN, "2026-03-02"));
    }

    @Test
    void aSkippedInputDoesNotSetTheWindow() {
        MergeResult result = merge(
                new MergeOptions().blendDays(2).skipBad(true),
                run("2026-03-01", 10),
                run("2026-03-02", 30),
                cut("newest", header("2026-03-09")),
                source("undated", header(), method("f", 1)));

        assertThat(values(result)).containsExactly(20);
        assertThat(result.leftOut()).extracting(LeftOut::name).containsExactly("newest", "undated");
    }

    @Test
    void refusesWhatItCannotBlend() {
        assertThatThrownBy(() -> blend(3, source("a.mibc", header(), method("f", 1))))
                .hasMessageContainingAll("a.mibc", "no stored time", "pgo convert --time");
        assertThatThrownBy(() ->
                        merge(new MergeOptions().blendDays(2).asOf(LocalDate.of(2026, 4, 2)), run("2026-03-01", 1)))
                .hasMessageContainingAll("2026-04-01 to 2026-04-02", "dated 2026-03-01", "--as-of");
        assertThatThrownBy(() -> blend(3, run("2026-03-01", 0))).hasMessageContaining("has any counts");
    }

    @Test
    void aRunPastMidnightKeepsItsDayAndSoDoesItsShard() {
        Header.Builder late = header().time(Times.parse("2026-03-01T23:50"), Times.parse("2026-03-02T00:20"));
        ProfileSource night = source("night", late, method("f", 1));
        ProfileSource shard = ProfileSource.of("shard", Profiles.sum(List.of(run("2026-03-01", 1), night)));

        for (ProfileSource input : List.of(night, shard)) {
            MergeResult result = blend(3, input);
            assertThat(result.blend().to()).isEqualTo("2026-03-01");
            assertThat(result.warnings()).isEmpty();
        }
    }

    @Test
    void anInputOfSeveralDaysCountsOnItsLastWithAWarning() {
        ProfileSource sum = ProfileSource.of("sum", Profiles.sum(List.of(run("2026-03-01", 1), run("2026-03-03", 1))));
        Header.Builder week = header().time(Times.parse("2026-02-25T10:00"), Times.parse("2026-03-04T09:00"));

        MergeResult result = blend(2, sum, source("service", week, method("f", 1)));

        assertThat(result.blend().days())
                .extracting(day -> day.date().toString())
                .containsExactly("2026-03-03", "2026-03-04");
        assertThat(Profiles.warnings(result))
                .containsExactly("SPANNING service (2026-02-25/2026-03-04)", "SPANNING sum (2026-03-01/2026-03-03)");
    }

    @Test
    void keepsPhases() {
        List<Header.Phase> phases = List.of(new Header.Phase("startup", true), new Header.Phase("steady", true));
        MethodProfile first = new MethodProfile(
                List.of(method("f", 50).counts(), method("f", 50).counts()));
        MethodProfile second = new MethodProfile(
                List.of(method("f", 30).counts(), method("f", 270).counts()));

        Profile blend = blend(
                        2,
                        source("a", header("2026-03-01").phases(phases), first),
                        source("b", header("2026-03-02").phases(phases), second))
                .profile();

        assertThat(blend.header().phases()).isEqualTo(phases);
        assertThat(blend.methods().get(0).layers())
                .extracting(layer -> layer.counter(0))
                .containsExactly(50L + 10, 50L + 90);
    }

    @Test
    void reportsEachPassToItsEnd() {
        Map<String, String> last = new HashMap<>();
        MergeOptions options =
                new MergeOptions().blendDays(2).progress((pass, done, total) -> last.put(pass, done + "/" + total));

        merge(options, run("2026-03-01", 1), run("2026-03-02", 1), run("2026-03-03", 1));

        assertThat(last)
                .isEqualTo(Map.of("dating", "3/3", "weighing", "2/2", "looking back", "1/1", "blending", "2/2"));
    }
}
