package dev.pgo.benchmarks.blend;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A real and noisy workload: ecj recompiles a random handful of this project's files, as after a day's commits. */
public final class Compilations {
    /** The release of ecj that the other benchmarks use. */
    public static final String ECJ = "3.46.100";

    private static final List<String> MODULES =
            List.of("profile-format", "profile-diff", "profile-merge", "profile-interop");

    /** What a run compiles, and how. */
    public record Job(int files, List<String> options) {
        /** A few changed files. */
        public static final Job INCREMENTAL = new Job(12, List.of("-nowarn"));

        /** Most of the project, with Javadoc checks and every warning that needs no annotations. */
        static final Job REBUILD = new Job(100, List.of("-enableJavadoc", "-g", "-warn:all", "-warn:-nullAnnot"));
    }

    private final List<String> libraries = files(Workspace.root().resolve("benchmarks/target/lib"), ".jar");
    private final List<String> sources = new ArrayList<>();

    /** Finds the sources. */
    public Compilations() throws IOException {
        for (String module : MODULES) {
            sources.addAll(files(Workspace.root().resolve(module).resolve("src/main/java"), ".java"));
        }
        sources.removeIf(file -> file.endsWith("package-info.java"));
    }

    /** Profiles one compilation, whose files the seed picks, and stamps it with the day. */
    public void collect(String ecj, long seed, LocalDate day, Path profile, Job job)
            throws IOException, InterruptedException {
        List<String> shuffled = new ArrayList<>(sources);
        Collections.shuffle(shuffled, new Random(seed));
        List<String> command = new ArrayList<>(
                List.of(Workspace.pgo(), "collect", "-o", profile.toString(), "--time", day.toString(), "--"));
        // The counts are the same under any JIT, and the first tier finishes a short run soonest.
        command.addAll(List.of(Workspace.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"));
        command.add(Workspace.artifact("org.eclipse.jdt", "ecj", ecj, "").toString());
        command.addAll(List.of("-17", "-proc:none", "-d", "none", "-cp", String.join(File.pathSeparator, libraries)));
        command.addAll(job.options());
        command.addAll(shuffled.subList(0, job.files()));
        Child.run(command);
    }

    private static List<String> files(Path folder, String ending) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.map(Path::toString)
                    .filter(file -> file.endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
