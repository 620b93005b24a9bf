package dev.pgo.format.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method's code, as far as a profile knows it. Shapes order by name and then by schema as an unsigned number.
 *
 * <p>Shapes of one name and schema have their blocks and edges in common index by index, but may differ in offsets,
 * lines, fingerprints and sites.
 *
 * @param name for the JVM, such as {@code com.acme.Cart.total(Ljava/util/List;)J}
 * @param schema hash of what must agree for two records to be compared count by count
 * @param source name of the source file, or empty
 * @param hasEntries whether the number of entries is known
 * @param blocksCounted whether blocks have counts; if not, they only give the edges their ends
 * @param blocks by strictly rising offset
 * @param edges in their natural order, each once
 * @param calls in code order
 * @param sites in their natural order, each kind and key once
 * @param size bytes of code; 0 if unknown
 * @param code the flow graph behind a row of counters, if a build has told it
 */
public record MethodShape(
        String name,
        long schema,
        String source,
        boolean hasEntries,
        boolean blocksCounted,
        List<Block> blocks,
        List<Edge> edges,
        List<Call> calls,
        List<Site> sites,
        int size,
        @Nullable Code code)
        implements Comparable<MethodShape> {

    /** Checks the orders and the block indices, and throws {@link IllegalArgumentException} if one is off. */
    public MethodShape {
        if (!(blocks instanceof PlainBlocks)) {
            blocks = List.copyOf(blocks);
            for (int i = 1; i < blocks.size(); i++) {
                require(blocks.get(i - 1).offset() < blocks.get(i).offset(), name, "blocks out of order");
            }
        }
        edges = List.copyOf(edges);
        calls = List.copyOf(calls);
        sites = List.copyOf(sites);
        require(size >= 0, name, "a negative size");
        int counters = blocksCounted ? blocks.size() : (hasEntries ? 1 : 0) + edges.size();
        require(code == null || code.counters().size() == counters, name, "code that does not fit its counters");
        int count = blocks.size();
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            require((edge.from() | edge.to()) >= 0 && edge.from() < count && edge.to() < count, name, "a stray edge");
            require(i == 0 || edges.get(i - 1).compareTo(edge) < 0, name, "edges out of order");
        }
        for (int i = 0; i < calls.size(); i++) {
            int block = calls.get(i).block();
            require(block >= (i == 0 ? 0 : calls.get(i - 1).block()) && block < count, name, "a stray call");
        }
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            require(site.block() >= -1 && site.block() < count && site.line() >= 0, name, "a stray site");
            require(i == 0 || sites.get(i - 1).compareTo(site) < 0, name, "sites out of order");
        }
    }

    /** Makes a shape without {@link #code()}. */
    public MethodShape(
            String name,
            long schema,
            String source,
            boolean hasEntries,
            boolean blocksCounted,
            List<Block> blocks,
            List<Edge> edges,
            List<Call> calls,
            List<Site> sites,
            int size) {
        this(name, schema, source, hasEntries, blocksCounted, blocks, edges, calls, sites, size, null);
    }

    /** Makes a shape whose size is unknown. */
    public MethodShape(
            String name,
            long schema,
            String source,
            boolean hasEntries,
            boolean blocksCounted,
            List<Block> blocks,
            List<Edge> edges,
            List<Call> calls,
            List<Site> sites) {
        this(name, schema, source, hasEntries, blocksCounted, blocks, edges, calls, sites, 0);
    }

    /** Returns the shape of a method that is only a row of counters, as in LLVM: block i has offset i. */
    public static MethodShape ofCounters(String name, long schema, int counters, List<Site> sites) {
        return new MethodShape(name, schema, "", false, true, plainBlocks(counters), List.of(), List.of(), sites);
    }

    /** Returns {@code Block.at(0)} to {@code Block.at(size - 1)}, in constant memory. */
    public static List<Block> plainBlocks(int size) {
        return PlainBlocks.of(size);
    }

    /** Returns whether the blocks equal {@link #plainBlocks}. */
    public boolean hasPlainBlocks() {
        if (blocks instanceof PlainBlocks) {
            return true;
        }
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            if (block.exit() != Block.Exit.UNKNOWN || !block.equals(Block.at(i))) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many numbers the method stores: its entries if known, its blocks if counted, and its edges. */
    public int valueCount() {
        return (hasEntries ? 1 : 0) + (blocksCounted ? blocks.size() : 0) + edges.size();
    }

    /** Returns how many counters are scored: the blocks if counted, otherwise the entries if known and the edges. */
    public int counterCount() {
        return blocksCounted ? blocks.size() : valueCount();
    }

    /** Returns the first known source line, or 0. */
    public int line() {
        if (code != null) {
            return code.graph().line();
        }
        if (!(blocks instanceof PlainBlocks)) {
            for (Block block : blocks) {
                if (block.line() != 0) {
                    return block.line();
                }
            }
        }
        return 0;
    }

    /** Returns this shape with other sites, which may be in any order. */
    public MethodShape withSites(List<Site> newSites) {
        List<Site> sorted = new ArrayList<>(newSites);
        sorted.sort(null);
        return new MethodShape(
                name, schema, source, hasEntries, blocksCounted, blocks, edges, calls, sorted, size, code);
    }

    /** Returns this shape under another name. */
    public MethodShape withName(String newName) {
        Code renamed = code == null || !code.graph().name().equals(name)
                ? code
                : new Code(code.graph().withName(newName), code.counters(), code.uncounted());
        return new MethodShape(
                newName, schema, source, hasEntries, blocksCounted, blocks, edges, calls, sites, size, renamed);
    }

    /** Returns this shape with code, which also gives it its source file and the lines of its sites. */
    public MethodShape withCode(Code newCode) {
        MethodShape graph = newCode.graph();
        List<Site> placed = new ArrayList<>();
        for (Site site : sites) {
            int index = Collections.binarySearch(graph.sites, site);
            int line = index < 0 ? site.line() : graph.sites.get(index).line();
            placed.add(new Site(
                    site.kind(),
                    site.key(),
                    site.offset(),
                    site.block(),
                    line,
                    site.target(),
                    site.interfaceCall(),
                    site.sampled()));
        }
        return new MethodShape(
                name, schema, graph.source, hasEntries, blocksCounted, blocks, edges, calls, placed, size, newCode);
    }

    /** Returns the shape that tells most of the method's blocks and edges: the graph of its code, or else itself. */
    public MethodShape graph() {
        return code == null ? this : code.graph();
    }

    /** Returns the index of the edge between two blocks, or a negative number if there is none. */
    public int edgeIndex(int from, int to) {
        return Collections.binarySearch(edges, new Edge(from, to));
    }

    /** Returns the blocks that have two or more edges out, in order. */
    public List<Branch> branches() {
        List<Branch> branches = new ArrayList<>();
        for (int first = 0, end = 0; first < edges.size(); first = end) {
            int block = edges.get(first).from();
            while (end < edges.size() && edges.get(end).from() == block) {
                end++;
            }
            if (end - first > 1) {
                branches.add(new Branch(block, first, end));
            }
        }
        return List.copyOf(branches);
    }

    @Override
    public int compareTo(MethodShape other) {
        // Profiles of one build share their names, and equals knows a string by its address.
        int byName = name.equals(other.name) ? 0 : name.compareTo(other.name);
        return byName != 0 ? byName : Long.compareUnsigned(schema, other.schema);
    }

    private static void require(boolean condition, String name, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(name + " has " + fault);
        }
    }

    /**
     * A block with two or more ways out.
     *
     * @param block index into {@link MethodShape#blocks()}
     * @param firstEdge index into {@link MethodShape#edges()} of its first way out
     * @param endEdge index after its last
     */
    public record Branch(int block, int firstEdge, int endEdge) {}
}
