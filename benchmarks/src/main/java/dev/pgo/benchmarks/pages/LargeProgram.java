package dev.pgo.benchmarks.pages;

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
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A generated JVM profile in which every method ran, with a long tail of heat. Every method differs between seeds. */
final class LargeProgram {
    private static final List<Block> BLOCKS = List.of(
            Block.of(0, 5, 10, 10, Exit.BRANCH, 1),
            Block.of(8, 14, 11, 11, Exit.NEXT, 2),
            Block.of(17, 20, 13, 13, Exit.NEXT, 3),
            Block.of(23, 30, 15, 15, Exit.RETURN, 4));
    private static final List<Edge> EDGES = List.of(new Edge(0, 1), new Edge(0, 2), new Edge(1, 3), new Edge(2, 3));
    private static final List<Site> SITES = List.of(Site.at(SiteKind.RECEIVER, 25));

    private LargeProgram() {}

    static Profile profile(int size, long seed) {
        Random program = new Random(0);
        Random run = new Random(seed);
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String owner = "Service" + i / 12;
            String name = "com.example.module" + i / 400 + "." + owner + ".handle" + i + "(Ljava/lang/String;I)V";
            MethodShape shape = new MethodShape(name, 1, owner + ".java", true, true, BLOCKS, EDGES, List.of(), SITES);
            long entries = 1 + (long) Math.exp(8 + 2.5 * program.nextGaussian() + 0.4 * run.nextGaussian());
            long taken = (long) (entries * run.nextDouble());
            long other = entries - taken;
            long[] counts = {entries, entries, taken, other, entries, taken, other, taken, other};
            Histogram receivers = new Histogram(
                    List.of(
                            new Histogram.Value("com.example.Book", taken),
                            new Histogram.Value("com.example.Toy", other)),
                    0);
            methods.add(new MethodProfile(Counts.of(shape, counts, List.of(receivers))));
        }
        return Profile.of(Header.builder(Toolchain.JVM).build(), methods, List.of());
    }
}
