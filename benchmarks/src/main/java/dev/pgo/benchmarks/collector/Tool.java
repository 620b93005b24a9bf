package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ways to run a workload. Every agent instruments all classes outside the JDK and writes its file at exit. */
enum Tool {
    PLAIN("Plain"),
    JACOCO("JaCoCo"),
    INTELLIJ("IntelliJ"),
    PGO("pgo"),
    MEMORY("`--memory`"),
    JDK("`--jdk`"),
    JDK_AND_MEMORY("`--jdk --memory`");

    private final String title;

    Tool(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }

    /** Returns the JVM options that attach the tool and have it write to a file. */
    List<String> options(Path output) throws IOException, InterruptedException {
        return switch (this) {
            case PLAIN -> List.of();
            case JACOCO ->
                List.of("-javaagent:" + Workspace.artifact("org.jacoco", "org.jacoco.agent", "0.8.16", "runtime")
                        + "=destfile=" + output);
            case INTELLIJ -> {
                // The file; then no tracking by test, no unloaded classes, no merging, and branches as well as lines.
                Path arguments = Files.write(
                        output.resolveSibling("intellij.args"),
                        List.of(output.toString(), "false", "false", "false", "false"));
                Path jar = Workspace.artifact("org.jetbrains.intellij.deps", "intellij-coverage-agent", "1.0.765", "");
                yield List.of("-Didea.coverage.calculate.hits=true", "-javaagent:" + jar + "=" + arguments);
            }
            case PGO -> pgo(output + "");
            case MEMORY -> pgo(output + ",memory");
            case JDK -> pgo(output + ",jdk");
            case JDK_AND_MEMORY -> pgo(output + ",memory,jdk");
        };
    }

    /** Attaches the agent with the flags that {@code pgo collect} adds. */
    private static List<String> pgo(String options) {
        return List.of(
                "-javaagent:" + Workspace.root().resolve("profile-collector/target/pgo-agent.jar") + "=output="
                        + options,
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=option,dev.pgo.collector.internal.*::*,intx,MaxNodeLimit,3000",
                options.endsWith(",jdk") ? "-XX:-OptimizeStringConcat" : "-XX:+OptimizeStringConcat");
    }
}
