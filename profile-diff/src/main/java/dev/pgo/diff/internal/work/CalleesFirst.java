package dev.pgo.diff.internal.work;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders methods so that an amount can be handed from callees up to callers in one pass. The calls that close a cycle
 * are those that lead to a later method; they carry nothing, so recursion counts no amount twice.
 */
public final class CalleesFirst {
    private final Map<String, List<String>> callees;
    private final Set<String> seen = new HashSet<>();
    private final Map<String, Integer> order = new LinkedHashMap<>();

    private record Visit(String method, Iterator<String> callees) {}

    /** Walks from the methods that nothing calls, and then from the rest, in the map's order. */
    public CalleesFirst(Map<String, List<String>> callees) {
        this.callees = callees;
        Set<String> called = new HashSet<>();
        callees.values().forEach(called::addAll);
        callees.keySet().stream().filter(method -> !called.contains(method)).forEach(this::walk);
        callees.keySet().forEach(this::walk);
    }

    public Set<String> methods() {
        return order.keySet();
    }

    public boolean carries(String caller, String callee) {
        return order.getOrDefault(caller, -1) > order.getOrDefault(callee, Integer.MAX_VALUE);
    }

    private void walk(String root) {
        Deque<Visit> stack = new ArrayDeque<>();
        enter(root, stack);
        while (!stack.isEmpty()) {
            Visit top = stack.getFirst();
            if (top.callees.hasNext()) {
                enter(top.callees.next(), stack);
            } else {
                order.put(stack.pop().method, order.size());
            }
        }
    }

    private void enter(String method, Deque<Visit> stack) {
        if (seen.add(method)) {
            stack.push(new Visit(method, callees.getOrDefault(method, List.of()).iterator()));
        }
    }
}
