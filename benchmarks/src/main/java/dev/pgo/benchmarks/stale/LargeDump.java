package dev.pgo.benchmarks.stale;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Shows that dumps stream. Each copy of a release's IR has other names, so that every function has to be kept. */
final class LargeDump {
    private static final long BYTES = 2_000_000_000L;

    private LargeDump() {}

    static void read(Release release) throws IOException, InterruptedException {
        List<String> units = new ArrayList<>();
        try (Stream<Path> files = Files.list(release.ir())) {
            for (Path file : files.toList()) {
                units.add(Files.readString(file));
            }
        }
        String all = String.join("", units);
        Path folder = Workspace.scratch("large-ir");
        long copies = BYTES / all.length() + 1;
        for (int copy = 0; copy < copies; copy++) {
            Files.writeString(
                    folder.resolve(copy + ".ll"), copy == 0 ? all : all.replace("x i8] c\"", "x i8] c\"" + copy + "/"));
        }
        Child run = Child.run(List.of(
                "env",
                "PGO_OPTS=-Xmx1g",
                Workspace.pgo(),
                "diff",
                release.train(1).toString(),
                "--onto",
                folder.toString()));
        System.out.printf(Locale.ROOT, "2 GB of IR in a heap of 1 GiB, %.0f s: %s", run.seconds(), run.output());
        Workspace.scratch("large-ir");
    }
}
