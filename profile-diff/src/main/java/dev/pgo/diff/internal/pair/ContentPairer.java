package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.MethodShape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Pairs suspects in rounds, strongest evidence first. Every round is a hash join, and links two methods only if neither
 * has another equally good partner.
 */
final class ContentPairer {
    private static final double AKIN = 0.25;
    private static final double ALIKE = 0.5;
    private static final double NEARLY_EQUAL = 0.7;
    private static final int GETTER_BYTES = 5;
    private static final int MOST_ROUNDS = 16;

    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final IndexMap pairs;
    private final Pool pool;

    ContentPairer(List<MethodShape> a, List<MethodShape> b, IndexMap pairs, List<Suspect> ofA, List<Suspect> ofB) {
        this.a = a;
        this.b = b;
        this.pairs = pairs;
        pool = new Pool(pairs, ofA, ofB);
    }

    void run() {
        pairRenumbered();
        pairSameNames();
        pairRenamed();
    }

    /** Pairs functions whose symbols changed. A new namespace or parameter type changes those of many at once. */
    void runOnSymbols() {
        pool.linkUnique(
                method -> true, method -> method.simpleName + " " + method.content.label + " " + method.content.exact);
        pairRenamed();
        // A function that is only called through a pointer has no caller to vouch for it, however short it is.
        pool.linkUnique(method -> !method.source.isEmpty(), method -> method.source + " " + method.content.exact);
    }

    /** The rounds that may overrule a name. */
    private void pairRenumbered() {
        Predicate<Suspect> numbered = method -> method.isNumbered() && !method.isBoilerplate();
        Function<Suspect, String> sameCode = method -> method.stem + method.content.exact;
        pool.linkUnique(numbered, sameCode);
        followClasses();
        // A lambda moves to another stem when the method around it is renamed or split.
        Function<Suspect, String> sameCodeInFile =
                method -> JvmName.assume(method.name).topLevel() + method.descriptor + method.content.exact;
        pool.linkUnique(numbered, sameCodeInFile);
        // Equal lambdas keep their order.
        pool.linkInOrder(numbered, sameCode, (x, y) -> true);
        followClasses();
        followResemblance(numbered, method -> method.stem, ALIKE);
        followClasses();
        followCallers();
        followClasses();
    }

    /** Gives numbered methods that content did not place back to their names, unless their classes parted. */
    private void pairSameNames() {
        Map<String, String> classes = pool.classes();
        Set<String> taken = new HashSet<>(classes.values());
        BiPredicate<Suspect, Suspect> sameClass = (x, y) -> !JvmName.hasNumber(x.owner)
                || (classes.containsKey(x.owner) ? y.owner.equals(classes.get(x.owner)) : !taken.contains(y.owner));
        pool.linkInOrder(method -> true, method -> method.name + method.schema, sameClass);
        pool.linkInOrder(method -> true, method -> method.name, sameClass);
    }

    private void pairRenamed() {
        Function<Suspect, String> inClass = method -> method.owner + method.descriptor + method.content.exact;
        pool.linkUnique(method -> method.content.bytes >= GETTER_BYTES, inClass);
        Function<Suspect, String> exact = method -> Long.toString(method.content.exact);
        pool.linkUnique(Suspect::isTelling, exact);
        Function<Suspect, String> moved = method -> method.simpleName + method.descriptor + method.content.outline;
        pool.linkUnique(Suspect::isTelling, moved);
        Function<Suspect, String> overload = method -> method.owner + "." + method.simpleName;
        pool.linkUnique(method -> !method.isNumbered(), overload, overload, (x, y) -> similarity(x, y) >= AKIN);
        followResemblance(Suspect::isTelling, method -> method.owner, NEARLY_EQUAL);
        followResemblance(Suspect::isTelling, method -> "", NEARLY_EQUAL);
        // Each new pair is a caller and a class member, and so evidence for more.
        for (int round = 0, left = -1;
                round < MOST_ROUNDS && left != pool.ofA(method -> true).size();
                round++) {
            left = pool.ofA(method -> true).size();
            followClasses();
            followCallers();
        }
    }

    /** Pairs the remaining members of classes that other pairs have shown to be one. */
    private void followClasses() {
        Map<String, String> classes = pool.classes();
        Set<String> taken = new HashSet<>(classes.values());
        // Lambdas are told apart by content and callers, not by being the last ones left.
        Predicate<Suspect> member = method -> !method.isLambda();
        List<Function<Suspect, String>> keys = List.of(
                method -> JvmName.assume(method.name).member(), method -> method.simpleName + method.descriptor);
        for (Function<Suspect, String> key : keys) {
            pool.linkUnique(
                    member,
                    method -> classes.getOrDefault(method.owner, "(A)") + " " + key.apply(method),
                    method -> (taken.contains(method.owner) ? method.owner : "(B)") + " " + key.apply(method),
                    (x, y) -> (JvmName.hasNumber(x.owner) && JvmName.hasNumber(y.owner)) || similarity(x, y) >= ALIKE);
        }
    }

    private void followCallers() {
        Map<String, Suspect> namesA = byName(pool.ofA(method -> true));
        Map<String, Suspect> namesB = byName(pool.ofB(method -> true));
        if (namesA.isEmpty() || namesB.isEmpty()) {
            return;
        }
        Callers.follow(a, b, pairs, namesA.keySet(), namesB.keySet()).forEach((before, after) -> {
            Suspect x = namesA.get(before);
            Suspect y = namesB.get(after);
            if (x != null && y != null && isMoreThanAnotherCall(x, y)) {
                pool.link(x, y);
            }
        });
    }

    /** A caller may just as well call something else now, so the content has to agree, the more so the further off. */
    private static boolean isMoreThanAnotherCall(Suspect x, Suspect y) {
        if (x.stem.equals(y.stem)) {
            return true;
        }
        boolean sameName = x.simpleName.equals(y.simpleName);
        if (x.owner.equals(y.owner)) {
            return similarity(x, y) >= (sameName ? AKIN : ALIKE);
        }
        boolean plainConstructor = x.simpleName.equals("<init>") && !(x.isNumbered() && y.isNumbered());
        return similarity(x, y) >= ALIKE && ((sameName && !plainConstructor) || (x.isTelling() && y.isTelling()));
    }

    private void followResemblance(Predicate<Suspect> which, Function<Suspect, String> scope, double least) {
        Resemblance.search(pool.ofA(which), pool.ofB(which), scope, (x, y) -> {
            if (similarity(x, y) >= least) {
                pool.link(x, y);
            }
        });
    }

    private static Map<String, Suspect> byName(List<Suspect> methods) {
        Map<String, Suspect> byName = new HashMap<>();
        methods.forEach(method -> byName.put(method.name, method));
        return byName;
    }

    private static double similarity(Suspect x, Suspect y) {
        return x.content.similarity(y.content);
    }
}
