package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the calls that are hot in one Go profile only. A hot call may inline a function 25 times as large. */
final class HotCallFlips {
    private record Call(int method, int site) {}

    private record Edge(Call call, String callee, double weight) {}

    private final Join join;
    private final Chance chance;
    private final FlipList findings;
    private final Map<Call, List<String>> hotA;
    private final Map<Call, List<String>> hotB;
    private final Set<String> small = new HashSet<>();

    HotCallFlips(Join join, Chance chance, FlipList findings) {
        this.join = join;
        this.chance = chance;
        this.findings = findings;
        hotA = hotCallees(join.a());
        hotB = hotCallees(join.b());
        small.addAll(join.a().header().facts().table("inlined").keySet());
        small.addAll(join.b().header().facts().table("inlined").keySet());
    }

    /** Takes the edges up to the one that crosses 99% of their weight. Like the compiler, it breaks ties by name. */
    private static Map<Call, List<String>> hotCallees(MethodTable table) {
        List<Edge> edges = new ArrayList<>();
        for (int method = 0; method < table.size(); method++) {
            List<Site> sites = table.shape(method).sites();
            for (int site = 0; site < sites.size(); site++) {
                if (sites.get(site).kind() == SiteKind.CALL) {
                    for (Histogram.Value callee : table.site(method, site).values()) {
                        edges.add(new Edge(new Call(method, site), callee.name(), Unsigned.toDouble(callee.count())));
                    }
                }
            }
        }
        edges.sort(Comparator.comparingDouble((Edge edge) -> -edge.weight)
                .thenComparingInt(edge -> edge.call.method)
                .thenComparing(Edge::callee));
        double missing =
                CompilerRules.HOT * edges.stream().mapToDouble(Edge::weight).sum();
        Map<Call, List<String>> hot = new HashMap<>();
        for (int i = 0; i < edges.size() && missing >= 0; i++) {
            Edge edge = edges.get(i);
            hot.computeIfAbsent(edge.call, call -> new ArrayList<>()).add(edge.callee);
            missing -= edge.weight;
        }
        return hot;
    }

    void examine(int row) {
        SampledCalls calls = new SampledCalls(join, row);
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        for (int i = 0; i < calls.a.sites.size(); i++) {
            Call inA = new Call(methodA, i);
            for (String callee : hotA.getOrDefault(inA, List.of())) {
                Call inB =
                        new Call(methodB, calls.a.counterpart(i, join.pairing().nameInB(callee)));
                if (!hotB.containsKey(inB) && report(inA, inB, callee, true)) {
                    break;
                }
            }
        }
        for (int j = 0; j < calls.b.sites.size(); j++) {
            Call inB = new Call(methodB, j);
            for (String callee : hotB.getOrDefault(inB, List.of())) {
                Call inA = new Call(methodA, calls.b.counterpart(j, callee));
                if (!hotA.containsKey(inA) && report(inA, inB, callee, false)) {
                    break;
                }
            }
        }
    }

    /** Adds the flip of a call that is hot on one side only, and returns whether heat decides on its callee at all. */
    private boolean report(Call inA, Call inB, String callee, boolean isHotInA) {
        MethodTable a = join.a();
        MethodTable b = join.b();
        MethodShape method = inB.site < 0 ? a.shape(inA.method) : b.shape(inB.method);
        if (!dependsOnHeat(isHotInA ? a : b, method.name(), callee)) {
            return false;
        }
        Site site = method.sites().get(inB.site < 0 ? inA.site : inB.site);
        double countA = count(a, inA);
        double countB = count(b, inB);
        double shareA = a.share(countA);
        double shareB = b.share(countB);
        findings.add(
                new Place(method, site.offset(), site.line(), shareA, shareB),
                callee,
                new Verdict(
                        Flip.Kind.INLINE,
                        new Choice.Heat(true, isHotInA, shareA),
                        new Choice.Heat(true, !isHotInA, shareB),
                        2 * Math.abs(shareA - shareB) / (shareA + shareB),
                        chance.differ(countA, a.total(), countB, b.total())));
        return true;
    }

    private static double count(MethodTable table, Call call) {
        return call.site < 0
                ? 0
                : Unsigned.toDouble(table.site(call.method, call.site).total());
    }

    /**
     * Returns whether the top callees of a line are targets of one indirect call. Samples do not say so, and a line can
     * hold several direct calls. Methods of one name are; so are functions of which each profile saw only its own.
     */
    static boolean areTargetsOfOneCall(Targets a, Targets b) {
        MethodName one = MethodName.of(a.ranked().get(0).name());
        MethodName other = MethodName.of(b.ranked().get(0).name());
        if (isMethod(one) || isMethod(other)) {
            return isMethod(one) && isMethod(other) && one.simpleName().equals(other.simpleName());
        }
        return a.share(other.stored()) + b.share(one.stored()) == 0
                && !(one.isNumbered() && other.isNumbered())
                && !one.group().equals("runtime")
                && !other.group().equals("runtime");
    }

    private static boolean isMethod(MethodName name) {
        return !name.simpleOwner().isEmpty() && !name.isNumbered();
    }

    /** Assembly, closures passed as values and the compiler's own calls are never inlined; a small function always is. */
    private boolean dependsOnHeat(MethodTable table, String caller, String callee) {
        int listed = table.find(callee);
        return !small.contains(callee)
                && !callee.equals(caller)
                && !MethodName.of(callee).isNumbered()
                && !(listed >= 0 && table.shape(listed).source().endsWith(".s"))
                && !(callee.startsWith("runtime.") && !caller.startsWith("runtime."));
    }
}
