package dev.pgo.diff;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A JVM method for tests, written as one string a block: {@code "load #7 @a.B.f()V > 1 2"}. Each word is an instruction,
 * {@code #} marks a constant and {@code @} a call, and the successors follow {@code >}. Block i has offset 10 i, its
 * last instruction is at 10 i + 7, and its line is 100 + i.
 */
public final class Sketch {
    private final String name;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final Map<Site, Histogram> sites = new TreeMap<>();
    private long entries;
    private long[] taken;

    private Sketch(String name, String... code) {
        this.name = name;
        for (String block : code) {
            addBlock(block);
        }
        edges.sort(null);
        taken = new long[edges.size()];
    }

    public static Sketch method(String name, String... blocks) {
        return new Sketch(name, blocks);
    }

    /** Returns a method of one block that ran so many times. */
    public static Sketch leaf(String name, long count) {
        return method(name, "body of " + name).ran(count);
    }

    /** Returns an if-else whose sides ran so many times. */
    public static Sketch branch(String name, long first, long second) {
        return method(name, "test > 1 2", "first", "second").ran(first + second, first, second);
    }

    public static Profile profile(Sketch... methods) {
        return profile(Header.builder(Toolchain.JVM).build(), methods);
    }

    public static Profile profile(Header header, Sketch... methods) {
        return Profile.of(header, Arrays.stream(methods).map(Sketch::build).toList(), List.of());
    }

    /** Returns a histogram of names and counts in turn. */
    public static Histogram histogram(Object... namesAndCounts) {
        List<Histogram.Value> values = new ArrayList<>();
        for (int i = 0; i < namesAndCounts.length; i += 2) {
            values.add(new Histogram.Value((String) namesAndCounts[i], ((Number) namesAndCounts[i + 1]).longValue()));
        }
        return new Histogram(values, 0);
    }

    private void addBlock(String code) {
        int index = blocks.size();
        String[] parts = code.split(" > ", 2);
        String[] successors = parts.length == 1 ? new String[0] : parts[1].split(" ", -1);
        StringBuilder operations = new StringBuilder();
        int constants = 0;
        for (String word : parts[0].split(" ", -1)) {
            if (word.startsWith("#")) {
                constants = (31 * constants + word.hashCode()) & Integer.MAX_VALUE;
                continue;
            }
            operations.append(unnumbered(word)).append(' ');
            if (word.startsWith("@")) {
                calls.add(new Call(index, word.substring(1), 0));
            }
        }
        for (String successor : successors) {
            edges.add(new Edge(index, Integer.parseInt(successor)));
        }
        Block.Exit exit = List.of(Block.Exit.RETURN, Block.Exit.NEXT, Block.Exit.BRANCH, Block.Exit.SWITCH)
                .get(Math.min(3, successors.length));
        int line = 100 + index;
        int fingerprint = operations.toString().hashCode();
        blocks.add(new Block(
                10 * index,
                10 * index + 7,
                line,
                line,
                exit,
                false,
                fingerprint,
                constants,
                parts[0].split(" ", -1).length,
                0,
                null));
    }

    private static String unnumbered(String name) {
        return name.indexOf('$') < 0 ? name : name.replaceAll("\\$\\d+", "\\$");
    }

    /** Sets the entries, and the counts of the edges by source and then target. Block counts follow from them. */
    public Sketch ran(long times, long... edgeCounts) {
        entries = times;
        taken = edgeCounts;
        return this;
    }

    public Sketch saw(int call, Object... typesAndCounts) {
        return site(
                SiteKind.RECEIVER,
                call,
                calls.get(call).block(),
                calls.get(call).target(),
                histogram(typesAndCounts));
    }

    /** Charges instructions inside the JDK to a call. */
    public Sketch caused(int call, long instructions) {
        return site(
                SiteKind.WORK, call, calls.get(call).block(), calls.get(call).target(), histogram("jdk", instructions));
    }

    public Sketch allocated(int block, String type, long count, long bytes) {
        Histogram seen = new Histogram(List.of(new Histogram.Value(type, count, bytes)), 0);
        return site(SiteKind.ALLOCATION, sites.size(), block, "", seen);
    }

    public Sketch nativeBlocks(int call, Histogram.Value... fates) {
        Histogram seen = new Histogram(List.of(fates), 0);
        return site(
                SiteKind.NATIVE, call, calls.get(call).block(), calls.get(call).target(), seen);
    }

    private Sketch site(SiteKind kind, int key, int block, String target, Histogram seen) {
        sites.put(new Site(kind, key, 10 * block + 1, block, 100 + block, target, false, false), seen);
        return this;
    }

    public MethodShape shape() {
        long schema = blocks.size();
        for (Edge edge : edges) {
            schema = (schema * 1_000_003 + edge.from()) * 1_000_003 + edge.to();
        }
        for (Call call : calls) {
            schema = (schema * 1_000_003 + call.block()) * 1_000_003
                    + unnumbered(call.target()).hashCode();
        }
        return new MethodShape(
                name, schema, "Source.java", true, true, blocks, edges, calls, List.copyOf(sites.keySet()));
    }

    public MethodProfile build() {
        long[] values = new long[1 + blocks.size() + edges.size()];
        values[0] = entries;
        values[1] = entries;
        for (int i = 0; i < edges.size(); i++) {
            values[1 + edges.get(i).to()] += taken[i];
            values[1 + blocks.size() + i] = taken[i];
        }
        return new MethodProfile(Counts.of(shape(), values, List.copyOf(sites.values())));
    }
}
