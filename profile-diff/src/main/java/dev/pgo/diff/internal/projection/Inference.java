package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Code.Probe;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.MethodShape.Branch;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Infers the counts of a flow graph that has not run, from counts of code that aligns with parts of it.
 *
 * <p>First each aligned block and edge takes its partner's count. Then {@link FlowSolver} spreads what those leave over
 * through the new code, evenly at each new branch. Last, {@link Circulation} makes all of it conserve flow. There an
 * aligned count outweighs a guess, so a new test for an error gets none of a loop that is known to have run on.
 */
final class Inference {
    private static final long ALIGNED = 1000;
    private static final long GUESSED = 1;

    /** Callers vouch for the entries. */
    private static final long ENTRIES = 3 * ALIGNED;

    private final MethodShape record;
    private final MethodShape graph;
    private final int blocks;
    private final List<Edge> edges;
    private final double[] blockTargets;
    private final double[] edgeTargets;
    private final BitSet knownBlocks = new BitSet();
    private final BitSet knownEdges = new BitSet();
    // What left each block, and entered it, other than by an edge.
    private final double[] exits;
    private final double[] reentries;
    private final Histogram[] sites;
    // The count of each site's block when it saw its histogram.
    private final double[] siteRuns;
    private double entries = Double.NaN;

    Inference(MethodShape record) {
        this.record = record;
        graph = record.graph();
        blocks = graph.blocks().size();
        edges = graph.edges();
        blockTargets = new double[blocks];
        edgeTargets = new double[edges.size()];
        exits = new double[blocks];
        reentries = new double[blocks];
        sites = new Histogram[graph.sites().size()];
        Arrays.fill(sites, Histogram.EMPTY);
        siteRuns = new double[sites.length];
    }

    /** Sets the entries, which otherwise are those of the first counts that are taken. */
    void enter(double count) {
        entries = count;
    }

    /** Takes the counts of another graph, times a factor, for the aligned parts that have none yet. */
    void take(Counts flow, Aligner.Maps partners, double factor) {
        MethodShape other = flow.shape();
        entries = Double.isNaN(entries) ? factor * Unsigned.toDouble(flow.entries()) : entries;
        double[] in = new double[other.blocks().size()];
        double[] out = new double[in.length];
        in[0] = Unsigned.toDouble(flow.entries());
        BitSet taken = new BitSet();
        for (int i = 0; i < in.length; i++) {
            int block = partners.blocks().inB(i);
            taken.set(i, block != IndexMap.NONE && !knownBlocks.get(block));
        }
        for (int i = 0; i < other.edges().size(); i++) {
            Edge edge = other.edges().get(i);
            double count = Unsigned.toDouble(flow.edge(i));
            out[edge.from()] += count;
            in[edge.to()] += count;
            int partner = partners.edges().inB(i);
            // A block that already has this very count may still lack that of an edge.
            if (partner != IndexMap.NONE
                    && !knownEdges.get(partner)
                    && (taken.get(edge.from())
                            || blockTargets[edges.get(partner).from()]
                                    == factor * Unsigned.toDouble(flow.block(edge.from())))) {
                knownEdges.set(partner);
                edgeTargets[partner] = factor * count;
            }
        }
        taken.stream().forEach(i -> {
            int block = partners.blocks().inB(i);
            double count = Unsigned.toDouble(flow.block(i));
            knownBlocks.set(block);
            blockTargets[block] = factor * count;
            exits[block] = leaves(other.blocks().get(i)) ? 0 : factor * Math.max(0, count - out[i]);
            reentries[block] = factor * Math.max(0, count - in[i]);
        });
        for (int i = 0; i < other.sites().size(); i++) {
            int site = partners.sites().inB(i);
            int block = other.sites().get(i).block();
            if (site != IndexMap.NONE && sites[site].isEmpty() && block >= 0) {
                sites[site] = flow.site(i);
                siteRuns[site] = Unsigned.toDouble(flow.block(block));
            }
        }
    }

    private static boolean leaves(Block block) {
        return block.exit() == Block.Exit.RETURN || block.exit() == Block.Exit.THROW;
    }

