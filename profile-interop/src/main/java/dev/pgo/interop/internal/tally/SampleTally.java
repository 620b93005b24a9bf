package dev.pgo.interop.internal.tally;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Adds up sampled stacks. A method's record has one counter, the samples taken in the method itself, and a
 * {@link SiteKind#CALL} site for each place that it called from, whose target is its heaviest callee. Every schema is 0: samples say nothing of the code.
 *
 * <p>Weights are signed, as pprof's are. A sum that overflows or ends below zero is an {@link ArithmeticException}.
 */
public final class SampleTally {
    /**
     * One level of a stack.
     *
     * @param startLine of the method, or 0
     * @param offset the place in the method
     * @param line of that place, or 0
     */
    public record Frame(String method, String source, int startLine, int offset, int line) {}

    private record Edge(String caller, int offset, String callee) {}

    private record Calls(int line, Map<String, Long> callees) {}

    private static final class Method {
        final SortedMap<Integer, Calls> calls = new TreeMap<>();
        final Frame first;
        long self;

        Method(Frame first) {
            this.first = first;
        }
    }

    private final Map<String, Method> methods = new HashMap<>();

    /** Adds a stack, leaf first. A call that recursion repeats counts once. */
    public void stack(List<Frame> frames, long weight) {
        if (frames.isEmpty()) {
            return;
        }
        self(frames.get(0), weight);
        Set<Edge> seen = new HashSet<>();
        for (int i = 1; i < frames.size(); i++) {
            Frame caller = frames.get(i);
            Frame callee = frames.get(i - 1);
            if (seen.add(new Edge(caller.method, caller.offset, callee.method))) {
                call(caller, callee, weight);
            }
        }
    }

    public void self(Frame frame, long weight) {
        Method method = method(frame);
        method.self = Math.addExact(method.self, weight);
    }

    public void call(Frame caller, Frame callee, long weight) {
        method(callee);
        method(caller)
                .calls
                .computeIfAbsent(caller.offset, unused -> new Calls(caller.line, new HashMap<>()))
                .callees
                .merge(callee.method, weight, Math::addExact);
    }

    public List<MethodProfile> records() {
        List<MethodProfile> records = new ArrayList<>();
        methods.forEach((name, method) -> {
            List<Site> sites = new ArrayList<>();
            List<Histogram> histograms = new ArrayList<>();
            method.calls.forEach((offset, calls) -> {
                List<Histogram.Value> values = new ArrayList<>();
                calls.callees.forEach((callee, weight) -> values.add(new Histogram.Value(callee, count(weight))));
                values.sort(null);
                String target = Collections.max(values, Comparator.comparingLong(Histogram.Value::count))
                        .name();
                sites.add(new Site(SiteKind.CALL, offset, offset, 0, calls.line, target, false, false));
                histograms.add(new Histogram(values, 0));
            });
            int line = method.first.startLine;
            List<Block> body = List.of(Block.of(0, 0, line, line, Block.Exit.UNKNOWN, 0));
            MethodShape shape =
                    new MethodShape(name, 0, method.first.source, false, true, body, List.of(), List.of(), sites);
            records.add(new MethodProfile(Counts.of(shape, new long[] {count(method.self)}, histograms)));
        });
        return records;
    }

    private Method method(Frame frame) {
        return methods.computeIfAbsent(frame.method, unused -> new Method(frame));
    }

    private static long count(long weight) {
        if (weight < 0) {
            throw new ArithmeticException("a negative weight");
        }
        return weight;
    }
}
