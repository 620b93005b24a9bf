package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.decisions.Flip.Choice.Basis;
import dev.pgo.diff.decisions.Flip.Choice.Tests;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Toolchain.CompilerRules.Guards;
import dev.pgo.format.model.Unsigned;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the calls and copies that a compiler would give fast paths for other targets or sizes. */
final class GuardFlips {
    /** The slots of .NET's reservoir. However a merge scaled a sample, it holds no more evidence than this a run. */
    private static final int SAMPLE_SIZE = 32;

    private final Join join;
    private final CompilerRules rules;
    private final Chance chance;
    private final HeatFlips heat;
    private final FlipList findings;

    /** Null unless the compiler is HotSpot. */
    private final @Nullable Hierarchy classesA;

    private final @Nullable Hierarchy classesB;

    GuardFlips(Join join, CompilerRules rules, Chance chance, HeatFlips heat, FlipList findings) {
        this.join = join;
        this.rules = rules;
        this.chance = chance;
        this.heat = heat;
        this.findings = findings;
        boolean jvm = rules.compiler() == CompilerRules.Compiler.HOTSPOT;
        classesA = jvm ? new Hierarchy(join.a()) : null;
        classesB = jvm ? new Hierarchy(join.b()) : null;
    }

    void examine(int row) {
        List<Site> sitesA = join.a().shape(join.inA(row)).sites();
        List<Site> sitesB = join.b().shape(join.inB(row)).sites();
        for (int i = 0; i < sitesA.size(); i++) {
            Guards rule = rules.guards(sitesA.get(i));
            if (rule == null) {
                continue;
            }
            int j = join.status(row) == Status.MATCHED
                    ? Collections.binarySearch(sitesB, sitesA.get(i))
                    : join.alignment(row).site(i);
            if (j >= 0) {
                examine(row, i, j, rule);
            }
        }
    }

    private void examine(int row, int i, int j, Guards rule) {
        Histogram seenA = join.a().site(join.inA(row), i);
        Histogram seenB = join.b().site(join.inB(row), j);
        if (seenA.values().isEmpty() || seenB.values().isEmpty()) {
            return;
        }
        Site siteA = join.a().shape(join.inA(row)).sites().get(i);
        Site site = join.b().shape(join.inB(row)).sites().get(j);
        Targets a = targets(join.a(), site, join.pairing().inB(seenA), chance.perCountA);
        Targets b = targets(join.b(), site, seenB, chance.perCountB);
        Map<String, String> methods = new HashMap<>();
        boolean boundA = false;
        boolean boundB = false;
        if (classesA != null
                && classesB != null
                && site.kind() == SiteKind.RECEIVER
                && !site.target().isEmpty()) {
            List<String> typesA =
                    seenA.values().stream().map(Histogram.Value::name).toList();
            for (String type : typesA) {
                methods.put(join.pairing().nameInB(type), join.pairing().nameInB(classesA.target(type, siteA)));
            }
            for (String type : b.shares().keySet()) {
                methods.put(type, classesB.target(type, site));
            }
            boundA = classesA.hasOneTarget(siteA, typesA, b.shares().keySet());
            boundB = classesB.hasOneTarget(site, b.shares().keySet(), a.shares().keySet());
        }
        boolean hotA = !rule.hotOnly() || heat.hotA.holds(join.inA(row), a.total());
        boolean hotB = !rule.hotOnly() || heat.hotB.holds(join.inB(row), b.total());
        Reading inA = new Reading(rule, rule.allUpTo() > 0 ? a.withoutRare(b) : a, boundA, hotA, methods);
        Reading inB = new Reading(rule, rule.allUpTo() > 0 ? b.withoutRare(a) : b, boundB, hotB, methods);
        List<String> directA = inA.direct();
        List<String> directB = inB.direct();
        if (!directA.equals(directB) && (site.kind() != SiteKind.CALL || areOneCall(row, i, j, a, b))) {
            Flip.Kind kind = site.kind() == SiteKind.VALUE ? Flip.Kind.VALUE : Flip.Kind.RECEIVER;
            boolean sure = hotA == hotB ? isSure(inA, inB) : heat.isSure(a.total(), b.total());
            // Where the count or the classes decide, the shares need not have moved at all.
            boolean byShares = hotA == hotB && a.moved(b) > 0;
            double moved = byShares ? a.moved(b) : 1;
            findings.add(place(row, site, a, b), new Verdict(kind, inA.tests(), inB.tests(), moved, sure));
        }
    }

    /** A line that has another callee in each profile is one indirect call, unless an edit moved the calls. */
    private boolean areOneCall(int row, int i, int j, Targets a, Targets b) {
        SampledCalls calls = new SampledCalls(join, row);
        return HotCallFlips.areTargetsOfOneCall(a, b)
                && calls.a.movedTo(i, a.ranked().get(0).name()) < 0
                && calls.b.movedTo(j, b.ranked().get(0).name()) < 0;
    }

    /** A flip is sure if some difference outlasts moving each side toward the other as far as chance allows. */
    private boolean isSure(Reading a, Reading b) {
        List<String> directA = a.direct();
        List<String> directB = b.direct();
        List<String> nearA = a.toward(b, chance).direct();
        List<String> nearB = b.toward(a, chance).direct();
        return (directA.equals(nearA) && directB.equals(nearB))
                || keepsOneMore(directA, nearA, directB, nearB)
                || keepsOneMore(directB, nearB, directA, nearA);
    }

    private static boolean keepsOneMore(List<String> own, List<String> near, List<String> peer, List<String> peerNear) {
        return own.stream().anyMatch(name -> near.contains(name) && !peer.contains(name) && !peerNear.contains(name));
    }

    /** A sample does not say how often its call ran. The method's largest counter stands in for that. */
    private Place place(int row, Site site, Targets a, Targets b) {
        return new Place(
                join.b().shape(join.inB(row)),
                site.offset(),
                site.line(),
                join.a().share(site.sampled() ? join.a().largestCounter(join.inA(row)) : a.total()),
                join.b().share(site.sampled() ? join.b().largestCounter(join.inB(row)) : b.total()));
    }

    private static Targets targets(MethodTable table, Site site, Histogram seen, double perCount) {
        double trials = Unsigned.toDouble(seen.total()) * perCount;
        double most = SAMPLE_SIZE * (double) Math.max(1, table.header().runs());
        return Targets.of(seen, site.sampled() ? Math.min(trials, most) : trials);
    }

    /** One side of a site as its compiler reads it. */
    private record Reading(Guards rule, Targets targets, boolean bound, boolean hot, Map<String, String> methods) {
        Tests tests() {
            Tests tests = targets.tests(rule);
            if (bound) {
                return new Tests(Basis.ONE_TARGET, List.of(tests.top()), tests.top());
            }
            return hot ? tests : new Tests(Basis.NOT_HOT, List.of(), tests.top());
        }

        /** Returns what gets a fast path. Two types that run one method are one. */
        List<String> direct() {
            return tests().tested().stream()
                    .map(Choice.Value::name)
                    .map(name -> methods.getOrDefault(name, name))
                    .distinct()
                    .toList();
        }

        Reading toward(Reading peer, Chance chance) {
            return new Reading(rule, targets.toward(peer.targets, chance), bound, hot, methods);
        }
    }
}
