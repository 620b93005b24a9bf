package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts real JVMs, with or without the packaged agent, in a test's folder. That folder is on their class path. */
final class Host {
    static final Path AGENT = Path.of(System.getProperty("pgo.root"), "profile-collector/target/pgo-agent.jar");

    private final Path folder;
    private final Jdk jdk;
    private final List<String> flags = new ArrayList<>();

    Host(Path folder) {
        this(folder, Jdk.CURRENT);
    }

    Host(Path folder, Jdk jdk) {
        this.folder = folder;
        this.jdk = jdk;
    }

    static Path jarOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new AssertionError(e);
        }
    }

    /** Adds JVM options, which come after the agent's. */
    Host flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    /** Has C2 take these classes' methods after some fifty calls, and has their callers wait for it. */
    Host optimising(String classes) {
        return flags(
                "-Xlog:jit+compilation=debug:file=compiled.txt:none",
                // All other methods need a hundred times the usual, so that C2 is free for these.
                "-XX:Tier4InvocationThreshold=500000",
                "-XX:Tier4MinInvocationThreshold=60000",
                "-XX:Tier4CompileThreshold=1500000",
                "-XX:Tier4BackEdgeThreshold=4000000",
                "-XX:Tier3LoadFeedback=100000",
                "-XX:Tier4LoadFeedback=100000",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=BackgroundCompilation," + classes + "::*,false",
                "-XX:CompileCommand=CompileThresholdScaling," + classes + "::*,0.0001");
    }

    /** Returns how often C2, which is tier 4, compiled a method whose name starts so in the last such run. */
    long optimised(String prefix) throws IOException {
        return Files.readAllLines(folder.resolve("compiled.txt")).stream()
                .filter(line -> line.contains(" 4       " + prefix) && line.endsWith(" bytes)"))
                .count();
    }

    /** Runs a program that must succeed, under the agent with further options such as {@code memory}. */
    Run collect(String options, Object main, Object... arguments) throws Exception {
        return finish(builder(options, main, arguments)).succeeded();
    }

    /** Runs a program that must succeed, without the agent. */
    Run plain(Object main, Object... arguments) throws Exception {
        return finish(builder(null, main, arguments)).succeeded();
    }

    /** Prepares a JVM; with null options it has no agent. Its profile is {@link #profile()}. */
    ProcessBuilder builder(String options, Object main, Object... arguments) throws IOException {
        Files.deleteIfExists(profile());
        List<String> command = new ArrayList<>(List.of(jdk.tool("java")));
        if (options != null) {
            command.add("-javaagent:" + AGENT + "=output=" + profile() + "," + options);
        }
        command.addAll(flags);
        command.addAll(List.of("-cp", folder + File.pathSeparator + System.getProperty("java.class.path")));
        command.add(main instanceof Class<?> type ? type.getName() : main.toString());
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    Path profile() {
        return folder.resolve("run.prof");
    }

    Run finish(ProcessBuilder builder) throws Exception {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
            return new Run(process.exitValue(), Files.readString(out), Files.readString(err), profile());
        } finally {
            process.destroyForcibly();
        }
    }
}
