package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Groups;
import dev.pgo.diff.internal.align.IndexMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** The suspects that have no partner yet, and the hash joins that give them one. */
final class Pool {
    private final IndexMap pairs;
    private final List<Suspect> a;
    private final List<Suspect> b;
    private final Votes classVotes = new Votes();

    /** Takes from the suspects any partner that their names gave them. */
    Pool(IndexMap pairs, List<Suspect> a, List<Suspect> b) {
        this.pairs = pairs;
        this.a = a;
        this.b = b;
        a.forEach(method -> pairs.unlink(method.index));
        b.forEach(method -> pairs.inverse().unlink(method.index));
        // Names of one stem sort by serial number if the shorter comes first.
        a.sort(Comparator.comparingInt(method -> method.name.length()));
        b.sort(Comparator.comparingInt(method -> method.name.length()));
    }

    List<Suspect> ofA(Predicate<Suspect> which) {
        a.removeIf(method -> pairs.inB(method.index) != NONE);
        return a.stream().filter(which).toList();
    }

    List<Suspect> ofB(Predicate<Suspect> which) {
        b.removeIf(method -> pairs.inA(method.index) != NONE);
        return b.stream().filter(which).toList();
    }

    /** Returns the classes that the links so far have shown to be one, A's name to B's. */
    Map<String, String> classes() {
        return classVotes.winners();
    }

    void link(Suspect x, Suspect y) {
        // A lambda that moved says nothing about the class that it left.
        if (pairs.link(x.index, y.index) && (x.owner.equals(y.owner) || !(x.isLambda() || y.isLambda()))) {
            classVotes.add(x.owner, y.owner);
        }
    }

    /** Links the methods whose key occurs once on each side. */
    void linkUnique(Predicate<Suspect> which, Function<Suspect, String> key) {
        linkUnique(which, key, key, (x, y) -> true);
    }

    void linkUnique(
            Predicate<Suspect> which,
            Function<Suspect, String> keyA,
            Function<Suspect, String> keyB,
            BiPredicate<Suspect, Suspect> accept) {
        join(which, keyA, keyB, accept, 1);
    }

    /** Links the methods whose key occurs equally often on each side, in the order of their serial numbers. */
    void linkInOrder(Predicate<Suspect> which, Function<Suspect, String> key, BiPredicate<Suspect, Suspect> accept) {
        join(which, key, key, accept, Integer.MAX_VALUE);
    }

    private void join(
            Predicate<Suspect> which,
            Function<Suspect, String> keyA,
            Function<Suspect, String> keyB,
            BiPredicate<Suspect, Suspect> accept,
            int largestGroup) {
        List<Suspect> ofA = ofA(which);
        List<Suspect> ofB = ofB(which);
        Groups<String> groups = new Groups<>();
        for (int x = 0; x < ofA.size(); x++) {
            groups.addA(keyA.apply(ofA.get(x)), x);
        }
        for (int y = 0; y < ofB.size(); y++) {
            groups.addB(keyB.apply(ofB.get(y)), y);
        }
        for (Groups.Group group : groups.all()) {
            int size = group.a().size();
            for (int k = 0; k < size && size == group.b().size() && size <= largestGroup; k++) {
                Suspect x = ofA.get(group.a().get(k));
                Suspect y = ofB.get(group.b().get(k));
                if (accept.test(x, y)) {
                    link(x, y);
                }
            }
        }
    }
}
