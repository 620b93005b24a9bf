package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Decisions.Observation.Outcome;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.format.internal.name.MethodName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the logs of two builds. A decision is a kind, a caller and a callee, without a line, so that an edit above a
 * call changes nothing. The first pass keeps only hashes, and the second fetches the words of those that differ.
 */
final class BuildComparer {
    /** The most differences that are kept, which bounds memory. Those in the hottest callers are. */
    static final int MOST = 20_000;

    private static final int LONGEST_REASON = 200;

    private final Remark.Reader reader;
    private final CallerIndex callersA;
    private final CallerIndex callersB;
    private final boolean sampled;
    private final boolean isGo;
    private final Map<Long, Difference> kept = new HashMap<>();
    private final TreeSet<Difference> coldestFirst = new TreeSet<>(
            Comparator.comparingDouble((Difference found) -> found.heat).thenComparingLong(found -> found.key));

    /** What one log says of a decision. */
    private static final class Side {
        @Nullable
        Remark best;

        int times;
        boolean declined;

        void add(Remark remark) {
            declined |= !remark.done();
            boolean better =
                    best == null || (remark.done() == best.done() ? remark.count() > best.count() : remark.done());
            best = better ? remark : best;
        }
    }

    private record Difference(long key, double heat, Side a, Side b) {}

    BuildComparer(Join join, Remark.Reader reader) {
        this.reader = reader;
        callersA = new CallerIndex(join.a());
        callersB = new CallerIndex(join.b());
        isGo = callersB.isGo;
        sampled = join.b().header().toolchain().sampled();
    }

    Decisions compare(Path logA, Path logB) {
        RemarkCounts doneA = tally(logA);
        RemarkCounts doneB = tally(logB);
        LongStream.Builder differing = LongStream.builder();
        doneA.forEachDifference(doneB, differing);
        long[] keys = differing.build().toArray();
        Arrays.sort(keys);
        boolean[] dropped = new boolean[keys.length];
        if (keys.length > 0) {
            reader.read(logA, remark -> keep(remark, keys, dropped, true));
            reader.read(logB, remark -> keep(remark, keys, dropped, false));
        }
        for (Difference found : coldestFirst) {
            found.a.times += doneA.places(found.key);
            found.b.times += doneB.places(found.key);
            unname(found.a, doneB, true);
            unname(found.b, doneA, false);
        }
        List<Observation> observed = new ArrayList<>();
        for (Difference found : coldestFirst.descendingSet()) {
            if (found.a.times != found.b.times && !differsOnlyInCopies(found)) {
                observed.add(observe(found, found.a.times, found.b.times));
            }
        }
        observed.sort(Comparator.comparing(Observation::matters)
                .thenComparing(seen -> Math.min(seen.a().times(), seen.b().times()) == 0)
                .thenComparingDouble(seen -> Double.isNaN(seen.weight()) ? 0 : seen.weight())
                .reversed());
        return new Decisions(observed, keys.length - kept.size(), List.of());
    }

    /**
     * Returns whether LLVM inlined a call wherever it met it, in both builds. One build then had more copies of the call,
     * which follows from another decision. Go does not log the calls that it declines, and counts no copies.
     */
    private boolean differsOnlyInCopies(Difference found) {
        Side fewer = found.a.times < found.b.times ? found.a : found.b;
        return !isGo
                && fewer.times > 0
                && !fewer.declined
                && fewer.best != null
                && fewer.best.kind() == Observation.Kind.INLINE;
    }

    /** Go names the caller only where heat decided. If the other build found the callee small enough, both inlined it. */
    private void unname(Side side, RemarkCounts ofPeer, boolean ofA) {
        Remark remark = side.best;
        if (remark != null && remark.done() && !remark.caller().isEmpty()) {
            Difference unnamed = kept.get(key(remark.withoutCaller()));
            if (unnamed != null && ofPeer.has(unnamed.key, remark.place())) {
                side.times--;
                (ofA ? unnamed.a : unnamed.b).times++;
            }
        }
    }

    private RemarkCounts tally(Path log) {
        RemarkCounts done = new RemarkCounts();
        reader.read(log, remark -> {
            if (remark.done()) {
                done.add(key(remark), remark.place());
            }
        });
        return done;
    }

