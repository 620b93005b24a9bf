package dev.pgo.report.internal.json;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.format.model.Place;
import dev.pgo.report.internal.section.FlipWords;
import java.util.Optional;

/** The fields of a flip, in {@code diff}, {@code stability} and {@code bisect}. */
record FlipJson(
        String method,
        int offset,
        String source,
        int line,
        Optional<Place> place,
        Flip.Kind kind,
        Optional<String> callee,
        String a,
        String b,
        double stake,
        boolean thin,
        boolean cold)
        implements Json.Inline {
    static FlipJson of(Flip flip) {
        return new FlipJson(
                flip.method(),
                flip.offset(),
                flip.source(),
                flip.line(),
                Optional.ofNullable(flip.place()),
                flip.kind(),
                Optional.of(flip.callee()).filter(callee -> !callee.isEmpty()),
                FlipWords.full(flip, flip.inA()),
                FlipWords.full(flip, flip.inB()),
                flip.stake(),
                flip.thin(),
                flip.cold());
    }
}
