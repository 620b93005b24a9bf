package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Observation;
import dev.pgo.diff.decisions.Observation.Outcome;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.format.name.MethodName;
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
    private final Map<Long, Difference> kept = new HashMap<>();
    private final TreeSet<Difference> coldestFirst = new TreeSet<>(
            Comparator.comparingDouble((Difference found) -> found.heat).thenComparingLong(found -> found.key));

    /** What one log says of a decision. */
    private static final class Side {
        @Nullable
        Remark best;

        int times;

        void add(Remark remark) {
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
            if (found.a.times != found.b.times) {
                observed.add(observe(found, found.a.times, found.b.times));
            }
        }
        observed.sort(Comparator.comparingDouble(Observation::weight).reversed());
        return new Decisions(observed, keys.length - kept.size(), List.of());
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
        long hash = remark.kind().label().hashCode();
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
            double heat = Math.max(callersA.share(remark), callersB.share(remark));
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
        boolean counted = !Double.isNaN(a.count()) || !Double.isNaN(b.count());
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
                counted ? Math.min(1, Math.max(share(callersA, a), share(callersB, b))) : found.heat);
    }

    private Outcome outcome(CallerIndex callers, @Nullable Remark own, Remark either, int times) {
        if (own == null) {
            return new Outcome(times, "", callers.count(either, sampled));
        }
        return new Outcome(times, own.reason(), Double.isNaN(own.count()) ? callers.count(own, sampled) : own.count());
    }

    private static double share(CallerIndex callers, Outcome outcome) {
        return Double.isNaN(outcome.count()) ? 0 : callers.table().share(outcome.count());
    }
}
