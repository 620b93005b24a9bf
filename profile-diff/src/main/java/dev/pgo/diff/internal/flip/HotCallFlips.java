package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Choice;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.match.Alignment;
import dev.pgo.format.model.CompilerRules;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.name.MethodName;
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
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        Alignment alignment = join.isPair(row) ? join.alignment(row) : null;
        Set<Integer> paired = new HashSet<>();
        for (int i = 0; methodA >= 0 && i < join.a().shape(methodA).sites().size(); i++) {
            int j = alignment == null ? Alignment.NONE : alignment.site(i);
            paired.add(j);
            examine(new Call(methodA, i), new Call(methodB, j));
        }
        for (int j = 0; methodB >= 0 && j < join.b().shape(methodB).sites().size(); j++) {
            if (!paired.contains(j)) {
                examine(new Call(methodA, Alignment.NONE), new Call(methodB, j));
            }
        }
    }

    private void examine(Call inA, Call inB) {
        boolean isHotInA = hotA.containsKey(inA);
        if (isHotInA == hotB.containsKey(inB)) {
            return;
        }
        MethodTable a = join.a();
        MethodTable b = join.b();
        double countA = inA.site < 0
                ? 0
                : Unsigned.toDouble(a.site(inA.method, inA.site).total());
        double countB = inB.site < 0
                ? 0
                : Unsigned.toDouble(b.site(inB.method, inB.site).total());
        MethodShape method = inB.site < 0 ? a.shape(inA.method) : b.shape(inB.method);
        Site site = method.sites().get(inB.site < 0 ? inA.site : inB.site);
        double shareA = a.share(countA);
        double shareB = b.share(countB);
        for (String callee : isHotInA ? hotA.getOrDefault(inA, List.of()) : hotB.getOrDefault(inB, List.of())) {
            if (dependsOnHeat(isHotInA ? a : b, method.name(), callee)) {
                findings.add(
                        new Place(method, site.offset(), site.line(), shareA, shareB),
                        callee,
                        new Verdict(
                                Flip.Kind.INLINE,
                                new Choice.Heat(true, isHotInA, shareA),
                                new Choice.Heat(true, !isHotInA, shareB),
                                2 * Math.abs(shareA - shareB) / (shareA + shareB),
                                chance.differ(countA, a.total(), countB, b.total())));
                return;
            }
        }
    }

    /**
     * Returns whether the top callees of a line are targets of one indirect call. Samples do not say so, and a line can
     * hold several direct calls. Methods of one name are; so are functions of which each profile saw only its own.
     */
    static boolean areRivals(Targets a, Targets b) {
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
