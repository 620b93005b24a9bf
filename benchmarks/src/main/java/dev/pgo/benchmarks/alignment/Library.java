package dev.pgo.benchmarks.alignment;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Sources;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.model.Profile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Two releases of a real library, and a workload that runs on both.
 *
 * @param include the glob of the library's classes
 * @param workload a main class and its arguments
 */
record Library(
        String title,
        String group,
        String artifact,
        String older,
        String newer,
        String include,
        List<String> workload) {

    static List<Library> all() throws IOException, InterruptedException {
        Path inputs = Workspace.root().resolve("benchmarks/src/main/resources/dev/pgo/benchmarks/alignment");
        String sql = inputs.resolve("orders.sql").toString();
        String script = inputs.resolve("words.js").toString();
        String sources = Sources.of("commons-cli", "commons-cli", "1.9.0").toString();
        return List.of(
                new Library(
                        "H2",
                        "com.h2database",
                        "h2",
                        "2.2.224",
                        "2.3.232",
                        "org.h2.*",
                        List.of("org.h2.tools.RunScript", "-url", "jdbc:h2:mem:", "-script", sql)),
                new Library(
                        "Rhino",
                        "org.mozilla",
                        "rhino",
                        "1.7.14",
                        "1.7.15",
                        "org.mozilla.*",
                        List.of("org.mozilla.javascript.tools.shell.Main", "-opt", "-1", script)),
                new Library(
                        "ecj",
                        "org.eclipse.jdt",
                        "ecj",
                        "3.38.0",
                        "3.42.0",
                        "org.eclipse.*",
                        List.of(
                                "org.eclipse.jdt.internal.compiler.batch.Main",
                                "-17",
                                "-nowarn",
                                "-proc:none",
                                "-d",
                                "none",
                                sources)));
    }

    Path jar(String version) throws IOException, InterruptedException {
        return Workspace.artifact(group, artifact, version, "");
    }

    /** Runs the workload on a jar under {@code pgo collect}, and leaves the profile in a file. */
    Profile collect(Path jar, Path output) throws IOException, InterruptedException {
        String classPath = jar + File.pathSeparator + Workspace.root().resolve("benchmarks/target/classes");
        List<String> command = new ArrayList<>(
                List.of(Workspace.pgo(), "collect", "-o", output.toString(), "--include", include, "--"));
        command.addAll(List.of(Workspace.java(), "-cp", classPath));
        command.addAll(workload);
        Child.run(command);
        return new ProfileReader().read(output);
    }
}
