package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a function's flow graph from its blocks.
 *
 * <p>LLVM puts a block of its own on each critical edge that it counts, and an edit anywhere in the function changes
 * which edges those are. So such blocks become edges again, and the graph is the same wherever the counters stand.
 */
final class GraphBuilder {
    private static final int CONSTANTS = 16_383;

    /** An edge, with the counters of the empty blocks that lay on it. */
    private record Link(IrBlock to, List<Integer> counters, int value) {}

    private final FunctionReader function;
    private final Map<String, IrBlock> byLabel = new HashMap<>();
    private final Map<String, Integer> waysIn = new HashMap<>();
    // The blocks that stay, in order.
    private final Map<IrBlock, List<Link>> links = new LinkedHashMap<>();

    /** Takes a function, and whether its counters were placed by LLVM, as opposed to clang's front end. */
    GraphBuilder(FunctionReader function, boolean irLevel) {
        this.function = function;
        List<IrBlock> blocks = withoutJumps(function.blocks());
        blocks = irLevel ? Rotation.undo(blocks) : blocks;
        for (IrBlock block : blocks) {
            byLabel.put(block.label, block);
            block.ways.forEach(way -> waysIn.merge(way.label(), 1, Integer::sum));
        }
        for (IrBlock block : blocks) {
            if (!isEdge(block) || links.isEmpty()) {
                link(block);
            }
        }
    }

    /** Bypasses the blocks that do nothing at all, which LLVM adds before and after loops. */
    private static List<IrBlock> withoutJumps(List<IrBlock> blocks) {
        Map<String, String> onward = new HashMap<>();
        List<IrBlock> kept = new ArrayList<>();
        for (IrBlock block : blocks) {
            boolean idle = !kept.isEmpty() && block.onlyJumps() && block.counters.isEmpty() && block.sites.isEmpty();
            // One block of an empty endless loop has to stay.
            if (idle && !last(onward, block.ways.get(0).label()).equals(block.label)) {
                onward.put(block.label, last(onward, block.ways.get(0).label()));
            } else {
                kept.add(block);
            }
        }
        kept.forEach(block -> block.ways.replaceAll(way -> new IrBlock.Way(last(onward, way.label()), way.value())));
        return kept;
    }

    private static String last(Map<String, String> onward, String label) {
        String last = label;
        for (String next = onward.get(last); next != null; next = onward.get(last)) {
            last = next;
        }
        return last;
    }

    private boolean isEdge(IrBlock block) {
        return block.onlyJumps() && block.sites.isEmpty() && waysIn.getOrDefault(block.label, 0) == 1;
    }

    private void link(IrBlock block) {
        Map<IrBlock, List<Link>> byTarget = new LinkedHashMap<>();
        for (IrBlock.Way way : block.ways) {
            Link link = follow(way);
            byTarget.computeIfAbsent(link.to, to -> new ArrayList<>()).add(link);
        }
        List<Link> own = new ArrayList<>();
        links.put(block, own);
        byTarget.forEach((to, parallel) -> {
            // Of ways without a counter, only the sum can be known.
            List<Link> uncounted =
                    parallel.stream().filter(link -> link.counters.isEmpty()).toList();
            if (uncounted.size() > 1) {
                parallel.removeIf(link -> link.counters.isEmpty());
                parallel.add(uncounted.get(0));
            }
            for (Link link : parallel) {
                own.add(parallel.size() == 1 ? link : caseOf(link));
                // Arms that do much the same are told apart by their cases.
                if (parallel.size() == 1 && link.value != 0) {
                    to.constants += link.value;
                }
            }
        });
    }

    private Link follow(IrBlock.Way way) {
        List<Integer> counters = new ArrayList<>(1);
        IrBlock to = byLabel.get(way.label());
        for (int steps = 0; to != null && isEdge(to) && steps < byLabel.size(); steps++) {
            counters.addAll(to.counters);
            to = byLabel.get(to.ways.get(0).label());
        }
        if (to == null || isEdge(to)) {
            throw new IllegalArgumentException();
        }
        return new Link(to, counters, way.value());
    }

    /** Two blocks have one edge at most, so each of several cases with one target gets an empty block. */
    private Link caseOf(Link link) {
        IrBlock block = new IrBlock("");
        block.exit = Block.Exit.NEXT;
        block.constants = link.value;
        block.locate(link.to.line);
        links.put(block, new ArrayList<>(List.of(new Link(link.to, List.of(), 0))));
        return new Link(block, link.counters, link.value);
    }

    Code build(String name) {
        Map<IrBlock, Integer> indices = new HashMap<>();
        links.keySet().forEach(block -> indices.put(block, indices.size()));
        Probe[] probes = new Probe[function.counterCount()];
        Arrays.fill(probes, Probe.NOWHERE);
        List<Block> blocks = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        List<Call> calls = new ArrayList<>();
        List<Site> sites = new ArrayList<>();
        links.forEach((block, out) -> {
            int index = blocks.size();
            int offset = index == 0 ? 0 : blocks.get(index - 1).lastOffset() + 1;
            blocks.add(toBlock(block, offset));
            block.counters.forEach(counter ->
                    probes[counter] = new Probe(block.head != null ? Probe.Kind.SELECT : Probe.Kind.BLOCK, index));
            block.calls.forEach(call -> calls.add(new Call(index, call.target(), call.line())));
            block.sites.forEach(site -> sites.add(site.placed(offset + site.offset(), index, site.line())));
            out.sort(Comparator.comparingInt(link -> indices.getOrDefault(link.to, -1)));
            for (Link link : out) {
                link.counters.forEach(counter -> probes[counter] = Probe.edge(edges.size()));
                edges.add(new Edge(index, indices.getOrDefault(link.to, -1)));
            }
        });
        sites.sort(null);
        return new Code(
                new MethodShape(name, function.hash(), "", true, true, blocks, edges, calls, sites),
                List.of(probes),
                List.of());
    }

    private static Block toBlock(IrBlock block, int offset) {
        long operations = Fingerprint.mix(block.operations, block.head != null ? 1 : 0);
        return new Block(
                offset,
                offset + Math.max(0, block.instructions - 1),
                block.line,
                block.lastLine,
                block.exit,
                block.handler,
                (int) operations | 1,
                block.constants == 0 ? 0 : 1 + (int) Long.remainderUnsigned(block.constants, CONSTANTS),
                block.instructions,
                (int) Fingerprint.mix(operations, block.constants) | 1,
                null);
    }
}
