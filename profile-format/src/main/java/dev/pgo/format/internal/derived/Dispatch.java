package dev.pgo.format.internal.derived;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which method a JVM call runs for a type of receiver, as far as a profile's methods and {@link Facts#SUPERTYPES} tell.
 * It is safe to share between threads.
 */
public final class Dispatch {
    private static final String OBJECT = "java.lang.Object";
    private static final String LAMBDA = "$$Lambda:";
    private static final Set<String> OF_OBJECT = Set.of(
            ".hashCode()I",
            ".equals(Ljava/lang/Object;)Z",
            ".toString()Ljava/lang/String;",
            ".clone()Ljava/lang/Object;");

    private final Set<String> listed = new HashSet<>();
    private final Map<String, String> supertypes;

    // A call is resolved for each type that it saw, and a type for each call.
    private final Map<String, Set<String>> superclasses = new ConcurrentHashMap<>();
    private final Map<String, String> members = new ConcurrentHashMap<>();

    private Dispatch(Profile profile) {
        supertypes = profile.header().facts().table(Facts.SUPERTYPES);
        for (Chunk chunk : profile.chunks()) {
            for (MethodShape shape : chunk.shapes()) {
                listed.add(shape.name());
            }
        }
        for (Skipped skipped : profile.skipped()) {
            listed.add(skipped.name());
        }
    }

    /** Indexes a profile's names, in one pass. */
    public static Dispatch of(Profile profile) {
        return new Dispatch(profile);
    }

    /**
     * Returns the method that runs, or nothing if that is unknown: the type inherits it from a class that was not
     * measured, the profile is too old to list supertypes, or it is not the JVM's. A lambda runs its body.
     *
     * @param type a value of a receiver site
     * @param target the method as the instruction names it, such as {@link dev.pgo.format.model.Site#target()}
     */
    public Optional<String> resolve(String type, String target) {
        String member = member(target);
        if (member.isEmpty()) {
            return Optional.empty();
        }
        int lambda = type.indexOf(LAMBDA);
        if (lambda >= 0) {
            if (OF_OBJECT.contains(member)) {
                return Optional.of(OBJECT + member);
            }
            // An interface's method that has code is a default method, which a lambda inherits.
            return resolve(target).or(() -> Optional.of(type.substring(lambda + LAMBDA.length())));
        }
        Set<String> classes = superclasses(type);
        String last = type;
        for (String owner : classes) {
            if (listed.contains(owner + member)) {
                return Optional.of(owner + member);
            }
            last = owner;
        }
        if (!last.equals(OBJECT)) {
            return Optional.empty();
        }
        return OF_OBJECT.contains(member) ? Optional.of(OBJECT + member) : defaultMethod(classes, member);
    }

    /** Returns the method that a call without a choice of targets runs, which the class that it names may inherit. */
    public Optional<String> resolve(String target) {
        if (listed.contains(target)) {
            return Optional.of(target);
        }
        String owner = target.substring(0, target.length() - member(target).length());
        return target.contains(LAMBDA) ? Optional.empty() : resolve(owner, target);
    }

    /** Names an unknown callee: after the first class above the type that was not measured, or else as the call does. */
    String nearest(String type, String target) {
        String last = type;
        for (String owner : superclasses(type)) {
            last = owner;
        }
        boolean plain = !last.equals(OBJECT) && last.indexOf(':') < 0 && !last.endsWith("]");
        return plain && !member(target).isEmpty() && !listed.contains(target) ? last + member(target) : target;
    }

    boolean lists(String method) {
        return listed.contains(method);
    }

    /** Returns the type and the classes above it. A sum of builds can hold a cycle, which ends the walk. */
    private Set<String> superclasses(String type) {
        return superclasses.computeIfAbsent(type, start -> {
            Set<String> classes = new LinkedHashSet<>();
            List<String> next = List.of(start);
            while (!next.isEmpty() && classes.add(next.get(0))) {
                next = above(next.get(0));
            }
            return classes;
        });
    }

    /** The most specific one wins: that whose interface is above no other that declares it. */
    private Optional<String> defaultMethod(Set<String> classes, String member) {
        Set<String> declaring = ancestors(classes);
        declaring.removeIf(owner -> !listed.contains(owner + member));
        declaring.removeAll(ancestors(declaring));
        return declaring.size() == 1 ? Optional.of(declaring.iterator().next() + member) : Optional.empty();
    }

    private Set<String> ancestors(Set<String> types) {
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(types);
        while (!open.isEmpty()) {
            for (String type : above(open.pop())) {
                if (found.add(type)) {
                    open.push(type);
                }
            }
        }
        return found;
    }

    private List<String> above(String type) {
        String names = supertypes.get(type);
        return names == null || names.isEmpty() ? List.of() : List.of(names.split(" ", -1));
    }

    /** Returns what follows a method's class, from the dot on, or nothing if it has no class. */
    private String member(String method) {
        return members.computeIfAbsent(method, name -> {
            String owner = JvmName.assume(name).owner();
            return owner.isEmpty() ? "" : name.substring(owner.length());
        });
    }
}
