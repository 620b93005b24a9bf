package dev.pgo.merge;

import static dev.pgo.merge.Profiles.header;
import static dev.pgo.merge.Profiles.method;
import static dev.pgo.merge.Profiles.run;
import static dev.pgo.merge.Profiles.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class BlendForecastTest {
    private static List<ProfileSource> days(int count, IntFunction<Integer> percentLeft) {
        List<ProfileSource> runs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long left = 10_000L * percentLeft.apply(i);
            Code code = new Code("a.B.run()V", 1_000_000, "test left right")
                    .edge("test", "left", left)
                    .edge("test", "right", 1_000_000 - left);
            String day = LocalDate.of(2026, 3, 1).plusDays(i).toString();
            runs.add(source(day, header(day), code.record()));
        }
        return runs;
    }

    @Test
    void aBranchThatFlapsIsSteadiedByTwoDays() {
        BlendForecast forecast =
                BlendForecast.of(days(11, day -> day % 2 == 0 ? 80 : 40)).orElseThrow();

        assertThat(forecast.updates()).isEqualTo(10);
        assertThat(forecast.windows()).extracting(BlendForecast.Window::days).containsExactly(1, 2, 3, 5, 7);
        // Half of the counts are in the two sides, and 40% of those move each day.
        BlendForecast.Window one = forecast.windows().get(0);
        assertThat(one.flips()).isEqualTo(1);
        assertThat(one.overlap()).isCloseTo(0.8, within(1e-9));
        assertThat(one.prediction()).isCloseTo(0.8, within(1e-9));
        // Two days move from 80% to 60% once, and stay there.
        BlendForecast.Window two = forecast.windows().get(1);
        assertThat(two.flips()).isZero();
        assertThat(two.overlap()).isCloseTo((0.9 + 9) / 10, within(1e-9));
        assertThat(two.prediction()).isCloseTo((0.8 + 9 * 0.9) / 10, within(1e-9));
        assertThat(forecast.recommendedDays()).isEqualTo(2);
        assertThat(forecast.windows().subList(0, 3))
                .extracting(forecast::standing)
                .startsWith(BlendForecast.Standing.LAGS, BlendForecast.Standing.RECOMMENDED);
        // Each day has another record, the blend has one after its first update, and the hold takes 60% for noise.
        assertThat(forecast.days()).extracting(day -> day.daily().records()).containsOnly(1);
        assertThat(two.records()).isEqualTo(0.1);
        assertThat(forecast.days()).extracting(day -> day.held().records()).containsOnly(0);
    }

    @Test
    void longWindowsLagBehindADrift() {
        BlendForecast forecast = BlendForecast.of(days(9, day -> 15 + 10 * day)).orElseThrow();

        assertThat(forecast.windows())
                .extracting(BlendForecast.Window::prediction)
                .isSortedAccordingTo(Collections.reverseOrder());
        assertThat(forecast.recommendedDays()).isEqualTo(1);
        assertThat(forecast.standing(forecast.windows().get(4))).isEqualTo(BlendForecast.Standing.LAGS);
    }

    @Test
    void identicalDaysNeedNoBlendAndWindowsLongerThanTheDataAreMarked() {
        BlendForecast forecast = BlendForecast.of(days(3, day -> 70)).orElseThrow();

        assertThat(forecast.recommendedDays()).isEqualTo(1);
        assertThat(forecast.windows())
                .extracting(BlendForecast.Window::filled)
                .containsExactly(true, true, true, false, false);
    }

    @Test
    void replaysTheNewestThirtyDays() {
        assertThat(BlendForecast.of(days(40, day -> 70)).orElseThrow().updates())
                .isEqualTo(29);
    }

    @Test
    void needsTwoDaysWithCounts() {
        ProfileSource undated = source("undated", header(), method("f", 1));
        assertThat(BlendForecast.of(List.of(run("2026-03-01", 1), run("2026-03-01T12:00", 2), undated)))
                .isEmpty();
        assertThat(BlendForecast.of(List.of(run("2026-03-01", 1), run("2026-03-02", 0))))
                .isEmpty();
    }

    @Test
    void aLargeProgramIsReplayedOnItsHottestMethods() {
        List<ProfileSource> runs = new ArrayList<>();
        for (int day = 1; day <= 3; day++) {
            MethodProfile[] methods = new MethodProfile[12_000];
            for (int i = 0; i < methods.length; i++) {
                // Only the first method changes from day to day.
                methods[i] = Profiles.method("m" + i, i == 0 ? 10L * day : i < 10_000 ? 20 : 1);
            }
            runs.add(source("day " + day, header("2026-03-0" + day), methods));
        }

        BlendForecast forecast = BlendForecast.of(runs).orElseThrow();

        assertThat(forecast.narrowed().methods()).isEqualTo(10_000);
        assertThat(forecast.narrowed().share()).isCloseTo(200_000 / 202_000.0, within(1e-9));
        assertThat(forecast.windows().get(0).records()).isEqualTo(1);
        assertThat(BlendForecast.of(days(3, day -> 70)).orElseThrow().narrowed())
                .isNull();
    }
}
