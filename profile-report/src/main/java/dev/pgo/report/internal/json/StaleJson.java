package dev.pgo.report.internal.json;

import dev.pgo.diff.stale.Staleness;
import dev.pgo.report.internal.section.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code stale} object of {@code pgo diff --onto} and {@code pgo merge --onto}. */
public record StaleJson(
        double share,
        double carried,
        double guessed,
        double lost,
        Staleness.@Nullable Mismatch mismatch,
        List<Staleness.Method> methods,
        List<Staleness.Extracted> extracted,
        int unknownMethods) {
    /** The whole JSON of {@code pgo diff --onto}. */
    public record Report(String profile, String build, StaleJson stale) {}

    /** Returns the view of a profile held against a build. */
    public static StaleJson of(Staleness stale, View view) {
        return new StaleJson(
                stale.share(),
                stale.carriedShare(),
                stale.guessedShare(),
                stale.lostShare(),
                stale.mismatch(),
                view.ranked(stale.methods()),
                view.ranked(stale.extracted()),
                stale.unknownMethods());
    }
}
