package dev.pgo.format.model;

import dev.pgo.format.model.Code.Probe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out the counts that have no counter: a block's count is the sum of its ways in, and also of its ways out.
 *
 * <p>A compiler counts just enough edges for that to have one solution. Where a call did not return, a difference can
 * come out below zero, and is then taken for zero, as clang does.
 */
final class Conservation {
    private final Code code;
    private final MethodShape graph;
    private final int firstEdge;
    // Values are numbered as in Counts.values(). The exits and re-entries come after those.
    private final Map<Probe, Integer> abnormal = new HashMap<>();
    private final Sum[] waysIn;
    private final Sum[] waysOut;
    // For each value, the sums in which it stands.
    private final List<List<Sum>> sums = new ArrayList<>();
    private final Deque<Sum> pending = new ArrayDeque<>();
    private final BitSet known = new BitSet();
    private final long[] values;

    /** The equation "a block's count is the sum of these parts". */
    private static final class Sum {
        final int block;
        final List<Integer> parts = new ArrayList<>(2);
        int unknownParts;
        long knownTotal;

        Sum(int block) {
            this.block = block;
        }
    }

    Conservation(Code code) {
        this.code = code;
        graph = code.graph();
        int blocks = graph.blocks().size();
        firstEdge = 1 + blocks;
        waysIn = new Sum[blocks];
        waysOut = new Sum[blocks];
        for (int i = 0; i < graph.valueCount(); i++) {
            sums.add(new ArrayList<>(2));
        }
        for (int i = 0; i < blocks; i++) {
            waysIn[i] = new Sum(1 + i);
            waysOut[i] = new Sum(1 + i);
            sums.get(1 + i).addAll(List.of(waysIn[i], waysOut[i]));
        }
        addPart(waysIn[0], 0);
        for (int i = 0; i < graph.edges().size(); i++) {
            addPart(waysOut[graph.edges().get(i).from()], firstEdge + i);
            addPart(waysIn[graph.edges().get(i).to()], firstEdge + i);
        }
        for (int i = 0; i < blocks; i++) {
            if (waysOut[i].parts.isEmpty()) {
                valueOf(new Probe(Probe.Kind.EXIT, i));
            }
        }
        code.counters().forEach(this::valueOf);
        code.uncounted().forEach(this::valueOf);
        values = new long[sums.size()];
    }

    /** Returns the graph's {@link Counts#values()} from the record's counters. */
    long[] solve(Counts record) {
        List<Probe> counters = code.counters();
        for (int i = 0; i < counters.size(); i++) {
            Probe probe = counters.get(i);
            if (probe.kind() != Probe.Kind.NOWHERE) {
                // A select is no part of the compiler's graph, so its count must not reach other blocks.
                set(valueOf(probe), probe.kind() == Probe.Kind.SELECT ? 0 : record.counter(i));
            }
        }
        pending.addAll(List.of(waysIn));
        pending.addAll(List.of(waysOut));
        propagate();
        // What is still open could not be counted. It is taken not to have run, the ways into handlers first.
        for (int i = 0; i < graph.edges().size(); i++) {
            if (graph.blocks().get(graph.edges().get(i).to()).handler()) {
                assumeZero(firstEdge + i);
            }
        }
        for (int value = values.length - 1; value >= 0; value--) {
            assumeZero(value);
        }
        for (int i = 0; i < counters.size(); i++) {
            if (counters.get(i).kind() == Probe.Kind.SELECT) {
                splitSelect(counters.get(i).index(), record.counter(i));
            }
        }
        return Arrays.copyOf(values, graph.valueCount());
    }

    /** Returns what each counter would show for counts of the graph. */
    long[] read(Counts flow) {
        long[] given = flow.values();
        for (int i = 0; i < given.length; i++) {
            set(i, given[i]);
        }
        propagate();
        return code.counters().stream()
                .mapToLong(probe -> probe.kind() == Probe.Kind.NOWHERE ? 0 : values[valueOf(probe)])
                .toArray();
    }

    private void splitSelect(int block, long taken) {
        values[1 + block] = taken;
        values[firstEdge + graph.edgeIndex(block - 1, block)] = taken;
        values[firstEdge + graph.edgeIndex(block, block + 1)] = taken;
        values[firstEdge + graph.edgeIndex(block - 1, block + 1)] = less(values[block], taken);
    }

    private int valueOf(Probe probe) {
        return switch (probe.kind()) {
            case ENTRY, NOWHERE -> 0;
            case BLOCK, SELECT -> 1 + probe.index();
            case EDGE -> firstEdge + probe.index();
            case EXIT, REENTRY -> abnormal.computeIfAbsent(probe, this::addAbnormal);
        };
    }

    private int addAbnormal(Probe probe) {
        int value = sums.size();
        sums.add(new ArrayList<>(1));
        addPart((probe.kind() == Probe.Kind.EXIT ? waysOut : waysIn)[probe.index()], value);
        return value;
    }

    private void addPart(Sum sum, int value) {
        sum.parts.add(value);
        sum.unknownParts++;
        sums.get(value).add(sum);
    }

    private void assumeZero(int value) {
        set(value, 0);
        propagate();
    }

    private void set(int value, long count) {
        if (known.get(value)) {
            return;
        }
        known.set(value);
        values[value] = count;
        for (Sum sum : sums.get(value)) {
            if (sum.block != value) {
                sum.unknownParts--;
                sum.knownTotal = Unsigned.add(sum.knownTotal, count);
            }
            pending.add(sum);
        }
    }

    private void propagate() {
        for (Sum sum = pending.poll(); sum != null; sum = pending.poll()) {
            if (sum.unknownParts == 0) {
                set(sum.block, sum.knownTotal);
            } else if (sum.unknownParts == 1 && known.get(sum.block)) {
                long rest = less(values[sum.block], sum.knownTotal);
                for (int part : sum.parts) {
                    set(part, rest);
                }
            }
        }
    }

    private static long less(long whole, long part) {
        return Long.compareUnsigned(whole, part) > 0 ? whole - part : 0;
    }
}
