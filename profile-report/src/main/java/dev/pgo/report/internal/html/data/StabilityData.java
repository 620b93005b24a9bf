package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.json.ForecastJson;
import dev.pgo.report.internal.json.StabilityJson;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Optional;

/** The parts of the JSON of {@code pgo stability} that its page draws. */
public record StabilityData(List<StabilityJson.MatrixRow> matrix, Optional<ForecastJson> forecast) {
    /** Returns the data of the heat map and, where there is a forecast, of the blend charts. */
    public static PageData of(StabilityJson view) {
        int drawn = view.matrix().size();
        List<String> leftOut = drawn == view.runs()
                ? List.of()
                : List.of("The heat map shows " + drawn + " of " + Numbers.plural(view.runs(), "run")
                        + ": an even sample and the farthest ones. The rest are left out of the picture only.");
        return PageData.withoutMethods(new StabilityData(view.matrix(), view.forecast()), leftOut);
    }
}