    private static long key(Remark remark) {
        long hash = remark.kind().name().hashCode();
        for (String part : List.of(stable(remark.caller()), stable(remark.callee()), remark.file())) {
            for (int i = 0; i <= part.length(); i++) {
                hash = (hash + (i < part.length() ? part.charAt(i) : 0) + 1) * 0x9e3779b97f4a7c15L;
                hash ^= hash >>> 29;
            }
        }
        return RemarkCounts.key(hash * 0x9e3779b97f4a7c15L);
    }

    /** Rust's symbols hold hashes that another build changes. */
    private static String stable(String symbol) {
        MethodName name = MethodName.of(symbol);
        return name.syntax() == MethodName.Syntax.RUST ? name.key() : symbol;
    }

    private void keep(Remark remark, long[] keys, boolean[] dropped, boolean ofA) {
        long key = key(remark);
        int index = Arrays.binarySearch(keys, key);
        if (index < 0 || dropped[index]) {
            return;
        }
        Difference found = kept.get(key);
        if (found == null) {
            double heat = isUnknown(remark) ? Flip.COLD : Math.max(callersA.share(remark), callersB.share(remark));
            found = new Difference(key, heat, new Side(), new Side());
            kept.put(key, found);
            coldestFirst.add(found);
        }
        (ofA ? found.a : found.b).add(remark.withReasonCut(LONGEST_REASON));
        if (kept.size() > MOST) {
            Difference coldest = coldestFirst.first();
            coldestFirst.remove(coldest);
            kept.remove(coldest.key);
            dropped[Arrays.binarySearch(keys, coldest.key)] = true;
        }
    }

    private Observation observe(Difference found, int timesA, int timesB) {
        Remark remark = Objects.requireNonNull(
                found.a.best == null || (timesB > timesA && found.b.best != null) ? found.b.best : found.a.best);
        Outcome a = outcome(callersA, found.a.best, remark, timesA);
        Outcome b = outcome(callersB, found.b.best, remark, timesB);
        CallerIndex names = callersB.find(remark) >= 0 ? callersB : callersA;
        int method = names.find(remark);
        return new Observation(
                remark.kind(),
                method >= 0
                        ? names.table().shape(method).name()
                        : remark.caller().isEmpty() ? remark.file() : remark.caller(),
                (timesB > timesA ? callersB : callersA).callee(remark),
                LogFiles.baseName(remark.file()),
                remark.line(),
                a,
                b,
                weight(remark, a, b, found.heat));
    }

    /** Returns the call's share of the counts, or else its caller's; or NaN if neither profile has the caller. */
    private double weight(Remark remark, Outcome a, Outcome b, double heat) {
        double ofCall = Math.min(1, Math.max(share(callersA, a), share(callersB, b)));
        boolean counted = !Double.isNaN(a.count()) || !Double.isNaN(b.count());
        if (ofCall > 0 || (counted && !(isGo && needsSamples(remark)))) {
            return ofCall;
        }
        return isUnknown(remark) ? Double.NaN : heat;
    }

    /**
     * Returns whether a caller should be in a profile, and is in neither. Samples leave out what is cold, but a function
     * in which the compiler acted on them must have had some.
     */
    private boolean isUnknown(Remark remark) {
        return callersA.find(remark) < 0 && callersB.find(remark) < 0 && (!sampled || (isGo && needsSamples(remark)));
    }

    /** Go names a caller only where heat decided. */
    private static boolean needsSamples(Remark remark) {
        return remark.kind() != Observation.Kind.INLINE || !remark.caller().isEmpty();
    }

    private Outcome outcome(CallerIndex callers, @Nullable Remark own, Remark either, int times) {
        if (own == null) {
            return new Outcome(times, "", callers.count(either));
        }
        return new Outcome(times, own.reason(), Double.isNaN(own.count()) ? callers.count(own) : own.count());
    }

    private static double share(CallerIndex callers, Outcome outcome) {
        return Double.isNaN(outcome.count()) ? 0 : callers.table().share(outcome.count());
    }
}
