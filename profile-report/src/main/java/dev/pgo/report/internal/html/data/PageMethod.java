package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.json.Json;
import java.util.List;
import java.util.function.Function;

/**
 * A method that a page may list.
 *
 * @param name as the profile has it
 * @param shares its share of each side; NaN where it was not measured
 * @param figures the other numbers of its row
 * @param details makes what its dialog shows, which few of a large profile's methods have room for
 */
record PageMethod(String name, List<Double> shares, Json.Row figures, Function<Links, ScriptJson> details) {
    /** Returns its mean share of the sides. */
    double heat() {
        double sum = 0;
        for (double share : shares) {
            sum += Double.isNaN(share) ? 0 : share;
        }
        return sum / shares.size();
    }
}
