package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.List;

/**
 * The code behind a record that is only a row of counters, as LLVM's and GCC's are.
 *
 * <p>Code changes nothing of what a record stores: scores, sums and writers see the same counters with and without it.
 * The counts of blocks and edges follow from those counters, and {@link Counts#flow()} works them out.
 *
 * @param graph the method as the JVM's agent would describe it, with entries, counted blocks and edges. Block 0 is the
 *     entry, and a block without edges leaves the method. Its sites have the kinds and keys of the record's
 * @param counters where each counter of the record stands in the graph
 * @param uncounted the {@link Probe.Kind#EXIT exits} and {@link Probe.Kind#REENTRY re-entries} that have no counter
 */
public record Code(MethodShape graph, List<Probe> counters, List<Probe> uncounted) {
    /** Checks that the probes lie in the graph, and throws {@link IllegalArgumentException} if one does not. */
    public Code {
        counters = List.copyOf(counters);
        uncounted = List.copyOf(uncounted);
        if (graph.code() != null
                || !graph.hasEntries()
                || !graph.blocksCounted()
                || graph.blocks().isEmpty()) {
            throw new IllegalArgumentException(graph.name() + " has code that is no flow graph");
        }
        for (List<Probe> probes : List.of(counters, uncounted)) {
            for (Probe probe : probes) {
                if (!liesIn(graph, probe)) {
                    throw new IllegalArgumentException(graph.name() + " has a stray counter");
                }
            }
        }
    }

    private static boolean liesIn(MethodShape graph, Probe probe) {
        int index = probe.index();
        if (probe.kind() == Probe.Kind.SELECT) {
            return graph.edgeIndex(index - 1, index) >= 0
                    && graph.edgeIndex(index, index + 1) >= 0
                    && graph.edgeIndex(index - 1, index + 1) >= 0;
        }
        return index >= 0 && index < (probe.kind() == Probe.Kind.EDGE ? graph.edges() : graph.blocks()).size();
    }

    /** Returns the shape of the record that the compiler looks for, with this code. */
    public MethodShape toShape() {
        List<Site> sites = new ArrayList<>();
        for (Site site : graph.sites()) {
            sites.add(Site.at(site.kind(), site.key()));
        }
        return MethodShape.ofCounters(graph.name(), graph.schema(), counters.size(), sites)
                .withCode(this);
    }

    /** Returns the block in which a counter stands, or that its edge leads to. */
    public Block blockOf(int counter) {
        Probe probe = counters.get(counter);
        return graph.blocks()
                .get(
                        probe.kind() == Probe.Kind.EDGE
                                ? graph.edges().get(probe.index()).to()
                                : probe.index());
    }

    Counts flow(Counts record) {
        return Counts.of(graph, new Conservation(this).solve(record), sitesOf(record, graph));
    }

    Counts counters(Counts flow, MethodShape record) {
        long[] values = new long[record.valueCount()];
        int first = values.length - counters.size();
        if (record.hasEntries()) {
            values[0] = flow.entries();
        }
        System.arraycopy(new Conservation(this).read(flow), 0, values, first, counters.size());
        return Counts.of(record, values, sitesOf(flow, record));
    }

    private static List<Histogram> sitesOf(Counts counts, MethodShape other) {
        List<Histogram> sites = new ArrayList<>();
        for (Site site : other.sites()) {
            sites.add(counts.at(site));
        }
        return sites;
    }

    /**
     * A place in a flow graph at which a compiler can put a counter.
     *
     * @param index into {@link MethodShape#edges()} for {@link Kind#EDGE}, and otherwise into {@link MethodShape#blocks()}
     */
    public record Probe(Kind kind, int index) {
        /** The entries of the method. */
        public static final Probe ENTRY = new Probe(Kind.ENTRY, 0);

        /** No place. */
        public static final Probe NOWHERE = new Probe(Kind.NOWHERE, 0);

        /** What a probe counts. The file format stores the ordinal. */
        public enum Kind {
            /** Nothing in the graph: the counter's code was removed as dead. */
            NOWHERE,
            ENTRY,
            BLOCK,
            EDGE,
            /**
             * The true side of a conditional move. The graph draws that as a branch: the block before this one leads to it
             * and to the block after it.
             */
            SELECT,
            /** How often the method was left from a block other than by an edge, as by a call that did not return. */
            EXIT,
            /** How often a block was entered other than by an edge, as by a second return of {@code setjmp}. */
            REENTRY
        }

        /** Returns the probe of an edge. */
        public static Probe edge(int index) {
            return new Probe(Kind.EDGE, index);
        }
    }
}
