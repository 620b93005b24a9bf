package dev.pgo.diff.internal.compilerlog;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Decisions.Observation.Kind;
import dev.pgo.diff.decisions.Decisions.Observation.Outcome;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.compilerlog.JitLog.Attempt;
import dev.pgo.diff.internal.compilerlog.JitLog.Trap;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares what HotSpot did in two runs to the methods that both profiles list. */
final class JitComparer {
    /** A call that ran so often in a run had been reached when its method was compiled. */
    private static final int BUSY = 1_000;

    private final Join join;
    private final JitLog logA;
    private final JitLog logB;
    private final List<Observation> observed = new ArrayList<>();

    JitComparer(Join join, Path fileA, Path fileB) {
        this.join = join;
        logA = read(fileA, join.a());
        logB = read(fileB, join.b());
    }

    private static JitLog read(Path file, MethodTable table) {
        JitLog log = new JitLog(file, method -> table.find(method) >= 0);
        if (log.tiers.isEmpty() && table.total() > 0) {
            throw new ProfileException(
                    file + ": HotSpot compiled none of the profile's methods in it",
                    "Record the same program and input as the profile's, for long enough that it warms up.");
        }
        return log;
    }

    Decisions compare() {
        List<Integer> rows = new ArrayList<>();
        for (int row = 0; row < join.rows(); row++) {
            if (share(row) > 0) {
                rows.add(row);
            }
        }
        rows.sort(Comparator.comparingDouble(this::share).reversed());
        List<Decisions.Tiers> tiers = new ArrayList<>();
        for (int row : rows) {
            Method a = new Method(join.a(), join.inA(row), logA);
            Method b = new Method(join.b(), join.inB(row), logB);
            if (share(row) >= Flip.COLD) {
                tiers.add(new Decisions.Tiers((b.number < 0 ? a : b).shape().name(), a.tier(), b.tier()));
            }
            if (join.isPair(row)) {
                compareTiers(a, b);
                compareCalls(a, b);
                compareTraps(a, b);
            }
        }
        observed.sort(Comparator.comparingDouble(Observation::weight).reversed());
        return new Decisions(observed, 0, tiers);
    }

    private double share(int row) {
        return Math.max(join.shareA(row), join.shareB(row));
    }

    /** Which of the lower tiers a run ends in is a matter of timing. */
    private void compareTiers(Method a, Method b) {
        if ((a.tier() == Decisions.Tiers.TOP) != (b.tier() == Decisions.Tiers.TOP)) {
            add(
                    Kind.TIER,
                    b,
                    "",
                    b.shape().line(),
                    new Outcome(a.tier(), "", a.table.total(a.number)),
                    new Outcome(b.tier(), "", b.table.total(b.number)));
        }
    }

    /** Compares the calls that both runs compiled. One that only one run reached is no decision on inlining. */
    private void compareCalls(Method a, Method b) {
        Map<Integer, Map<String, Attempt>> callsB = b.calls();
        a.calls().forEach((offsetA, attempts) -> {
            Map<String, Attempt> inA = new TreeMap<>();
            attempts.forEach((callee, attempt) -> inA.put(join.pairing().nameInB(callee), attempt));
            int offsetB = a.hasCodeOf(b) ? offsetA : offsetInB(a, b, offsetA, inA.keySet(), callsB);
            Map<String, Attempt> inB = callsB.get(offsetB);
            if (inB != null) {
                compareCall(a, offsetA, inA, b, offsetB, inB);
            }
        });
    }

    /** In edited code, finds a call by its site, or else by its callee within the aligned block. */
    private static int offsetInB(
            Method a, Method b, int offset, Set<String> callees, Map<Integer, Map<String, Attempt>> callsB) {
        Alignment alignment = Alignment.of(a.shape(), b.shape());
        int site = a.site(offset);
        if (site >= 0 && alignment.site(site) >= 0) {
            return b.shape().sites().get(alignment.site(site)).offset();
        }
        int block = a.block(offset) < 0 ? -1 : alignment.block(a.block(offset));
        return callsB.keySet().stream()
                .filter(at -> block >= 0 && b.block(at) == block)
                .filter(at -> callsB.getOrDefault(at, Map.of()).keySet().equals(callees))
                .findFirst()
                .orElse(-1);
    }