    /** Returns the counts of the graph. */
    Counts solve() {
        guess();
        // Node 2b is the start of block b and 2b + 1 its end. The last is all that lies outside the method.
        int outside = 2 * blocks;
        Circulation network = new Circulation(outside + 1);
        List<Circulation.Arc> values = new ArrayList<>();
        values.add(network.add(outside, 0, whole(entries, true), ENTRIES, true));
        for (int i = 0; i < blocks; i++) {
            values.add(arc(network, 2 * i, 2 * i + 1, blockTargets[i], knownBlocks.get(i)));
        }
        BitSet goesOn = new BitSet();
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            values.add(arc(network, 2 * edge.from() + 1, 2 * edge.to(), edgeTargets[i], knownEdges.get(i)));
            goesOn.set(edge.from());
        }
        BitSet mayExit = openings(Probe.Kind.EXIT, exits);
        BitSet mayReenter = openings(Probe.Kind.REENTRY, reentries);
        for (int i = 0; i < blocks; i++) {
            if (!goesOn.get(i)) {
                arc(network, 2 * i + 1, outside, blockTargets[i], false);
            } else if (mayExit.get(i)) {
                arc(network, 2 * i + 1, outside, exits[i], true);
            }
            if (mayReenter.get(i)) {
                arc(network, outside, 2 * i, reentries[i], true);
            }
        }
        network.solve();
        long[] counts = values.stream().mapToLong(Circulation.Arc::flow).toArray();
        return Counts.of(graph, counts, sitesAt(counts));
    }

    private Circulation.Arc arc(Circulation network, int from, int to, double target, boolean known) {
        return network.add(from, to, whole(target, known), known ? ALIGNED : GUESSED, known);
    }

    private long whole(double target, boolean known) {
        long most = Long.MAX_VALUE / (graph.valueCount() + 2L * blocks);
        return Math.min(most, Math.max(known && target > 0 ? 1 : 0, Math.round(target)));
    }

    /** A compiler that derives counts allows only the openings that it knows of. The JVM's are wherever they were seen. */
    private BitSet openings(Probe.Kind kind, double[] seen) {
        BitSet open = new BitSet();
        Code code = record.code();
        if (code != null) {
            Stream.concat(code.counters().stream(), code.uncounted().stream())
                    .filter(probe -> probe.kind() == kind)
                    .forEach(probe -> open.set(probe.index()));
        }
        for (int i = 0; i < blocks && code == null; i++) {
            open.set(
                    i,
                    seen[i] > 0
                            && (kind == Probe.Kind.EXIT || graph.blocks().get(i).handler()));
        }
        return open;
    }

    /** Sets the targets of what has no partner. */
    private void guess() {
        double[] spare = new double[blocks];
        for (int i = 0; i < blocks; i++) {
            spare[i] = knownBlocks.get(i) ? blockTargets[i] - exits[i] : i == 0 ? entries : 0;
        }
        knownEdges.stream().forEach(i -> {
            spare[edges.get(i).from()] -= edgeTargets[i];
            spare[edges.get(i).to()] += knownBlocks.get(edges.get(i).to()) ? 0 : edgeTargets[i];
        });
        Arrays.setAll(spare, i -> Math.max(0, spare[i]));
        double[] odds = evenOdds();
        double[] intoNewCode = new double[odds.length];
        Arrays.setAll(intoNewCode, i -> knownBlocks.get(edges.get(i).to()) ? 0 : odds[i]);
        double ceiling = 1000 * (entries + Arrays.stream(blockTargets).sum());
        // A new loop without a way out would get any count.
        double[] flow = FlowSolver.solve(edges, intoNewCode, spare)
                .filter(solved -> Arrays.stream(solved).allMatch(count -> count <= ceiling))
                .orElse(spare);
        Arrays.setAll(blockTargets, i -> knownBlocks.get(i) ? blockTargets[i] : flow[i]);
        Arrays.setAll(
                edgeTargets,
                i -> knownEdges.get(i) ? edgeTargets[i] : flow[edges.get(i).from()] * odds[i]);
    }

    /** Shares each block out among its edges without a count, leaving out the unlikely ones if there are others. */
    private double[] evenOdds() {
        BitSet unlikely = unlikelyBlocks();
        double[] odds = new double[edges.size()];
        Arrays.setAll(odds, i -> knownEdges.get(i) ? 0 : 1);
        for (Branch branch : graph.branches()) {
            double total = 0;
            for (int i = branch.firstEdge(); i < branch.endEdge(); i++) {
                odds[i] *= unlikely.get(edges.get(i).to()) ? 1e-30 : 1;
                total += odds[i];
            }
            for (int i = branch.firstEdge(); i < branch.endEdge() && total > 0; i++) {
                odds[i] /= total;
            }
        }
        return odds;
    }

    /** Returns the blocks that never ran, and the new ones that handle or raise an error or lead only to such blocks. */
    private BitSet unlikelyBlocks() {
        BitSet unlikely = new BitSet();
        int edge = edges.size() - 1;
        for (int i = blocks - 1; i >= 0; i--) {
            Block block = graph.blocks().get(i);
            boolean onlyToUnlikely = block.exit() != Block.Exit.RETURN;
            for (; edge >= 0 && edges.get(edge).from() == i; edge--) {
                onlyToUnlikely &= unlikely.get(edges.get(edge).to());
            }
            unlikely.set(i, knownBlocks.get(i) ? blockTargets[i] == 0 : block.handler() || onlyToUnlikely);
        }
        return unlikely;
    }

    /** A site keeps its shares, and its total follows its block. */
    private List<Histogram> sitesAt(long[] counts) {
        List<Histogram> scaled = new ArrayList<>();
        for (int i = 0; i < sites.length; i++) {
            long runs = counts[1 + Math.max(0, graph.sites().get(i).block())];
            scaled.add(
                    siteRuns[i] == 0
                            ? sites[i]
                            : runs == 0 ? Histogram.EMPTY : sites[i].scaled((double) runs / siteRuns[i]));
        }
        return scaled;
    }
}
