package dev.pgo.report.internal.json;

import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.stats.Interval;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a diff that say whether its runs differ beyond noise. With too few runs the first three are null. */
record NoiseJson(
        @Nullable Boolean significant,
        double pValue,
        double noise,
        Optional<Boolean> small,
        Optional<Interval> size,
        List<Moved> moved)
        implements Json.Inline {

    record Moved(
            String name,
            String source,
            int line,
            double distance,
            double shareA,
            double shareB,
            double pValue,
            Optional<Interval> ratio) {}

    static NoiseJson of(@Nullable Significance found, View view) {
        if (found == null) {
            return new NoiseJson(null, Double.NaN, Double.NaN, Optional.empty(), Optional.empty(), List.of());
        }
        return new NoiseJson(
                found.significant(),
                found.pValue(),
                found.noise(),
                Optional.of(found.small()),
                Optional.ofNullable(found.size()),
                Json.each(
                        view.ranked(found.moved()),
                        method -> new Moved(
                                method.name(),
                                method.source(),
                                method.line(),
                                method.distance(),
                                method.shareA(),
                                method.shareB(),
                                method.pValue(),
                                Optional.ofNullable(method.ratio()))));
    }
}
