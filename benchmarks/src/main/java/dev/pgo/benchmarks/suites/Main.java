package dev.pgo.benchmarks.suites;

import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries {@code collect --tests} and its gate on the JDK that runs it: {@code suites [SUBJECT]... [PART=TRIALS]...}.
 *
 * <p>The subjects are {@code cli}, {@code csv} and {@code jmh}. The parts are {@code same}, {@code planted}, {@code
 * alone} and {@code cost}, and for {@code cli} also {@code maven} and {@code gradle}, which need those on the PATH.
 * Without arguments it runs {@code same=20 planted=10 alone=40 cost=3 maven=1 gradle=1} on all, which takes most of an hour.
 */
public final class Main {
    private static final String USUAL = "same=20 planted=10 alone=40 cost=3 maven=1 gradle=1";

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> subjects = new ArrayList<>(List.of(args));
        subjects.removeIf(word -> word.contains("="));
        Map<String, Integer> parts = new LinkedHashMap<>();
        for (String word : subjects.size() < args.length ? args : USUAL.split(" ", -1)) {
            String[] part = word.split("=", -1);
            if (part.length == 2) {
                parts.put(part[0], Integer.parseInt(part[1]));
            }
        }
        System.out.println("JDK " + Runtime.version());
        for (String name : subjects.isEmpty() ? List.of("cli", "csv", "jmh") : subjects) {
            Path folder =
                    Workspace.scratch("suites-" + name + "-" + Runtime.version().feature());
            Subject subject = Subject.named(name, folder);
            Trials trials = new Trials(subject, folder);
            for (Map.Entry<String, Integer> part : parts.entrySet()) {
                run(part.getKey(), part.getValue(), subject, trials, folder);
            }
        }
    }

    private static void run(String part, int times, Subject subject, Trials trials, Path folder)
            throws IOException, InterruptedException {
        switch (part) {
            case "same" -> trials.sameCommit(times);
            case "planted" -> trials.planted(times);
            case "alone" -> trials.alone(times);
            case "cost" -> trials.cost("java", subject.command(List.of(), List.of(), subject.main()), times);
            case "maven", "gradle" -> {
                if (subject.name().equals("cli")) {
                    Path project = folder.resolve(part);
                    trials.cost(
                            part,
                            part.equals("maven") ? BuildTools.maven(project) : BuildTools.gradle(subject, project),
                            times);
                }
            }
            default -> throw new IllegalArgumentException("There is no part " + part);
        }
    }
}
