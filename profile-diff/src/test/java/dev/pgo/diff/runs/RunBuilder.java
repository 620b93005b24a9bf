package dev.pgo.diff.runs;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Block.Exit;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes small runs for tests. */
public final class RunBuilder {
    private final Header.Builder header = Header.builder(Toolchain.JVM);
    private final List<MethodProfile> methods = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    public static RunBuilder run() {
        return new RunBuilder();
    }

    /** Returns runs named r0, r1 and so on. */
    public static List<ProfileSource> runs(int count, IntFunction<RunBuilder> each) {
        return IntStream.range(0, count)
                .mapToObj(i -> each.apply(i).named("r" + i))
                .toList();
    }

    /** Returns a run of 40 methods with about 100,000 counts each, give or take the spread. */
    public static RunBuilder noisy(Random random, double spread) {
        RunBuilder run = run();
        for (int i = 0; i < 40; i++) {
            run.method("m" + i, Math.round(100_000 * (1 + spread * random.nextGaussian())));
        }
        return run;
    }

    public RunBuilder header(Consumer<Header.Builder> change) {
        change.accept(header);
        return this;
    }

    public RunBuilder method(String name, long... counters) {
        return variant(name, 1, counters);
    }

    public RunBuilder variant(String name, long schema, long... counters) {
        MethodShape shape = MethodShape.ofCounters(name, schema, counters.length, List.of());
        return add(Counts.of(shape, counters, List.of()));
    }

    /** Adds a method of one counter that has the given count in each phase. */
    public RunBuilder phased(String name, long... counts) {
        MethodShape shape = MethodShape.ofCounters(name, 1, 1, List.of());
        List<Counts> layers = new ArrayList<>();
        for (long count : counts) {
            layers.add(Counts.of(shape, new long[] {count}, List.of()));
        }
        methods.add(new MethodProfile(layers));
        return this;
    }

    /** Adds a method whose branch at offset 3, line 11, goes to offset 6 on line 12 or to offset 9 on line 14. */
    public RunBuilder branch(String name, long left, long right) {
        List<Block> blocks = List.of(
                Block.of(0, 3, 10, 11, Exit.BRANCH, 1),
                Block.of(6, 8, 12, 12, Exit.RETURN, 2),
                Block.of(9, 19, 14, 14, Exit.RETURN, 3));
        List<Edge> edges = List.of(new Edge(0, 1), new Edge(0, 2));
        MethodShape shape = new MethodShape(name, 1, "A.java", true, true, blocks, edges, List.of(), List.of());
        long calls = left + right;
        return add(Counts.of(shape, new long[] {calls, calls, left, right, left, right}, List.of()));
    }

    /** Adds a method of one counter and one site, which both count the values. */
    public RunBuilder site(String name, SiteKind kind, Histogram.Value... values) {
        Histogram histogram = new Histogram(List.of(values), 0);
        MethodShape shape = MethodShape.ofCounters(name, 1, 1, List.of(Site.at(kind, 4)));
        return add(Counts.of(shape, new long[] {histogram.total()}, List.of(histogram)));
    }

    public RunBuilder skip(String name) {
        skipped.add(new Skipped(name, "too large"));
        return this;
    }

    public ProfileSource named(String name) {
        return ProfileSource.of(name, Profile.of(header.build(), methods, skipped));
    }

    private RunBuilder add(Counts counts) {
        methods.add(new MethodProfile(counts));
        return this;
    }
}
