package dev.pgo.diff.internal.select;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.name.Wildcards;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The code that some patterns name, by method or by class. Safe to share between threads. */
public final class Selection {
    private final List<String> patterns;
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    public Selection(List<String> patterns) {
        this.patterns = List.copyOf(patterns);
    }

    /** Returns the selected part of a profile. */
    public Profile of(Profile profile) {
        return Profile.of(
                profile.header(),
                profile.methods().stream().filter(method -> has(method.name())).toList(),
                profile.skipped().stream()
                        .filter(code -> patterns.stream()
                                .anyMatch(pattern -> names(pattern, code.name()) || holds(code, pattern)))
                        .toList());
    }

    /** Returns a pattern that names nothing in the profiles seen so far, if there is one. */
    public Optional<String> unused() {
        return patterns.stream()
                .filter(pattern ->
                        known.entrySet().stream().noneMatch(name -> name.getValue() && names(pattern, name.getKey())))
                .findFirst();
    }

    /** Returns the skipped methods that a pattern names, and the skipped classes that would hold them. */
    public static List<Skipped> skipped(Profile profile, String methods) {
        return profile.skipped().stream()
                .filter(code -> MethodName.of(code.name()).matches(methods) || holds(code, methods))
                .toList();
    }

    /** Returns whether a method is selected. */
    public boolean has(String method) {
        return known.computeIfAbsent(method, name -> patterns.stream().anyMatch(pattern -> names(pattern, name)));
    }

    private static boolean names(String pattern, String method) {
        MethodName name = MethodName.of(method);
        return name.matches(pattern)
                || (!name.owner().isEmpty()
                        && (Wildcards.matches(pattern, name.owner())
                                || Wildcards.matches(pattern, name.simpleOwner())));
    }

    private static boolean holds(Skipped code, String methods) {
        String bare = MethodName.searchKey(methods).split("\\(", -1)[0];
        String owner = bare.substring(0, Math.max(0, bare.lastIndexOf('.')));
        String name = code.name();
        return name.indexOf('(') < 0
                && (Wildcards.matches(owner, name)
                        || Wildcards.matches(owner, name.substring(name.lastIndexOf('.') + 1)));
    }
}
