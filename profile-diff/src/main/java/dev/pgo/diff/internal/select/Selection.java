package dev.pgo.diff.internal.select;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.support.Glob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The code that some patterns name, by method or by class. Safe to share between threads. */
public final class Selection {
    private final List<Glob> patterns;
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    public Selection(List<Glob> patterns) {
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
    public Optional<Glob> unused() {
        return patterns.stream()
                .filter(pattern ->
                        known.entrySet().stream().noneMatch(name -> name.getValue() && names(pattern, name.getKey())))
                .findFirst();
    }

    /** Returns the skipped methods that a pattern names, and the skipped classes that would hold them. */
    public static List<Skipped> skipped(Profile profile, Glob methods) {
        return profile.skipped().stream()
                .filter(code -> methods.matchesMethod(code.name()) || holds(code, methods))
                .toList();
    }

    /** Returns whether a method is selected. */
    public boolean has(String method) {
        return known.computeIfAbsent(method, name -> patterns.stream().anyMatch(pattern -> names(pattern, name)));
    }

    private static boolean names(Glob pattern, String method) {
        MethodName name = MethodName.of(method);
        return name.matches(pattern.pattern())
                || (!name.owner().isEmpty() && (pattern.matches(name.owner()) || pattern.matches(name.simpleOwner())));
    }

    private static boolean holds(Skipped code, Glob methods) {
        String bare = MethodName.searchKey(methods.pattern()).split("\\(", -1)[0];
        Glob owner = new Glob(bare.substring(0, Math.max(0, bare.lastIndexOf('.'))));
        String name = code.name();
        return name.indexOf('(') < 0
                && (owner.matches(name) || owner.matches(name.substring(name.lastIndexOf('.') + 1)));
    }
}
