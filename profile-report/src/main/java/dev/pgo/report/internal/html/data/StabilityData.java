package dev.pgo.report.internal.html.data;

import static java.util.stream.Collectors.toSet;

import dev.pgo.diff.runs.Stability;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.words.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The run-by-run overlaps and the blend windows. */
public final class StabilityData {
    private StabilityData() {}

    /** Returns the data of the heat map and, where there is a forecast, of the blend charts. */
    public static PageData of(Stability stability, @Nullable BlendForecast forecast) {
        Set<Integer> outliers =
                stability.outliers().stream().map(Stability.Outlier::run).collect(toSet());
        List<Integer> drawn = stability.matrix().runs();
        List<Object> runs = drawn.stream()
                .<Object>map(run -> Map.of(
                        "number", run + 1, "name", stability.runs().get(run).name(), "outlier", outliers.contains(run)))
                .toList();
        Map<String, Object> json = new HashMap<>();
        json.put("runs", runs);
        json.put("overlaps", stability.matrix().overlaps());
        if (forecast != null) {
            json.put(
                    "windows",
                    forecast.windows().stream().map(StabilityData::window).toList());
            json.put("days", forecast.days().stream().map(StabilityData::day).toList());
            json.put("recommended", forecast.recommendedDays());
        }
        int total = stability.runs().size();
        List<String> leftOut = drawn.size() == total
                ? List.of()
                : List.of("The heat map shows " + drawn.size() + " of " + Numbers.plural(total, "run")
                        + ": an even sample and the farthest ones. The rest are left out of the picture only.");
        return new PageData(ScriptJson.of(json), Map.of(), leftOut, false);
    }

    /** Has each figure for the daily, the blended and the held profile. */
    private static Map<String, Object> day(BlendForecast.Day day) {
        List<BlendForecast.Churn> ways = List.of(day.daily(), day.blended(), day.held());
        return Map.of(
                "date", day.date().toString(),
                "records", ways.stream().map(BlendForecast.Churn::records).toList(),
                "flips", ways.stream().map(BlendForecast.Churn::flips).toList());
    }

    private static Map<String, Object> window(BlendForecast.Window window) {
        return Map.of(
                "days", window.days(),
                "overlap", window.overlap(),
                "flips", window.flips(),
                "prediction", window.prediction(),
                "filled", window.filled());
    }
}
