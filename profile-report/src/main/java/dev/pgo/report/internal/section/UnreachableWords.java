package dev.pgo.report.internal.section;

import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Optional;

/** The warning about counts that no run could reach. */
final class UnreachableWords {
    private UnreachableWords() {}

    static Optional<String> of(String profile, List<String> methods) {
        if (methods.isEmpty()) {
            return Optional.empty();
        }
        String more = methods.size() == 1 ? "" : " and " + Numbers.plural(methods.size() - 1, "other method");
        return Optional.of(profile + " has a count that no run could reach, in " + Names.method(methods.get(0)) + more
                + ". It distorts every share: collect the profile again.");
    }
}
