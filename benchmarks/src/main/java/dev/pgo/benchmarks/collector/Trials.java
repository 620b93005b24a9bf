package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Runs one program under each tool in turn, round after round, and checks that all give the same result. */
final class Trials {
    /** The same for every tool. */
    static final List<String> FLAGS = List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:-DontCompileHugeMethods");

    private static final Pattern RESULT = Pattern.compile("result (\\S+) (\\S+)");

    /** Which figure a trial yields. */
    enum Figure {
        PRINTED,
        WHOLE_PROCESS
    }

    private final Path output;

    Trials() throws IOException {
        output = Workspace.scratch("collector").resolve("output");
    }

    /** Returns each tool's median. */
    Map<Tool, Double> run(String java, List<String> program, List<Tool> tools, int rounds, Figure figure)
            throws IOException, InterruptedException {
        Map<Tool, DescriptiveStatistics> samples = new EnumMap<>(Tool.class);
        Set<String> digests = new HashSet<>();
        for (int trial = 0; trial < rounds * tools.size(); trial++) {
            // Each round starts with another tool.
            Tool tool = tools.get((trial + trial / tools.size()) % tools.size());
            Files.deleteIfExists(output);
            List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
            command.addAll(FLAGS);
            command.addAll(tool.options(output));
            command.addAll(program);
            Child child = Child.run(command);
            Matcher result = RESULT.matcher(child.output());
            if (!result.find() || (tool != Tool.PLAIN && !Files.exists(output))) {
                throw new IOException(tool + " left no result or no file:\n" + child.output());
            }
            digests.add(result.group(1));
            samples.computeIfAbsent(tool, key -> new DescriptiveStatistics())
                    .addValue(figure == Figure.PRINTED ? Double.parseDouble(result.group(2)) : child.seconds());
        }
        if (digests.size() != 1) {
            throw new IOException(program + " gave different results: " + digests);
        }
        Map<Tool, Double> medians = new EnumMap<>(Tool.class);
        samples.forEach((tool, values) -> medians.put(tool, values.getPercentile(50)));
        return medians;
    }
}
