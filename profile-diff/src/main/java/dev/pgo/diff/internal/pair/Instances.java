package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.Groups;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.diff.internal.pair.KeyPairer.Family;
import dev.pgo.diff.internal.pair.KeyPairer.Member;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Profile;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Pairs the instances of a generic that have one key and one schema, where their counts leave no doubt. */
final class Instances {
    /** An instance stands out if it has this many times the counts of the next. */
    private static final double CLEAR = 4;

    private final Family tied;
    private final Profile a;
    private final Profile b;
    private final IndexMap pairs;

    Instances(Family tied, Pairer.Tiebreak counts, IndexMap pairs) {
        this.tied = tied;
        this.a = counts.a();
        this.b = counts.b();
        this.pairs = pairs;
    }

    void link() {
        if (tied.a().size() == tied.b().size()) {
            linkEqual();
            linkHottest();
        }
    }

    /** Several instances with the very same counts can pair in any order, since nothing would come out differently. */
    private void linkEqual() {
        Groups<String> groups = new Groups<>();
        tied.a().forEach(member -> groups.addA(Arrays.toString(counts(a, member).values()), member.index()));
        tied.b().forEach(member -> groups.addB(Arrays.toString(counts(b, member).values()), member.index()));
        groups.linkInOrder(pairs);
    }

    /** Pairs by rank for as long as the hottest that is left stands out on both sides. */
    private void linkHottest() {
        List<Member> ofA = hottestFirst(a, KeyPairer.free(tied.a(), pairs));
        List<Member> ofB = hottestFirst(b, KeyPairer.free(tied.b(), pairs.inverse()));
        for (int rank = 0; rank < ofA.size() && standsOut(a, ofA, rank) && standsOut(b, ofB, rank); rank++) {
            pairs.link(ofA.get(rank).index(), ofB.get(rank).index());
        }
    }

    private static boolean standsOut(Profile profile, List<Member> ranked, int rank) {
        return rank == ranked.size() - 1
                || counts(profile, ranked.get(rank)).total()
                        > CLEAR * counts(profile, ranked.get(rank + 1)).total();
    }

    private static List<Member> hottestFirst(Profile profile, List<Member> members) {
        return members.stream()
                .sorted(Comparator.comparingDouble(
                        member -> -counts(profile, member).total()))
                .toList();
    }

    private static Counts counts(Profile profile, Member member) {
        return profile.methods().get(member.index()).counts();
    }
}
