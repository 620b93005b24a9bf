package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.diff.internal.pair.KeyPairer.Family;
import dev.pgo.diff.internal.pair.KeyPairer.Member;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs the lambdas of one .NET method, or the closures of one Go function, across a change of their numbers. These
 * profiles list only what ran, so a number that one side lacks is no sign of an edit by itself.
 */
final class Siblings {
    private final List<MethodShape> b;
    private final IndexMap pairs;

    // For each source file, the last line on which one function starts in both builds.
    private final Map<String, Integer> unmovedUntil = new HashMap<>();

    Siblings(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        this.b = b;
        this.pairs = pairs;
        for (int i = 0; i < a.size(); i++) {
            MethodShape shape = a.get(i);
            if (pairs.inB(i) != NONE && shape.line() == b.get(pairs.inB(i)).line()) {
                unmovedUntil.merge(shape.source(), shape.line(), Math::max);
            }
        }
    }

    void pair(Family all) {
        Family family = new Family(movable(all.a()), movable(all.b()));
        boolean agreed = false;
        boolean contradicted = false;
        for (Member member : family.a()) {
            int partner = pairs.inB(member.index());
            if (partner != NONE && agree(member.shape(), b.get(partner))) {
                agreed = true;
            } else if (partner != NONE) {
                pairs.unlink(member.index());
                contradicted = true;
            }
        }
        Family withSchemas = new Family(
                family.a().stream().filter(member -> hasSchema(member.shape())).toList(), family.b());
        withSchemas.linkUnique(pairs, member -> member.name().key(1) + KeyPairer.schema(member.shape()));
        linkByCallees(family);
        if (contradicted || !agreed) {
            withSchemas.linkUnique(pairs, member -> KeyPairer.schema(member.shape()));
        }
        all.linkUnique(pairs, member -> member.name().stored());
        if (all.a().size() == 1 && all.b().size() == 1 && family.equals(all)) {
            MethodShape before = all.a().get(0).shape();
            if (!callOthers(before, all.b().get(0).shape())) {
                family.linkUnique(pairs, member -> "");
            }
        }
    }

    /** A closure above a function that has not moved has had no sibling put in front of it. */
    private List<Member> movable(List<Member> members) {
        return members.stream()
                .filter(member -> member.shape().line()
                        >= unmovedUntil.getOrDefault(member.shape().source(), 0))
                .toList();
    }

    /** Links those that share most of the callees that no other sibling has. */
    private void linkByCallees(Family family) {
        Map<String, Integer> callersA = soleCallers(KeyPairer.free(family.a(), pairs));
        Map<String, Integer> callersB = soleCallers(KeyPairer.free(family.b(), pairs.inverse()));
        Votes votes = new Votes();
        callersA.forEach((callee, x) -> {
            int y = callersB.getOrDefault(callee, NONE);
            if (x != NONE && y != NONE) {
                votes.add(Integer.toString(x), Integer.toString(y));
            }
        });
        votes.winners().forEach((x, y) -> pairs.link(Integer.parseInt(x), Integer.parseInt(y)));
    }

    /** Sampled functions all have the schema 0, which says nothing. */
    private static boolean hasSchema(MethodShape shape) {
        return shape.schema() != 0;
    }

    private static Map<String, Integer> soleCallers(List<Member> members) {
        Map<String, Integer> callers = new HashMap<>();
        for (Member member : members) {
            callees(member.shape()).forEach(callee -> callers.merge(callee, member.index(), (x, y) -> NONE));
        }
        return callers;
    }

    private static boolean agree(MethodShape x, MethodShape y) {
        return hasSchema(x) ? Aligner.sameSchema(x, y) : !Collections.disjoint(callees(x), callees(y));
    }

    /** Returns whether both are known to make calls, and none to the same function. */
    private static boolean callOthers(MethodShape x, MethodShape y) {
        Set<String> ofX = callees(x);
        Set<String> ofY = callees(y);
        return !ofX.isEmpty() && !ofY.isEmpty() && Collections.disjoint(ofX, ofY);
    }

    private static Set<String> callees(MethodShape shape) {
        Set<String> callees = new HashSet<>();
        for (Site site : shape.sites()) {
            if (!site.target().isEmpty()) {
                callees.add(MethodName.of(site.target()).key());
            }
        }
        return callees;
    }
}
