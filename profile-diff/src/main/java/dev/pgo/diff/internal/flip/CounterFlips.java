package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.align.Flows;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.score.Status;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds flips among counters that belong to no known branch, as LLVM's do without code, and most of .NET's. Nothing tells
 * which of them are one branch, so a method gets one finding at most.
 */
final class CounterFlips {
    /** Any two counters may be unrelated, so they must turn as far as from 60 : 40 to 40 : 60. */
    private static final double TURN = 2.25;

    /** Pairs are sought among so many of a method's largest counters. */
    private static final int PAIRED = 64;

    private record Counter(int index, double a, double b) {}

    private record Finding(Place place, Verdict verdict) {
        boolean matters() {
            return verdict.sure() && Math.max(place.shareA(), place.shareB()) >= Flip.COLD;
        }

        double rank() {
            return verdict.moved() * (place.shareA() + place.shareB()) / 2 + (matters() ? 1 : 0);
        }
    }

    private final Join join;
    private final Chance chance;
    private final FlipList findings;

    CounterFlips(Join join, Chance chance, FlipList findings) {
        this.join = join;
        this.chance = chance;
        this.findings = findings;
    }

    /** Returns whether it found a flip that matters. */
    boolean examine(int row) {
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        MethodShape method = join.b().shape(methodB);
        if ((method.hasEntries() && !Places.in(method))
                || method.counterCount() < 2
                || Flows.haveCode(join.a().shape(methodA), method)) {
            return false;
        }
        Alignment back =
                join.status(row) == Status.MATCHED ? null : join.alignment(row).inverse();
        List<Counter> counters = new ArrayList<>();
        for (int j = 0; j < method.counterCount(); j++) {
            int i = back == null ? j : back.counter(j);
            if (i != Alignment.NONE && !hasOdds(method, j)) {
                counters.add(
                        new Counter(j, join.a().counter(methodA, i), join.b().counter(methodB, j)));
            }
        }
        double topA = join.a().largestCounter(methodA);
        double topB = join.b().largestCounter(methodB);
        // A line without samples may just as well be one that the other build does not have.
        Finding found = Places.in(method) ? null : zero(method, counters, topA, topB);
        Finding turn = method.blocksCounted() ? turn(method, counters, topA, topB) : null;
        if (turn != null && (found == null || turn.matters())) {
            found = turn;
        }
        if (found != null) {
            findings.add(found.place, found.verdict);
        }
        return found != null && found.matters();
    }

    private @Nullable Finding turn(MethodShape method, List<Counter> counters, double topA, double topB) {
        counters.sort(Comparator.comparingDouble(counter -> -counter.a / topA - counter.b / topB));
        Finding best = null;
        for (int j = 1; j < Math.min(PAIRED, counters.size()); j++) {
            for (int i = 0; i < j; i++) {
                Counter one = counters.get(i);
                Counter other = counters.get(j);
                Verdict verdict = turn(method, one, other, one.a == topA && one.b == topB);
                if (verdict != null) {
                    int first = Math.min(one.index, other.index);
                    Place place = place(method, first, one.a + other.a, one.b + other.b);
                    best = better(best, new Finding(place, verdict));
                }
            }
        }
        return best;
    }

    /** Two counters are either the two sides of a branch, or the largest is the whole and the other one side of it. */
    private @Nullable Verdict turn(MethodShape method, Counter one, Counter other, boolean isLargest) {
        Odds odds = odds(one.a, other.a, one.b, other.b);
        if (odds == null && isLargest) {
            odds = odds(one.a - other.a, other.a, one.b - other.b, other.b);
        }
        if (odds == null) {
            return null;
        }
        Counter first = one.index < other.index ? one : other;
        Counter second = one.index < other.index ? other : one;
        return new Verdict(
                Flip.Kind.BRANCH,
                choice(method, first.index, first.a, second.index, second.a),
                choice(method, first.index, first.b, second.index, second.b),
                odds.moved(),
                odds.surelyTurned());
    }

    private static Choice choice(MethodShape method, int first, double firstCount, int second, double secondCount) {
        return Places.in(method)
                ? new Choice.Lines(
                        Places.of(method, first), firstCount / (firstCount + secondCount), Places.of(method, second))
                : new Choice.Counters(first, firstCount, second, secondCount);
    }

    private @Nullable Odds odds(double oneA, double otherA, double oneB, double otherB) {
        double falling = oneA * otherB;
        double rising = otherA * oneB;
        if ((oneA - otherA) * (oneB - otherB) >= 0 || Math.max(falling, rising) < TURN * Math.min(falling, rising)) {
            return null;
        }
        Odds odds = new Odds(2, chance);
        odds.set(0, oneA, oneB);
        odds.set(1, otherA, otherB);
        odds.totalA = oneA + otherA;
        odds.totalB = oneB + otherB;
        return odds;
    }

    /**
     * A counter at zero marks code that the compiler moves out of the way. The method's largest counter stands in for
     * the chances that it had to run.
     */
    private @Nullable Finding zero(MethodShape method, List<Counter> counters, double topA, double topB) {
        Finding best = null;
        for (Counter counter : counters) {
            if (Odds.isPrunedOnOneSide(counter.a, topA, counter.b, topB)) {
                Verdict verdict = new Verdict(
                        Flip.Kind.NEVER_TAKEN,
                        new Choice.Counter(counter.index, counter.a / topA),
                        new Choice.Counter(counter.index, counter.b / topB),
                        counter.a / topA + counter.b / topB,
                        chance.differ(counter.a, topA, counter.b, topB));
                best = better(best, new Finding(place(method, counter.index, topA, topB), verdict));
            }
        }
        return best;
    }

    private static Finding better(@Nullable Finding best, Finding next) {
        return best != null && best.rank() >= next.rank() ? best : next;
    }

    private Place place(MethodShape method, int counter, double countA, double countB) {
        Block block = method.blocks()
                .get(
                        method.blocksCounted()
                                ? counter
                                : method.edges().get(counter).from());
        return new Place(
                method,
                block.offset(),
                block.line(),
                join.a().share(countA),
                join.b().share(countB));
    }

    private static boolean hasOdds(MethodShape method, int counter) {
        List<Edge> edges = method.edges();
        if (method.blocksCounted()) {
            return !edges.isEmpty();
        }
        int from = edges.get(counter).from();
        return (counter > 0 && edges.get(counter - 1).from() == from)
                || (counter + 1 < edges.size() && edges.get(counter + 1).from() == from);
    }
}
