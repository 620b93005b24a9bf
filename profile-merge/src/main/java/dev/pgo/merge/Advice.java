package dev.pgo.merge;

import dev.pgo.merge.BlendForecast.Standing;
import dev.pgo.merge.BlendForecast.Window;
import java.util.List;

/**
 * Chooses a window: the shortest that is about as steady as any, among those that do not lag. Windows come shortest
 * first, and the first is one day long.
 */
final class Advice {
    // A window lags when it misses this much more of the next day than the best predictor does.
    private static final double LAG_RATIO = 1.25;
    private static final double LAG_MARGIN = 0.005;
    // A longer window must save this part of the unblended flips to be worth its days.
    private static final double WORTHWHILE = 0.15;

    private Advice() {}

    static Window choose(List<Window> windows) {
        List<Window> timely = windows.stream()
                .filter(window -> window.filled() && !lags(window, windows))
                .toList();
        double enough = timely.stream().mapToDouble(Window::flips).min().orElseThrow()
                + WORTHWHILE * windows.get(0).flips();
        return timely.stream()
                .filter(window -> window.flips() <= enough)
                .findFirst()
                .orElseThrow();
    }

    static Standing standing(Window window, List<Window> windows, int chosen) {
        if (window.days() == chosen) {
            return Standing.RECOMMENDED;
        }
        if (!window.filled()) {
            return Standing.UNFILLED;
        }
        if (lags(window, windows)) {
            return Standing.LAGS;
        }
        return window.days() < chosen ? Standing.UNSTEADY : Standing.NEEDLESS;
    }

    private static boolean lags(Window window, List<Window> windows) {
        double best = windows.stream()
                .filter(Window::filled)
                .mapToDouble(Window::prediction)
                .max()
                .orElse(0);
        return 1 - window.prediction() > LAG_RATIO * (1 - best) + LAG_MARGIN;
    }
}
