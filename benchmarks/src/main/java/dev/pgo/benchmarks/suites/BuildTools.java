package dev.pgo.benchmarks.suites;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Projects whose build runs a subject's published tests in two forks, and knows nothing of pgo. */
final class BuildTools {
    private static final double TICKS_PER_SECOND = 100;

    private BuildTools() {}

    /** Returns the command that runs the tests of Commons CLI with Maven. */
    static List<String> maven(Path folder) throws IOException {
        return List.of("mvn", "--batch-mode", "--quiet", "--file=" + Subject.copy("pom.xml", folder), "test");
    }

    /** Returns the command that runs a subject's tests with Gradle. */
    static List<String> gradle(Subject subject, Path folder) throws IOException {
        Subject.copy("build.gradle", folder);
        Files.writeString(folder.resolve("settings.gradle"), "");
        return List.of(
                "gradle",
                "--no-daemon",
                "--offline",
                "--quiet",
                "--project-dir=" + folder,
                "-Plibrary=" + subject.library(),
                "-Pneeds=" + Subject.joined(subject.classPath()),
                "test",
                "--rerun");
    }

    /** Returns the CPU time of this JVM's children that have ended, or NaN outside Linux. */
    static double childrensCpuSeconds() throws IOException {
        Path stat = Path.of("/proc/self/stat");
        if (!Files.exists(stat)) {
            return Double.NaN;
        }
        String[] fields = Files.readString(stat).replaceFirst(".*\\) ", "").split(" ", -1);
        return (Double.parseDouble(fields[13]) + Double.parseDouble(fields[14])) / TICKS_PER_SECOND;
    }
}
