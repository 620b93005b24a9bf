package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs one program under two tools in turn, round after round, and checks that all runs give the same result. */
final class Trials {
    /** The same for every tool. */
    static final List<String> FLAGS = List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:-DontCompileHugeMethods");

    private static final Pattern RESULT = Pattern.compile("result (\\S+) (\\S+)");

    /** Which figure a trial yields. */
    enum Figure {
        PRINTED,
        WHOLE_PROCESS
    }

    /** The figure of one plain run, and those of the two tools by round. */
    @SuppressWarnings("ArrayRecordComponent")
    record Figures(double plain, double[] base, double[] subject) {}

    final Tool base;
    final Tool subject;
    private final Path output;

    Trials(Tool base, Tool subject) throws IOException {
        this.base = base;
        this.subject = subject;
        output = Workspace.scratch("collector").resolve("output");
    }

    /** Runs a program, given as the arguments of {@code java}. The tools take turns at going first. */
    Figures run(String java, List<String> program, int rounds, Figure figure) throws IOException, InterruptedException {
        Set<String> digests = new HashSet<>();
        Figures figures =
                new Figures(trial(java, Tool.PLAIN, program, figure, digests), new double[rounds], new double[rounds]);
        for (int trial = 0; trial < 2 * rounds; trial++) {
            boolean isBase = trial % 2 == trial / 2 % 2;
            (isBase ? figures.base : figures.subject)[trial / 2] =
                    trial(java, isBase ? base : subject, program, figure, digests);
        }
        if (digests.size() != 1) {
            throw new IOException(program + " gave different results: " + digests);
        }
        return figures;
    }

    /** Runs a program once, and fails unless the tool wrote its file. */
    Child once(String java, Tool tool, List<String> program) throws IOException, InterruptedException {
        Files.deleteIfExists(output);
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(FLAGS);
        command.addAll(tool.options(output));
        command.addAll(program);
        Child child = Child.run(command);
        if (tool != Tool.PLAIN && !Files.exists(output)) {
            throw new IOException(tool + " left no file:\n" + child.output());
        }
        return child;
    }

    private double trial(String java, Tool tool, List<String> program, Figure figure, Set<String> digests)
            throws IOException, InterruptedException {
        Child child = once(java, tool, program);
        Matcher result = RESULT.matcher(child.output());
        if (!result.find()) {
            throw new IOException(tool + " left no result:\n" + child.output());
        }
        digests.add(result.group(1));
        return figure == Figure.PRINTED ? Double.parseDouble(result.group(2)) : child.seconds();
    }
}
