package dev.pgo.merge;

import dev.pgo.merge.BlendForecast.Window;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Chooses a window: the shortest that is about as steady as any, among those that do not lag. */
final class Advice {
    // A window lags when it misses this much more of the next day than the best predictor does.
    private static final double LAG_RATIO = 1.25;
    private static final double LAG_MARGIN = 0.005;
    // A longer window must save this part of the unblended flips to be worth its days.
    private static final double WORTHWHILE = 0.15;

    private Advice() {}

    /** The windows are shortest first, and the first is one day long. */
    static BlendForecast of(int updates, List<Window> windows) {
        Window unblended = windows.get(0);
        List<Window> filled = windows.stream().filter(Window::filled).toList();
        double leastMiss = filled.stream().mapToDouble(Advice::miss).min().orElseThrow();
        List<Window> timely = filled.stream()
                .filter(window -> miss(window) <= LAG_RATIO * leastMiss + LAG_MARGIN)
                .toList();
        Window steadiest =
                timely.stream().min(Comparator.comparingDouble(Window::flips)).orElseThrow();
        Window chosen = timely.stream()
                .filter(window -> window.flips() <= steadiest.flips() + WORTHWHILE * unblended.flips())
                .findFirst()
                .orElseThrow();
        return new BlendForecast(
                updates, windows, chosen.days(), reason(chosen, unblended, timely.size() < filled.size()));
    }

    private static double miss(Window window) {
        return 1 - window.prediction();
    }

    private static String reason(Window chosen, Window unblended, boolean someLag) {
        if (chosen.days() == 1) {
            if (unblended.flips() == 0) {
                return "No decision flips from one day to the next, so a blend has nothing to steady.";
            }
            return someLag
                    ? "The workload keeps shifting, and the windows that would steady it lag behind."
                    : "No longer window saves many flips.";
        }
        return String.format(
                Locale.ROOT,
                "It has %.1f flips per update against %.1f unblended, and predicts the next day %.1f%% against %.1f%%.",
                chosen.flips(),
                unblended.flips(),
                100 * chosen.prediction(),
                100 * unblended.prediction());
    }
}
