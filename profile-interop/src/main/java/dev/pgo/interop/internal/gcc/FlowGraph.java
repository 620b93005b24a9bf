package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a function's notes into {@link Code}. GCC's entry and exit blocks have no code, and are left out. */
final class FlowGraph {
    private static final int FIRST = Gcno.EXIT + 1;

    /** An edit seldom falls between lines that are nearer than this. */
    private static final int NEAR = 8;

    private final Gcno.Function function;
    private final List<List<Gcno.Arc>> arcsFrom = new ArrayList<>();

    private FlowGraph(Gcno.Function function) {
        this.function = function;
        for (int i = 0; i < function.blocks(); i++) {
            arcsFrom.add(new ArrayList<>(2));
        }
        function.arcs().forEach(arc -> arcsFrom.get(arc.from()).add(arc));
    }

    /** Returns the code of a record that has only arcs, since the notes do not tell where values are counted. */
    static Code of(String name, Gcno.Function function, Version version) {
        List<Edge> edges = function.arcs().stream()
                .filter(arc -> arc.from() != Gcno.ENTRY && arc.to() != Gcno.EXIT)
                .map(FlowGraph::edge)
                .distinct()
                .sorted()
                .toList();
        List<Probe> counters = new ArrayList<>();
        List<Probe> uncounted = new ArrayList<>();
        for (Gcno.Arc arc : function.arcs()) {
            Probe probe = probe(arc, edges);
            if (arc.counted()) {
                counters.add(probe);
            } else if (probe.kind() == Probe.Kind.EXIT || probe.kind() == Probe.Kind.REENTRY) {
                uncounted.add(probe);
            }
        }
        List<Block> blocks = IntStream.range(FIRST, function.blocks())
                .mapToObj(new FlowGraph(function)::block)
                .toList();
        long schema = Records.schema(function.graphChecksum(), version, counters.size(), List.of(Records.TOTALS));
        MethodShape graph = new MethodShape(
                name, schema, function.source(), true, true, blocks, edges, List.of(), List.of(Records.TOTALS));
        return new Code(graph, counters, uncounted);
    }

    /**
     * Returns whether GCC would take a record that has its code: no arc is negative, and each value site ran as often as
     * some block. {@link Counts#flow()} takes a negative arc for zero, which leaves its blocks out of balance.
     */
    static boolean addsUp(Counts record) {
        Code code = Objects.requireNonNull(record.shape().code());
        Counts flow = record.flow();
        MethodShape graph = code.graph();
        long[] in = new long[graph.blocks().size()];
        long[] out = new long[in.length];
        in[0] = flow.entries();
        for (int i = 0; i < graph.edges().size(); i++) {
            in[graph.edges().get(i).to()] += flow.edge(i);
            out[graph.edges().get(i).from()] += flow.edge(i);
        }
        Set<Probe> probes = new HashSet<>(code.uncounted());
        probes.addAll(code.counters());
        Set<Long> blockCounts = new HashSet<>();
        for (int i = 0; i < in.length; i++) {
            long count = flow.block(i);
            blockCounts.add(count);
            // A call may return twice, as fork does, so a block that ends in one may be left more often than entered.
            boolean leaks = probes.contains(new Probe(Probe.Kind.EXIT, i))
                    || graph.blocks().get(i).exit() == Block.Exit.RETURN;
            boolean reentered = probes.contains(new Probe(Probe.Kind.REENTRY, i));
            if ((reentered ? in[i] > count : in[i] != count) || (!leaks && out[i] != count)) {
                return false;
            }
        }
        List<Site> sites = record.shape().sites();
        return IntStream.range(0, sites.size())
                .filter(i -> sites.get(i).kind() == SiteKind.VALUE)
                .allMatch(i -> record.site(i).isEmpty()
                        || blockCounts.contains(record.site(i).total()));
    }

    private static Edge edge(Gcno.Arc arc) {
        return new Edge(arc.from() - FIRST, arc.to() - FIRST);
    }

    private static Probe probe(Gcno.Arc arc, List<Edge> edges) {
        if (arc.from() == Gcno.ENTRY) {
            return arc.to() == FIRST ? Probe.ENTRY : new Probe(Probe.Kind.REENTRY, arc.to() - FIRST);
        }
        return arc.to() == Gcno.EXIT
                ? new Probe(Probe.Kind.EXIT, arc.from() - FIRST)
                : Probe.edge(Collections.binarySearch(edges, edge(arc)));
    }

    /**
     * The notes have no instructions. So a block's fingerprint is how it ends and how many lines it has, and
     * what tells like blocks apart is how many lines away its successors are. Both survive a shift of all lines.
     */
    private Block block(int number) {
        List<Integer> lines = lines(number);
        int first = lines.isEmpty() ? 0 : lines.get(0);
        int last = lines.isEmpty() ? 0 : lines.get(lines.size() - 1);
        List<Gcno.Arc> arcs = arcsFrom.get(number);
        int[] distances = arcs.stream()
                .filter(arc -> arc.to() != Gcno.EXIT)
                .mapToInt(arc -> last == 0 || lines(arc.to()).isEmpty()
                        ? 0
                        : Math.max(-NEAR, Math.min(NEAR, lines(arc.to()).get(0) - last)))
                .toArray();
        boolean calls = arcs.stream().anyMatch(Gcno.Arc::fake);
        Block.Exit exit = switch (distances.length) {
            case 0 -> calls ? Block.Exit.THROW : Block.Exit.RETURN;
            case 1 -> Block.Exit.NEXT;
            case 2 -> Block.Exit.BRANCH;
            default -> Block.Exit.SWITCH;
        };
        int fingerprint = Objects.hash(exit.name(), calls, lines.size()) | (1 << 30);
        int offset = number - FIRST;
        return new Block(
                offset,
                offset,
                first,
                last,
                exit,
                false,
                fingerprint,
                Arrays.hashCode(distances) & Integer.MAX_VALUE,
                0,
                0,
                null);
    }

    private List<Integer> lines(int block) {
        return function.lines().getOrDefault(block, List.of());
    }
}
