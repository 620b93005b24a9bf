package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A diff of two small profiles, against the least that any Java program takes. */
final class Startup {
    private static final int METHODS = 100;
    private static final int ROUNDS = 21;

    /** The empty program. */
    static final class Empty {
        private Empty() {}

        public static void main(String[] args) {}
    }

    private Startup() {}

    static void measure(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/startup");
        Synthetic program = new Synthetic(METHODS);
        ProfileWriter.write(program.run(0), work.resolve("a.prof"));
        ProfileWriter.write(program.run(1), work.resolve("b.prof"));
        String classes = Workspace.root().resolve("benchmarks/target/classes").toString();
        List<Cost> costs = Cost.medians(
                ROUNDS,
                List.of(
                        List.of(Workspace.pgo(), "diff", work + "/a.prof", work + "/b.prof"),
                        List.of(Workspace.java(), "-cp", classes, Empty.class.getName())));
        results.ratio(
                "Diff of 2 with 100 methods",
                "s",
                costs.get(0).seconds(),
                "an empty Java program",
                costs.get(1).seconds(),
                6);
    }
}
