package dev.pgo.report.internal.words;

import dev.pgo.diff.score.Side;
import java.util.Optional;

/** One side of a diff in words. */
public final class SideWords {
    private SideWords() {}

    /** Returns why a profile has no counts, as a clause, if it has none. */
    public static Optional<String> whyEmpty(Side side) {
        String lists = "it lists " + Numbers.plural(side.methods(), "method");
        return side.emptiness().map(emptiness -> switch (emptiness) {
            case PHASE_NEVER_BEGAN ->
                "its phase " + side.header().phases().get(0).name() + " never began";
            case NO_METHODS -> "it lists no methods";
            case ALL_SKIPPED -> "all of its code was skipped";
            case NO_COUNTERS -> lists + " but no counters";
            case ALL_ZERO -> lists + ", and every counter is zero";
        });
    }
}
