package dev.pgo.diff.internal.select;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.ProfileException;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the one method whose entries are the operations. */
public final class Operations {
    private static final int CANDIDATES_NAMED = 5;

    private Operations() {}

    /** Returns the methods that match and were entered, so an overload that never ran makes no pattern ambiguous. */
    public static List<String> candidates(Profile profile, String pattern) {
        return profile.methods().stream()
                .filter(method -> method.counts().flow().entries() != 0
                        && MethodName.of(method.name()).matches(pattern))
                .map(MethodProfile::name)
                .distinct()
                .toList();
    }

    /** Returns the only candidate, or throws a {@link ProfileException} that says why there is not one. */
    public static String find(String input, Profile profile, String pattern) {
        List<String> names = candidates(profile, pattern);
        if (names.size() == 1) {
            return names.get(0);
        }
        String problem = input + ": cannot give figures per '" + pattern + "': ";
        if (names.size() > 1) {
            String some = names.stream().limit(CANDIDATES_NAMED).collect(Collectors.joining(", "));
            throw new ProfileException(
                    problem + "it matches " + names.size() + " methods that ran",
                    "Name one in full, such as: " + some + ".");
        }
        throw new ProfileException(
                problem + whyNoEntries(profile, pattern),
                "Name a method that is entered once for each operation, as in Cart.total.");
    }

    /** Returns how often a method was entered, over all its schemas. */
    public static long entries(Profile profile, String name) {
        long entries = 0;
        for (MethodProfile method : profile.methods()) {
            entries = method.name().equals(name)
                    ? Unsigned.add(entries, method.counts().flow().entries())
                    : entries;
        }
        return entries;
    }

    /** The operations of a run that measured no memory would water down the bytes per operation of the others. */
    public static void requireMemory(List<ProfileSource> inputs) {
        for (ProfileSource input : inputs) {
            if (!input.header().memory()) {
                throw new ProfileException(
                        input.name() + ": it has no memory figures, unlike other inputs",
                        "For figures per operation, give only runs that were collected with --memory.");
            }
        }
    }

    private static String whyNoEntries(Profile profile, String pattern) {
        List<MethodProfile> named = profile.methods().stream()
                .filter(method -> MethodName.of(method.name()).matches(pattern))
                .toList();
        if (named.isEmpty()) {
            return Selection.skipped(profile, pattern).isEmpty() ? "no method matches" : "it was not measured";
        }
        return named.stream().anyMatch(method -> method.shape().graph().hasEntries())
                ? "it was never entered"
                : "this profile does not count its entries";
    }
}
