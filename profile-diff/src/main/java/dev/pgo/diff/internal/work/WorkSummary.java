package dev.pgo.diff.internal.work;

import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Where one profile's work went. Amounts cover all its runs. Every list has the most work first, and none without. */
public final class WorkSummary {
    private final Profile profile;
    private final CallGraph graph;
    private final Map<String, Row> methods = new LinkedHashMap<>();
    private final List<Row> calls = new ArrayList<>();
    private double total;

    /**
     * A method, class, package or call, with its work.
     *
     * @param name for a call, that of the method that makes it
     * @param source the source file's name, or empty
     * @param line of the method or call, or 0
     * @param callee the method that a call reaches; otherwise empty
     * @param own its own instructions, and those inside the JDK beneath it if they were counted
     * @param withCallees the work of a method or call with that of its callees. A class or package has only its own
     * @param inCallee a call's part of its callee's own work, without what the callee calls in turn
     * @param isEstimate whether {@code withCallees} rests on a callee whose work was shared out by numbers of calls
     */
    public record Row(
            String name,
            String source,
            int line,
            String callee,
            double own,
            double withCallees,
            double inCallee,
            boolean isEstimate) {
        private static Row of(String name, String source, int line, String callee, double own) {
            return new Row(name, source, line, callee, own, own, own, false);
        }

        private Row plus(Row other) {
            return of(name, source, line, callee, own + other.own);
        }

        private Row plusCallee(double work, boolean estimated) {
            return new Row(name, source, line, callee, own, withCallees + work, inCallee, isEstimate || estimated);
        }
    }

    /** Sums up a profile that has a {@link Work#total}, given its own graph. */
    public WorkSummary(Profile profile, CallGraph graph) {
        this.profile = profile;
        this.graph = graph;
        Map<String, Double> entries = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            if (method.counts().total() > 0) {
                add(method.counts());
                entries.merge(method.name(), Unsigned.toDouble(method.counts().entries()), Double::sum);
            }
        }
        Map<String, List<String>> callees = new LinkedHashMap<>();
        for (String method : methods.keySet()) {
            callees.put(
                    method,
                    graph.callees(method).stream()
                            .map(CallEdge::callee)
                            .filter(methods::containsKey)
                            .toList());
        }
        CalleesFirst order = new CalleesFirst(callees);
        for (String method : order.methods()) {
            handUp(method, entries.getOrDefault(method, 0.0), order);
        }
    }

    /** Returns all the work. */
    public double total() {
        return total;
    }

    /** Returns one method's work, if it ran. */
    public Optional<Row> method(String name) {
        return Optional.ofNullable(methods.get(name));
    }

    /** Returns the methods by their own work. */
    public List<Row> methods() {
        return ranked(methods.values(), Row::own);
    }

    /** Returns the methods by their work with callees. */
    public List<Row> methodsWithCallees() {
        return ranked(methods.values(), Row::withCallees);
    }

    /** Returns the calls, by the work beneath them in measured methods or in the JDK. */
    public List<Row> calls() {
        return ranked(calls, Row::withCallees);
    }

    /** Returns the calls by {@link Row#inCallee()}. By all the work beneath them, the chain from main would lead. */
    public List<Row> callsByCallee() {
        return ranked(calls, Row::inCallee);
    }

    /** Returns the classes. */
    public List<Row> classes() {
        return grouped(method -> JvmName.assume(method).owner());
    }

    /** Returns the packages. The unnamed one has an empty name. */
    public List<Row> packages() {
        return grouped(method -> JvmName.assume(method).group());
    }

    private void add(Counts counts) {
        MethodShape shape = counts.shape();
        double work = Work.of(counts, profile.header());
        methods.merge(shape.name(), Row.of(shape.name(), shape.source(), shape.line(), "", work), Row::plus);
        total += work;
        for (int i = 0; i < shape.sites().size(); i++) {
            double inJdk = Work.ofSite(counts, i, profile.header());
            if (inJdk > 0) {
                Site site = shape.sites().get(i);
                calls.add(Row.of(shape.name(), shape.source(), site.line(), site.target(), inJdk));
            }
        }
    }

    /** Shares a method's work among its callers. What code that was not measured called stays with the method. */
    private void handUp(String name, double entries, CalleesFirst order) {
        Row callee = Objects.requireNonNull(methods.get(name));
        List<CallEdge> edges = new ArrayList<>();
        double fromOutside = entries;
        double carried = 0;
        for (CallEdge edge : graph.callers(name)) {
            Row caller = methods.get(edge.caller().name());
            if (caller != null && order.carries(caller.name, name)) {
                edges.add(edge);
                carried += Unsigned.toDouble(edge.count());
            } else if (caller != null && !caller.name.equals(name)) {
                methods.put(caller.name, caller.plusCallee(0, true));
            }
            fromOutside -= Unsigned.toDouble(edge.count());
        }
        for (CallEdge edge : edges) {
            double part = Unsigned.toDouble(edge.count()) / (carried + Math.max(0, fromOutside));
            double work = part * callee.withCallees;
            boolean estimated = callee.isEstimate || edge.isEstimate() || part < 1;
            MethodShape caller = edge.caller();
            calls.add(
                    new Row(caller.name(), caller.source(), edge.line(), name, 0, work, part * callee.own, estimated));
            methods.computeIfPresent(caller.name(), (key, row) -> row.plusCallee(work, estimated));
        }
    }

    private List<Row> grouped(UnaryOperator<String> groupOf) {
        Map<String, Row> groups = new LinkedHashMap<>();
        for (Row method : methods.values()) {
            String group = groupOf.apply(method.name);
            groups.merge(group, Row.of(group, "", 0, "", method.own), Row::plus);
        }
        return ranked(groups.values(), Row::own);
    }

    private static List<Row> ranked(Collection<Row> rows, ToDoubleFunction<Row> work) {
        return rows.stream().sorted(Comparator.comparingDouble(work).reversed()).toList();
    }
}
