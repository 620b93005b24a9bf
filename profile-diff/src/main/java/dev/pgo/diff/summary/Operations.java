package dev.pgo.diff.summary;

import dev.pgo.diff.summary.ProfileSummary.Operation;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.Glob;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the one method whose entries are the operations. */
final class Operations {
    private static final int CANDIDATES_NAMED = 5;

    private Operations() {}

    /** Overloads that never ran do not make a pattern ambiguous, and schemas of one name are one method. */
    static Operation find(String input, Profile profile, Glob pattern) {
        List<MethodProfile> named = profile.methods().stream()
                .filter(method -> pattern.matchesMethod(method.name()))
                .toList();
        Map<String, Long> entries = new TreeMap<>();
        for (MethodProfile method : named) {
            if (method.counts().entries() != 0) {
                entries.merge(method.name(), method.counts().entries(), Unsigned::add);
            }
        }
        if (entries.size() == 1) {
            Map.Entry<String, Long> only = entries.entrySet().iterator().next();
            return new Operation(only.getKey(), only.getValue());
        }
        String problem = input + ": cannot give figures per '" + pattern.pattern() + "': ";
        if (entries.size() > 1) {
            String some = entries.keySet().stream().limit(CANDIDATES_NAMED).collect(Collectors.joining(", "));
            throw new ProfileException(
                    problem + "it matches " + entries.size() + " methods that ran",
                    "Name one in full, such as: " + some + ".");
        }
        throw new ProfileException(
                problem + whyNoEntries(profile, pattern, named),
                "Name a method that is entered once for each operation, as in Cart.total.");
    }

    /** The operations of a run that measured no memory would water down the bytes per operation of the others. */
    static void requireMemory(List<ProfileSource> inputs) {
        for (ProfileSource input : inputs) {
            if (!input.header().memory()) {
                throw new ProfileException(
                        input.name() + ": it has no memory figures, unlike other inputs",
                        "For figures per operation, give only runs that were collected with --memory.");
            }
        }
    }

    private static String whyNoEntries(Profile profile, Glob pattern, List<MethodProfile> named) {
        if (named.isEmpty()) {
            return Summarizer.skipped(profile, pattern).isEmpty() ? "no method matches" : "it was not measured";
        }
        return named.stream().anyMatch(method -> method.shape().hasEntries())
                ? "it was never entered"
                : "this profile does not count its entries";
    }
}