    private void compareCall(
            Method a, int offsetA, Map<String, Attempt> inA, Method b, int offsetB, Map<String, Attempt> inB) {
        Set<String> callees = new TreeSet<>(inA.keySet());
        callees.addAll(inB.keySet());
        for (String callee : callees) {
            Attempt before = inA.get(callee);
            Attempt after = inB.get(callee);
            boolean directA = before != null && before.isDirect();
            boolean directB = after != null && after.isDirect();
            boolean inlinedA = before != null && before.inlined();
            boolean inlinedB = after != null && after.inlined();
            if (directA != directB || inlinedA != inlinedB) {
                boolean bothDirect = directA == directB;
                add(
                        bothDirect ? Kind.INLINE : Kind.DEVIRTUALIZE,
                        b,
                        callee,
                        b.line(offsetB),
                        new Outcome((bothDirect ? inlinedA : directA) ? 1 : 0, reason(before, inA), a.count(offsetA)),
                        new Outcome((bothDirect ? inlinedB : directB) ? 1 : 0, reason(after, inB), b.count(offsetB)));
            }
        }
    }

    private static String reason(@Nullable Attempt attempt, Map<String, Attempt> atCall) {
        return attempt != null
                ? attempt.reason()
                : atCall.values().stream()
                        .filter(other -> !other.isDirect())
                        .map(Attempt::reason)
                        .findFirst()
                        .orElse(atCall.isEmpty() ? "virtual call" : "");
    }

    private void compareTraps(Method a, Method b) {
        Map<String, Trap> inA = logA.traps.getOrDefault(a.shape().name(), Map.of());
        Map<String, Trap> inB = logB.traps.getOrDefault(b.shape().name(), Map.of());
        Set<String> reasons = new TreeSet<>(inA.keySet());
        reasons.addAll(inB.keySet());
        for (String reason : reasons) {
            Trap before = inA.get(reason);
            Trap after = inB.get(reason);
            Trap either = after != null ? after : before;
            int timesA = before == null ? 0 : before.times();
            int timesB = after == null ? 0 : after.times();
            if (either != null && timesA != timesB) {
                add(
                        Kind.DEOPTIMIZATION,
                        b,
                        "",
                        either.line(),
                        new Outcome(
                                timesA,
                                timesA == 0 ? "" : reason,
                                a.count((before != null ? before : either).offset())),
                        new Outcome(timesB, timesB == 0 ? "" : reason, b.count(either.offset())));
            }
        }
    }

    private void add(Kind kind, Method method, String callee, int line, Outcome a, Outcome b) {
        double weight = Math.max(join.a().share(a.count()), join.b().share(b.count()));
        observed.add(new Observation(
                kind, method.shape().name(), callee, method.shape().source(), line, a, b, weight));
    }

    /** One side's record of a method, which has the number -1 if there is none. */
    private record Method(MethodTable table, int number, JitLog log) {
        MethodShape shape() {
            return table.shape(number);
        }

        int tier() {
            return number < 0 ? 0 : log.tiers.getOrDefault(shape().name(), 0);
        }

        boolean hasCodeOf(Method other) {
            return shape().schema() == other.shape().schema()
                    && shape().size() == other.shape().size();
        }

        /** A call that stays virtual leaves no event, so those are the busy sites of compiled code that have none. */
        Map<Integer, Map<String, Attempt>> calls() {
            Map<Integer, Map<String, Attempt>> calls = new TreeMap<>(log.calls.getOrDefault(shape().name(), Map.of()));
            for (Site site : tier() == Decisions.Tiers.TOP ? shape().sites() : List.<Site>of()) {
                if (site.kind() == SiteKind.RECEIVER && count(site.offset()) >= BUSY * table.runs()) {
                    calls.putIfAbsent(site.offset(), Map.of());
                }
            }
            return calls;
        }

        int block(int offset) {
            List<Block> blocks = shape().blocks();
            int at = Collections.binarySearch(blocks, Block.at(offset), Comparator.comparingInt(Block::offset));
            return at >= 0 ? at : ~at - 1;
        }

        int site(int offset) {
            List<Site> sites = shape().sites();
            for (int i = 0; i < sites.size(); i++) {
                if (sites.get(i).offset() == offset && sites.get(i).kind() == SiteKind.RECEIVER) {
                    return i;
                }
            }
            return -1;
        }

        double count(int offset) {
            return block(offset) < 0 || !shape().blocksCounted()
                    ? table.total(number)
                    : table.counter(number, block(offset));
        }

        int line(int offset) {
            int site = site(offset);
            return site >= 0
                    ? shape().sites().get(site).line()
                    : block(offset) < 0
                            ? 0
                            : shape().blocks().get(block(offset)).line();
        }
    }
}
