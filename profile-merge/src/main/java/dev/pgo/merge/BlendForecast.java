package dev.pgo.merge;

import dev.pgo.diff.runs.Stability;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Toolchain;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What updating a profile each day would have given on past runs: with blends of 1, 2, 3, 5 and 7 days, and with the
 * recommended one held. All are replayed over the same updates, from the first day on, so their figures can be compared.
 *
 * @param updates how many times the blend was renewed: one less than the days replayed
 * @param windows shortest first
 * @param recommendedDays the window to use
 * @param days each update in turn
 * @param narrowed null unless so many methods ran that only the hottest were replayed
 * @param toolchain of the runs
 * @param excluded the outliers that the recommended window would take in
 * @param arguments what names the runs to {@code pgo merge}; empty for its default
 */
public record BlendForecast(
        int updates,
        List<Window> windows,
        int recommendedDays,
        List<Day> days,
        @Nullable Narrowed narrowed,
        Toolchain toolchain,
        List<String> excluded,
        List<String> arguments) {
    /** Copies the lists. */
    public BlendForecast {
        windows = List.copyOf(windows);
        days = List.copyOf(days);
        excluded = List.copyOf(excluded);
        arguments = List.copyOf(arguments);
    }

    /**
     * The means of one window over all updates. Overlaps count aligned code, so that an edit is not taken for noise.
     *
     * @param overlap of one day's blend with the next day's blend: how steady it is
     * @param flips per update, without the thin and the cold ones
     * @param prediction overlap of one day's blend with the next day's runs; it falls where the window lags
     * @param filled false if the runs span fewer days than the window, which is then never recommended
     * @param records how many methods get another record per update
     */
    public record Window(int days, double overlap, double flips, double prediction, boolean filled, double records) {}

    /** How many methods a replay followed, and their share of all counts. */
    public record Narrowed(int methods, double share) {}

    /** Why a window is recommended or not. */
    public enum Standing {
        RECOMMENDED,
        /** The runs span fewer days than the window. */
        UNFILLED,
        /** It predicts the next day clearly worse than another window does. */
        LAGS,
        /** A longer window has clearly fewer flips. */
        UNSTEADY,
        /** It saves too few flips over the recommended one to be worth following a real shift later. */
        NEEDLESS
    }

    /**
     * One update, made in three ways.
     *
     * @param daily with that day's runs alone
     * @param blended with the recommended window
     * @param held with that window, holding the result of the day before
     */
    public record Day(LocalDate date, Churn daily, Churn blended, Churn held) {}

    /**
     * What one update changed.
     *
     * @param records how many methods got another record. A compiler may give each of them other code
     * @param flips without the thin and the cold ones
     * @param overlap of the profile before it with the profile after it
     * @param prediction overlap of the profile before it with that day's runs
     */
    public record Churn(int records, int flips, double overlap, double prediction) {}

    /**
     * Replays the newest 30 days that have counts. Runs with no stored time take no part.
     *
     * @return empty unless at least two days have counts
     * @throws dev.pgo.format.support.ProfileException if a run cannot be read, or toolchains are mixed
     */
    public static Optional<BlendForecast> of(List<ProfileSource> runs) {
        return Replay.of(runs, List.of());
    }

    /** Replays the runs that an analysis of them did not name as outliers. */
    public static Optional<BlendForecast> of(List<ProfileSource> runs, Stability stability) {
        List<ProfileSource> outliers = stability.outliers().stream()
                .map(outlier -> runs.get(outlier.run()))
                .toList();
        return Replay.of(runs.stream().filter(run -> !outliers.contains(run)).toList(), outliers);
    }

    /** Returns this forecast with the arguments that a recommended command should start with. */
    public BlendForecast withArguments(List<String> words) {
        return new BlendForecast(updates, windows, recommendedDays, days, narrowed, toolchain, excluded, words);
    }

    /** Returns why one of the windows is recommended or not. */
    public Standing standing(Window window) {
        return Advice.standing(window, windows, recommendedDays);
    }

    /** Returns the means of the recommended window when it is held, if the days are known. */
    public Optional<Window> held() {
        return days.isEmpty()
                ? Optional.empty()
                : Optional.of(Replay.means(
                        recommendedDays, days.stream().map(Day::held).toList(), true));
    }
}
