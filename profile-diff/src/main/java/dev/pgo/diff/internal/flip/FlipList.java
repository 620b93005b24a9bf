package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects flips: all of them, or only those that matter. */
final class FlipList implements Comparator<Flip> {
    private final boolean all;
    private final boolean numbered;
    private final double leastStake;
    private final List<Flip> flips = new ArrayList<>();

    /** Where a decision is taken, and what share of each profile's counts passes through it. */
    record Place(MethodShape method, int offset, int line, double shareA, double shareB) {}

    /**
     * How a decision differs.
     *
     * @param moved the part of the place's counts that went another way
     * @param sure whether chance is ruled out
     */
    record Verdict(Flip.Kind kind, Choice a, Choice b, double moved, boolean sure) {}

    FlipList(boolean all, double leastStake, boolean numbered) {
        this.numbered = numbered;
        this.leastStake = leastStake;
        this.all = all;
    }

    /** Returns whether code with these shares is worth looking at. */
    boolean wants(double shareA, double shareB) {
        return all || !isCold(shareA, shareB);
    }

    void add(Place place, Verdict verdict) {
        add(place, "", verdict);
    }

    void add(Place place, String callee, Verdict verdict) {
        double stake = Math.min(1, verdict.moved * (place.shareA + place.shareB) / 2);
        Flip flip = new Flip(
                place.method.name(),
                place.method.source(),
                place.offset,
                numbered,
                place.line,
                Places.in(place.method) ? Places.of(place.method, place.offset) : null,
                verdict.kind,
                callee,
                verdict.a,
                verdict.b,
                stake,
                !verdict.sure || stake < leastStake,
                isCold(place.shareA, place.shareB));
        if (all || flip.matters()) {
            flips.add(flip);
        }
    }

    List<Flip> byStake() {
        flips.sort(this);
        return List.copyOf(flips);
    }

    @Override
    public int compare(Flip x, Flip y) {
        return Double.compare(y.stake(), x.stake());
    }

    private static boolean isCold(double shareA, double shareB) {
        return shareA < Flip.COLD && shareB < Flip.COLD;
    }
}
