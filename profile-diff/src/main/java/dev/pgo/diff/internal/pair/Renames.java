package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** B's names for A's methods and types. */
public final class Renames {
    // A lambda as a receiver is its host class, this mark, and its implementation method.
    private static final String LAMBDA = "$$Lambda:";
    private static final String DISPLACED = " (old)";

    private final Map<String, String> names = new HashMap<>();

    Renames() {}

    Renames(List<MethodShape> a, List<MethodShape> b, IndexMap pairs, boolean jvm) {
        for (int i = 0; i < a.size(); i++) {
            int j = pairs.inB(i);
            if (j != NONE && !a.get(i).name().equals(b.get(j).name())) {
                names.put(a.get(i).name(), b.get(j).name());
            }
        }
        if (!names.isEmpty()) {
            if (jvm) {
                addClasses(a, b, pairs);
            } else {
                addClosureClasses();
            }
            markDisplaced(a, b, pairs);
        }
    }

    /** The classes that Roslyn makes for lambdas and state machines are receivers, and follow their methods. */
    private void addClosureClasses() {
        Votes votes = new Votes();
        names.forEach((before, after) -> {
            // All of them have an angle bracket, which spares reading other toolchains' names again.
            MethodName name = before.indexOf('<') < 0 ? null : MethodName.of(before);
            if (name != null && name.syntax() == MethodName.Syntax.DOTNET) {
                votes.add(name.owner(), MethodName.of(after).owner());
            }
        });
        names.putAll(votes.winners());
    }

    /** A class goes where most of its methods went. One with a name of its own stays if both sides have that name. */
    private void addClasses(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        Votes votes = new Votes();
        for (int i = 0; i < a.size(); i++) {
            if (pairs.inB(i) != NONE) {
                votes.add(
                        JvmName.assume(a.get(i).name()).owner(),
                        JvmName.assume(b.get(pairs.inB(i)).name()).owner());
            }
        }
        Set<String> classesA = classes(a);
        Set<String> classesB = classes(b);
        votes.winners().forEach((before, after) -> {
            if (!before.equals(after)
                    && (JvmName.hasNumber(before) || !classesB.contains(before))
                    && (JvmName.hasNumber(after) || !classesA.contains(after))) {
                names.put(before, after);
            }
        });
    }

    private static Set<String> classes(List<MethodShape> shapes) {
        Set<String> classes = new HashSet<>();
        shapes.forEach(shape -> classes.add(JvmName.assume(shape.name()).owner()));
        return classes;
    }

    /** Keeps a deleted lambda or class from being taken for the one that inherited its number. */
    private void markDisplaced(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        for (int i = 0; i < a.size(); i++) {
            // Of several schemas of one name, the one that kept the name decides.
            if (pairs.inB(i) != NONE
                    && a.get(i).name().equals(b.get(pairs.inB(i)).name())) {
                names.put(a.get(i).name(), a.get(i).name());
            }
        }
        for (String taken : List.copyOf(names.values())) {
            names.putIfAbsent(taken, taken + DISPLACED);
        }
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    public Histogram apply(Histogram histogram) {
        return names.isEmpty() || histogram.values().isEmpty() ? histogram : histogram.renamed(this::apply);
    }

    public String apply(String name) {
        int lambda = name.indexOf(LAMBDA);
        if (lambda >= 0) {
            return plain(name.substring(0, lambda)) + LAMBDA + plain(name.substring(lambda + LAMBDA.length()));
        }
        int element = name.length();
        while (name.startsWith("[]", element - 2)) {
            element -= 2;
        }
        return plain(name.substring(0, element)) + name.substring(element);
    }

    private String plain(String name) {
        return names.getOrDefault(name, name);
    }
}
