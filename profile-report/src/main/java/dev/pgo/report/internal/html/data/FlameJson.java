package dev.pgo.report.internal.html.data;

import static java.util.Comparator.comparingDouble;

import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.internal.work.WorkSummary.Row;
import dev.pgo.report.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The calls that carry the most work, from which the page's script unfolds a flame view. */
final class FlameJson {
    private static final int MOST_CALLS = 1500;
    /** A method with so much of the work is listed however few counts it has itself. */
    private static final double PROMINENT = 0.01;
    /** What rounding leaves of work that callers account for, as a fraction of the method's. */
    private static final double ROUNDING = 1e-9;

    /**
     * All calls from one method to another.
     *
     * @param caller empty where it was not measured, as for {@code main}
     * @param inJdk whether the work is the JDK's, which has nothing below it
     */
    private record Call(String caller, String callee, boolean inJdk) {}

    /** Calls refer to methods by their index in {@code names}, and to the top by -1. */
    private record Data(List<Object> names, List<CallRow> calls, List<Double> totals, String unit) {}

    private record CallRow(int caller, int callee, List<Double> work, List<Double> whole) implements Json.Row {}

    /** The work beneath a call, and all the work of its callee, on each side. */
    private final class Amounts {
        final double[] work = new double[totals.length];
        final double[] whole = new double[totals.length];
    }

    private final CallsJson calls;
    private final String unit;
    private final double[] totals;
    private final Map<Call, Amounts> all = new LinkedHashMap<>();
    private final List<Map.Entry<Call, Amounts>> kept;

    /** Takes each side's number of runs or operations. Every side must have work. */
    FlameJson(CallsJson calls, String unit, double... units) {
        this.calls = calls;
        this.unit = unit;
        totals = new double[units.length];
        for (int side = 0; side < units.length; side++) {
            addSide(side, calls.sides().get(side).work().orElseThrow(), units[side]);
        }
        kept = all.entrySet().stream()
                .sorted(comparingDouble(call -> -share(call.getValue())))
                .limit(MOST_CALLS)
                .toList();
    }

    /** Returns the methods that the view shows large. */
    List<String> prominent() {
        return kept.stream()
                .filter(call -> share(call.getValue()) >= PROMINENT)
                .map(call -> call.getKey().callee())
                .toList();
    }

    ScriptJson build(Links links) {
        List<String> names = new ArrayList<>();
        Map<Call, Integer> nodes = new HashMap<>(Map.of(new Call("", "", false), -1));
        List<CallRow> rows = new ArrayList<>();
        for (Map.Entry<Call, Amounts> entry : kept) {
            Call call = entry.getKey();
            List<Integer> row = new ArrayList<>();
            for (Call end : List.of(new Call("", call.caller(), false), new Call("", call.callee(), call.inJdk()))) {
                row.add(nodes.computeIfAbsent(end, key -> {
                    names.add(key.callee());
                    return names.size() - 1;
                }));
            }
            rows.add(new CallRow(
                    row.get(0), row.get(1), Sides.list(entry.getValue().work), Sides.list(entry.getValue().whole)));
        }
        return ScriptJson.of(new Data(links.to(names), rows, Sides.list(totals), unit));
    }

    private double share(Amounts amounts) {
        return Sides.largest(Sides.shares(amounts.work, totals));
    }

    private void addSide(int side, WorkSummary work, double units) {
        totals[side] = work.total() / units;
        Map<String, Double> ofJdk = new HashMap<>();
        work.calls().forEach(call -> ofJdk.merge(call.callee(), call.own(), Double::sum));
        Map<String, Double> called = new HashMap<>();
        for (Row call : work.calls()) {
            boolean inJdk = call.own() > 0;
            double whole = inJdk
                    ? ofJdk.getOrDefault(call.callee(), 0.0)
                    : work.method(call.callee()).orElseThrow().withCallees();
            add(side, new Call(call.name(), call.callee(), inJdk), call.withCallees() / units, whole / units);
            called.merge(call.callee(), inJdk ? 0 : call.withCallees(), Double::sum);
        }
        for (Row method : work.methodsWithCallees()) {
            double rest = method.withCallees() - called.getOrDefault(method.name(), 0.0);
            if (rest > ROUNDING * method.withCallees()) {
                add(side, new Call("", method.name(), false), rest / units, method.withCallees() / units);
            }
        }
    }

    private void add(int side, Call call, double work, double whole) {
        Amounts amounts = all.computeIfAbsent(
                new Call(calls.nameOnPage(side, call.caller()), calls.nameOnPage(side, call.callee()), call.inJdk()),
                key -> new Amounts());
        amounts.work[side] += work;
        amounts.whole[side] = whole;
    }
}
