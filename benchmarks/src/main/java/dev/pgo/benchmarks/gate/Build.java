package dev.pgo.benchmarks.gate;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Sources;
import dev.pgo.benchmarks.support.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/** A program with one change, compiled and profiled. An edited class of the library comes before its jar. */
record Build(Path folder, List<String> command) {
    private static final String GSON = "com.google.code.gson";

    /** What a run without the agent printed. */
    record Timing(String result, double seconds) {}

    static Build of(Change change, String name) throws IOException, InterruptedException {
        Path folder = Workspace.scratch("gate/" + name);
        String version = change.kind() == Change.Kind.UPGRADE ? "2.13.2" : "2.13.1";
        String path = folder
                + File.pathSeparator
                + Workspace.artifact(GSON, "gson", version, "")
                + File.pathSeparator
                + Workspace.artifact("com.google.errorprone", "error_prone_annotations", "2.38.0", "");
        Map<String, String> sources = new TreeMap<>();
        String own = change.program() + ".java";
        sources.put("Job.java", Change.resource("Job.java.txt"));
        sources.put(own, Change.resource(own + ".txt"));
        if (change.file().isEmpty()) {
            sources.computeIfPresent(own, (file, text) -> change.apply(text));
        } else {
            Path file = Sources.of(GSON, "gson", version).resolve(change.file());
            sources.put(String.valueOf(file.getFileName()), change.apply(Files.readString(file)));
        }
        List<String> javac = new ArrayList<>(
                List.of("-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", folder.toString(), "-cp", path));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            javac.add(Files.writeString(folder.resolve(source.getKey()), source.getValue())
                    .toString());
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)) != 0) {
            throw new IOException(change.title() + " does not compile");
        }
        Build build = new Build(folder, List.of(Workspace.java(), "-cp", path, change.program()));
        List<String> collect = new ArrayList<>(List.of(Workspace.pgo(), "collect", "-o", build.profile()));
        collect.add("--jdk");
        collect.add("--");
        collect.addAll(build.command);
        Child.run(collect);
        return build;
    }

    String profile() {
        return folder.resolve("run.prof").toString();
    }

    /** Returns the best iteration of one JVM without the agent. */
    Timing time(double seconds) throws IOException, InterruptedException {
        List<String> timed = new ArrayList<>(command);
        timed.add(Double.toString(seconds));
        String output = Child.run(timed).output();
        String[] words = output.substring(output.lastIndexOf("result ")).strip().split(" ", -1);
        return new Timing(words[1], Long.parseLong(words[2]) / 1e9);
    }
}
