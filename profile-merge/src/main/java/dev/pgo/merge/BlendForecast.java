package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import java.util.List;
import java.util.Optional;

/**
 * What a daily blend would have given on past runs, for windows of 1, 2, 3, 5 and 7 days. Every window is replayed
 * over the same updates, from the first day on, so their figures can be compared.
 *
 * @param updates how many times the blend was renewed: one less than the days replayed
 * @param windows shortest first
 * @param recommendedDays the window to use
 * @param reason why, as a sentence
 */
public record BlendForecast(int updates, List<Window> windows, int recommendedDays, String reason) {
    /** Copies the list. */
    public BlendForecast {
        windows = List.copyOf(windows);
    }

    /**
     * The means of one window over all updates. Overlaps count aligned code, so that an edit is not taken for noise.
     *
     * @param overlap of one day's blend with the next day's blend: how steady it is
     * @param flips per update, without the thin and the cold ones
     * @param prediction overlap of one day's blend with the next day's runs; it falls where the window lags
     * @param filled false if the runs span fewer days than the window, which is then never recommended
     */
    public record Window(int days, double overlap, double flips, double prediction, boolean filled) {}

    /**
     * Replays the newest 30 days that have counts. Runs with no stored time take no part.
     *
     * @return empty unless at least two days have counts
     * @throws dev.pgo.format.support.ProfileException if a run cannot be read, or toolchains are mixed
     */
    public static Optional<BlendForecast> of(List<ProfileSource> runs) {
        return Replay.of(runs);
    }
}
