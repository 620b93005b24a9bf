package dev.pgo.merge.internal.carry;

import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjDoubleConsumer;

/**
 * Works out how far to scale up the methods that some builds lacked. A method that is called by name grows as the
 * blocks that call it have grown, so that the two agree. Any other makes up for the share of the builds without it.
 */
final class AddedMethods {
    /** An added method, and its calls in the newest build and in the blend. */
    private static final class Added {
        final MethodProfile method;
        double factor;
        double newestEntries;
        double newestCalls;
        double blendedCalls;
        int unsettledCalls;

        Added(MethodProfile method, double factor) {
            this.method = method;
            this.factor = factor;
        }
    }

    private final Map<String, Added> added = new TreeMap<>();

    /** Takes a method, with the factor that would make up for the builds that lacked it. */
    void add(MethodProfile method, double factor) {
        added.put(method.name(), new Added(method, factor));
    }

    /** Returns each method's factor by name. */
    Map<String, Double> factors(Profile newest, Profile blend) {
        if (added.isEmpty()) {
            return Map.of();
        }
        for (MethodProfile method : newest.methods()) {
            forEachCall(method, (callee, count) -> callee.newestCalls += count);
            Added own = added.get(method.name());
            if (own != null) {
                own.newestEntries = Unsigned.toDouble(method.counts().flow().entries());
            }
        }
        for (MethodProfile method : blend.methods()) {
            if (added.containsKey(method.name())) {
                forEachCall(method, (callee, count) -> callee.unsettledCalls++);
            } else {
                forEachCall(method, (callee, count) -> callee.blendedCalls += count);
            }
        }
        settleCallersFirst();
        Map<String, Double> factors = new HashMap<>();
        added.forEach((name, own) -> factors.put(name, own.factor));
        return factors;
    }

    /** Methods in or behind a recursion are never ready, and keep the factor that they came with. */
    private void settleCallersFirst() {
        Deque<Added> ready = new ArrayDeque<>(
                added.values().stream().filter(own -> own.unsettledCalls == 0).toList());
        while (!ready.isEmpty()) {
            Added own = ready.remove();
            double entries = Unsigned.toDouble(own.method.counts().flow().entries());
            // With more entries than calls it is a callback or a lambda, and its calls say little about it.
            if (entries > 0 && own.newestEntries > 0 && own.newestEntries <= 1.01 * own.newestCalls) {
                own.factor = own.newestEntries * own.blendedCalls / own.newestCalls / entries;
            }
            forEachCall(own.method, (callee, count) -> {
                callee.blendedCalls += own.factor * count;
                if (--callee.unsettledCalls == 0) {
                    ready.add(callee);
                }
            });
        }
    }

    private void forEachCall(MethodProfile caller, ObjDoubleConsumer<Added> action) {
        MethodShape graph = caller.shape().graph();
        if (graph.blocksCounted() && graph.calls().stream().anyMatch(call -> added.containsKey(call.target()))) {
            Counts flow = caller.counts().flow();
            for (Call call : graph.calls()) {
                Added callee = added.get(call.target());
                if (callee != null) {
                    action.accept(callee, Unsigned.toDouble(flow.block(call.block())));
                }
            }
        }
    }
}
