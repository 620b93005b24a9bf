package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.Groups;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pairs methods by what a rebuild leaves of their names. Methods that share a {@link
 * MethodName#key() key} are a family. Two of them pair only where neither has another equally good partner.
 */
final class KeyPairer {
    private static final int MOST_FOLDERS = 16;

    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final IndexMap pairs;

    private final Pairer.@Nullable Tiebreak counts;
    private final List<Family> rebuilt = new ArrayList<>();

    /** A method, and its index in its list. */
    record Member(int index, MethodShape shape, MethodName name) {}

    /** The members of each side that have one key. */
    record Family(List<Member> a, List<Member> b) {
        /** Links the free members whose label occurs once among the free members of each side. */
        void linkUnique(IndexMap pairs, Function<Member, String> label) {
            for (Family alike : of(free(a, pairs), free(b, pairs.inverse()), label)) {
                if (alike.a.size() == 1 && alike.b.size() == 1) {
                    pairs.link(alike.a.get(0).index, alike.b.get(0).index);
                }
            }
        }

        /** Returns the groups of one label that have members on both sides. */
        static List<Family> of(List<Member> a, List<Member> b, Function<Member, String> label) {
            Groups<String> groups = new Groups<>();
            for (int x = 0; x < a.size(); x++) {
                groups.addA(label.apply(a.get(x)), x);
            }
            for (int y = 0; y < b.size(); y++) {
                groups.addB(label.apply(b.get(y)), y);
            }
            List<Family> families = new ArrayList<>();
            for (Groups.Group group : groups.all()) {
                if (!group.a().isEmpty() && !group.b().isEmpty()) {
                    families.add(new Family(
                            group.a().stream().map(a::get).toList(),
                            group.b().stream().map(b::get).toList()));
                }
            }
            return families;
        }
    }

    KeyPairer(List<MethodShape> a, List<MethodShape> b, IndexMap pairs, Pairer.@Nullable Tiebreak counts) {
        this.counts = counts;
        this.a = a;
        this.b = b;
        this.pairs = pairs;
    }

    void run() {
        List<Member> freeA = members(a, pairs, false);
        List<Member> freeB = members(b, pairs.inverse(), false);
        pairRebuilt(select(freeA, false), select(freeB, false));
        if (!select(freeA, true).isEmpty() || !select(freeB, true).isEmpty()) {
            // A number that moved on has often gone to a sibling, so those that paired by name are looked at again.
            List<Member> allA = select(members(a, pairs, true), true);
            List<Member> allB = select(members(b, pairs.inverse(), true), true);
            Siblings siblings = new Siblings(a, b, pairs);
            Family.of(allA, allB, member -> member.name.key()).forEach(siblings::pair);
        }
    }

    /** Pairs across hashes and folders. */
    private void pairRebuilt(List<Member> freeA, List<Member> freeB) {
        List<Family> families = Family.of(freeA, freeB, member -> member.name.key());
        // Two programs have a few keys in common too, such as "main.c;usage". A rebuild renames wholesale.
        int alike = families.stream()
                .mapToInt(family -> Math.min(family.a.size(), family.b.size()))
                .sum();
        if (2L * alike < Math.min(changeable(freeA), changeable(freeB))) {
            return;
        }
        for (Family family : families) {
            if (family.a.size() == 1 && family.b.size() == 1) {
                pairs.link(family.a.get(0).index, family.b.get(0).index);
                continue;
            }
            for (int folders = 1; folders <= MOST_FOLDERS; folders++) {
                int detail = folders;
                family.linkUnique(pairs, member -> member.name.key(detail));
            }
            if (family.a.get(0).shape.code() != null && family.b.get(0).shape.code() != null) {
                linkByCode(family);
            }
            family.linkUnique(pairs, member -> schema(member.shape));
            if (counts != null) {
                Family.of(free(family.a, pairs), free(family.b, pairs.inverse()), member -> schema(member.shape))
                        .forEach(tied -> new Instances(tied, counts, pairs).link());
            }
            rebuilt.add(family);
        }
    }

    private void linkByCode(Family family) {
        IdentityHashMap<Member, Content> contents = new IdentityHashMap<>();
        Function<Member, Content> content = member -> contents.computeIfAbsent(member, key -> new Content(key.shape));
        family.linkUnique(pairs, content.andThen(code -> code.label + " " + code.exact));
        family.linkUnique(pairs, content.andThen(code -> Integer.toString(code.label)));
        family.linkUnique(pairs, content.andThen(code -> Long.toString(code.exact)));
    }

    /** Returns A's methods that have no partner, in a family to which B gave new names. */
    BitSet replaced() {
        BitSet replaced = new BitSet();
        rebuilt.forEach(family -> free(family.a, pairs).forEach(left -> replaced.set(left.index)));
        return replaced;
    }

    /** Returns B's methods that have no partner, in a family in which some of A's have none either. */
    BitSet replacements() {
        BitSet replacements = new BitSet();
        for (Family family : rebuilt) {
            if (!free(family.a, pairs).isEmpty()) {
                free(family.b, pairs.inverse()).forEach(left -> replacements.set(left.index));
            }
        }
        return replacements;
    }

    /** Returns a text that is equal for shapes of {@linkplain Aligner#sameSchema one schema}. */
    static String schema(MethodShape shape) {
        return shape.schema() + " " + shape.valueCount();
    }

    static List<Member> free(List<Member> members, IndexMap map) {
        return members.stream().filter(member -> map.inB(member.index) == NONE).toList();
    }

    private static long changeable(List<Member> members) {
        return members.stream()
                .filter(member -> !member.name.key().equals(member.name.stored())
                        || !member.name.path().isEmpty())
                .count();
    }

    private static List<Member> select(List<Member> members, boolean numbered) {
        return members.stream()
                .filter(member -> member.name.isNumbered() == numbered)
                .toList();
    }

    /** JVM names are left out: GraalVM's and JFR's records say too little about their code to overrule a name. */
    private static List<Member> members(List<MethodShape> shapes, IndexMap map, boolean pairedToo) {
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            MethodShape shape = shapes.get(i);
            if ((pairedToo || map.inB(i) == NONE) && shape.counterCount() > 0) {
                MethodName name = MethodName.of(shape.name());
                if (name.syntax() != MethodName.Syntax.JVM) {
                    members.add(new Member(i, shape, name));
                }
            }
        }
        return members;
    }
}
