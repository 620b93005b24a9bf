package dev.pgo.benchmarks.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The places that benchmarks read and write. Everything they make goes under {@code benchmarks/target}. */
public final class Workspace {
    private Workspace() {}

    /** Returns the checkout. */
    public static Path root() {
        return Path.of(System.getProperty("pgo.root", "."));
    }

    /** Returns the launcher. */
    public static String pgo() {
        return root().resolve("pgo").toString();
    }

    /** Returns the running JVM's {@code java} command. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Returns an empty folder of that name. */
    public static Path scratch(String name) throws IOException {
        Path folder = root().resolve("benchmarks/target/work").resolve(name);
        if (Files.exists(folder)) {
            try (Stream<Path> tree = Files.walk(folder)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }

    /** Returns a published jar, which Maven fetches once. The classifier may be empty. */
    public static Path artifact(String group, String name, String version, String classifier)
            throws IOException, InterruptedException {
        Path folder = root().resolve("benchmarks/target/artifacts");
        Path jar = folder.resolve(name + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + ".jar");
        if (!Files.exists(jar)) {
            String artifact =
                    String.join(":", group, name, version, "jar") + (classifier.isEmpty() ? "" : ":" + classifier);
            Child.run(List.of(
                    "mvn",
                    "--batch-mode",
                    "--non-recursive",
                    "--file=" + root().resolve("pom.xml"),
                    "dependency:copy",
                    "-Dartifact=" + artifact,
                    "-DoutputDirectory=" + folder));
        }
        return jar;
    }
}
