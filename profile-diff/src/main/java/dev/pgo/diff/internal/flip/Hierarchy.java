package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.internal.derived.Dispatch;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Site;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The methods that the calls of one JVM profile can reach. What the JDK's classes declare is asked of this JDK. */
final class Hierarchy {
    private static final String OBJECT = "java.lang.Object";

    private final MethodTable table;
    private final Dispatch dispatch;
    private final Map<String, String> supertypes;
    private final Map<String, List<String>> subtypes = new HashMap<>();
    private final Map<String, Set<String>> possible = new HashMap<>();

    Hierarchy(MethodTable table) {
        this.table = table;
        dispatch = Dispatch.of(table.profile());
        supertypes = table.header().facts().table(Facts.SUPERTYPES);
        supertypes.forEach((type, above) -> {
            for (String supertype : above.split(" ", -1)) {
                subtypes.computeIfAbsent(supertype, name -> new ArrayList<>()).add(type);
            }
        });
    }

    /** Returns the method that a call runs for a type, or the type itself if that is unknown. */
    String target(String type, Site site) {
        // A profile without supertypes still shows which types have no method of their own.
        boolean inherits = supertypes.isEmpty() && !site.interfaceCall() && table.find(site.target()) >= 0;
        return resolve(type, site.target()).orElse(inherits ? site.target() : type);
    }

    /**
     * Returns whether a call can reach only one method, so that HotSpot needs no test. Where the profile does not list
     * the subclasses of the class that the call names, the types seen with either profile stand in for them.
     */
    boolean hasOneTarget(Site site, Collection<String> seen, Collection<String> seenByPeer) {
        JvmName call = JvmName.assume(site.target());
        Set<String> targets = new HashSet<>(possible.computeIfAbsent(site.target(), this::possibleTargets));
        seen.forEach(type -> targets.add(target(type, site)));
        if (!supertypes.containsKey(call.owner())) {
            if (site.interfaceCall()
                    || (call.owner().equals(OBJECT) && !call.simpleName().equals("getClass"))) {
                return false;
            }
            targets.add(target(call.owner(), site));
            seenByPeer.forEach(type -> targets.add(target(type, site)));
        }
        return targets.size() == 1;
    }

    /** Returns up to two of the methods that the listed classes have for a call. */
    private Set<String> possibleTargets(String call) {
        Set<String> targets = new HashSet<>();
        Set<String> visited = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(JvmName.assume(call).owner()));
        while (!open.isEmpty() && targets.size() < 2) {
            String type = open.pop();
            if (visited.add(type)) {
                resolve(type, call).ifPresent(targets::add);
                open.addAll(subtypes.getOrDefault(type, List.of()));
            }
        }
        return targets;
    }

    private Optional<String> resolve(String type, String call) {
        return dispatch.resolve(type, call).or(() -> {
            String owner = type;
            // A sum of builds can hold a cycle.
            for (int left = supertypes.size(); left > 0 && supertypes.containsKey(owner); left--) {
                owner = supertypes.getOrDefault(owner, "").split(" ", -1)[0];
            }
            return owner.startsWith("java.") ? inJdk(owner, JvmName.assume(call)) : Optional.empty();
        });
    }

    private static Optional<String> inJdk(String type, JvmName call) {
        try {
            ClassLoader jdk = ClassLoader.getPlatformClassLoader();
            Class<?>[] parameters = MethodType.fromMethodDescriptorString(call.descriptor(), jdk)
                    .parameterArray();
            Method method = Class.forName(type, false, jdk).getMethod(call.simpleName(), parameters);
            return Modifier.isAbstract(method.getModifiers())
                    ? Optional.empty()
                    : Optional.of(method.getDeclaringClass().getName() + '.' + call.member());
        } catch (ReflectiveOperationException | TypeNotPresentException | IllegalArgumentException | LinkageError e) {
            return Optional.empty();
        }
    }
}
