package dev.pgo.benchmarks.suites;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.MeasuredTest;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.internal.tests.TestRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;

/** The trials of one subject. Each compares one run with one run of the base, under {@code --max-work-growth 5}. */
final class Trials {
    private static final double LIMIT = 0.05;
    private static final double PLANTED_SHARE = 0.015;
    private static final int DECOYS = 3;

    /** These runs are short, and the last tier of the JIT would double their CPU time. */
    private static final List<String> THRIFTY = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Subject subject;
    private final Path folder;
    private final Path base;
    private final List<String> outcomes;
    private final List<MeasuredTest> tests;

    Trials(Subject subject, Path folder) throws IOException, InterruptedException {
        this.subject = subject;
        this.folder = folder;
        base = folder.resolve("base.prof");
        outcomes = outcomes(collect("--tests", base, subject.command(THRIFTY, List.of(), subject.main())));
        tests = read(base);
        say("%d tests, of which %d are above the floor", tests.size(), large().size());
    }

    /** Runs the same code again. Every second run of a suite takes its classes and methods in a random order. */
    void sameCommit(int trials) throws IOException, InterruptedException {
        List<String> plain = outcomes(Child.run(subject.command(THRIFTY, List.of(), subject.main())));
        List<Path> runs = new ArrayList<>();
        int passed = 0;
        int sameOutcomes = 0;
        for (int trial = 0; trial < trials; trial++) {
            List<String> options = new ArrayList<>(THRIFTY);
            if (trial % 2 == 1) {
                options.add("-Djunit.jupiter.execution.order.random.seed=" + trial);
                options.add("-Djunit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$Random");
                options.add("-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random");
            }
            Path run = folder.resolve("same-" + trial + ".prof");
            Child child = collect("--tests", run, subject.command(options, List.of(), subject.main()));
            sameOutcomes += !plain.isEmpty() && outcomes(child).equals(plain) ? 1 : 0;
            passed += passes(base, run) ? 1 : 0;
            runs.add(run);
        }
        say("the same commit passes in %d of %d runs", passed, trials);
        if (!subject.isJmh()) {
            say("every test has the outcome that it has without pgo in %d of %d runs", sameOutcomes, trials);
        }
        int pairs = 0;
        for (Path a : runs) {
            for (Path b : runs) {
                pairs += !a.equals(b) && passes(a, b) ? 1 : 0;
            }
        }
        say("those runs pass against each other in %d of %d pairs", pairs, trials * (trials - 1));
    }

    /** Makes methods that are drawn at random add 1.5% to the total of the tests, one at a time. */
    void planted(int trials) throws IOException, InterruptedException {
        Map<String, Double> entries = candidates();
        List<String> methods = new ArrayList<>(entries.keySet());
        Random random = new Random(Runtime.version().feature());
        double total = total(tests);
        List<Plant.Kind> kinds = List.of(Plant.Kind.values());
        int found = 0;
        for (int trial = 0; trial < trials; trial++) {
            Plant.Kind kind = kinds.get(trial % kinds.size());
            int turns = 0;
            while (turns == 0) {
                Collections.shuffle(methods, random);
                turns = (int)
                        (PLANTED_SHARE * total / entries.getOrDefault(methods.get(0), total) / kind.cost(subject));
            }
            Plant plant = new Plant(methods.get(0), kind, turns, List.copyOf(methods.subList(1, 1 + DECOYS)));
            Path classes = folder.resolve("planted-" + trial);
            plant.write(subject, classes);
            Path run = folder.resolve("planted-" + trial + ".prof");
            collect("--tests", run, subject.command(THRIFTY, List.of(classes), subject.main()));
            SetComparison comparison = compare(base, run);
            GateResult result = Gate.maxWorkGrowth(LIMIT).check(comparison);
            List<TestVerdict.Cause> causes = verdict(comparison).causes();
            double added = total(read(run)) / total - 1;
            boolean right = !causes.isEmpty() && causes.get(0).method().equals(plant.method());
            found += result.outcome() == GateResult.Outcome.FAILED && right && added < 0.02 ? 1 : 0;
            say(
                    "  %s in %s: total %+.1f%%, worst test %+.1f%%, %s%s",
                    kind,
                    plant.method(),
                    100 * added,
                    100 * result.value(),
                    result.outcome(),
                    right || causes.isEmpty()
                            ? ""
                            : ", but names " + causes.get(0).method());
        }
        say("%d of %d planted regressions add under 2%% and fail with the right method first", found, trials);
    }

    /** Runs tests that are drawn at random from those above the floor, each in a JVM of its own. */
    void alone(int trials) throws IOException, InterruptedException {
        List<MeasuredTest> drawn = new ArrayList<>(large());
        Collections.shuffle(drawn, new Random(Runtime.version().feature()));
        int close = 0;
        int tried = 0;
        for (MeasuredTest test : drawn.subList(0, Math.min(trials, drawn.size()))) {
            List<String> main = new ArrayList<>(subject.main());
            if (subject.isJmh()) {
                main.add(test.name());
            } else {
                main = List.of(main.get(0), idOf(test.name()));
            }
            Path run = folder.resolve("alone-" + tried++ + ".prof");
            collect("--tests", run, subject.command(THRIFTY, List.of(), main));
            double ratio = test.mean(Amount.WORK) / read(run).get(0).mean(Amount.WORK);
            if (Math.abs(ratio - 1) <= 0.01) {
                close++;
            } else {
                say("  %s does %+.1f%% of its work alone", test.name(), 100 * (ratio - 1));
            }
        }
        say("%d of %d tests are within 1%% of their work when run alone", close, tried);
    }

    /** Times a command under both flags, in turns, with the JVM's usual compilers. */
    void cost(String runner, List<String> command, int trials) throws IOException, InterruptedException {
        Path run = folder.resolve(runner + ".prof");
        double[] seconds = new double[2];
        double[] cpu = new double[2];
        for (int i = 0; i < 2 * trials; i++) {
            double before = BuildTools.childrensCpuSeconds();
            Path output = i % 2 == 0 ? run : folder.resolve("jdk.prof");
            seconds[i % 2] +=
                    collect(i % 2 == 0 ? "--tests" : "--jdk", output, command).seconds();
            cpu[i % 2] += BuildTools.childrensCpuSeconds() - before;
        }
        say(
                "%s records %d tests, and %s against the base; --tests takes %.2f× the time of --jdk (%.1f s), and %.2f×"
                        + " its CPU time",
                runner,
                read(run).size(),
                passes(base, run) ? "passes" : "does not pass",
                seconds[0] / seconds[1],
                seconds[1] / trials,
                cpu[0] / cpu[1]);
    }

    /** Returns the library's methods with their entries in one run of every test. Of benchmarks, the smallest counts. */
    private Map<String, Double> candidates() throws IOException {
        Map<String, Double> entries = new TreeMap<>();
        Set<String> inLargest = new HashSet<>();
        for (List<TestRun> jvm :
                TestLog.of("", new ProfileReader().readHeader(base)).jvms()) {
            for (TestRun run : jvm) {
                double runs = subject.isJmh()
                        ? (double) run.operations() * tests.get(0).runs()
                        : 1;
                for (TestRun.Cost cost : run.methods()) {
                    entries.merge(cost.method(), cost.entries() / runs, Double::sum);
                    if (subject.isJmh() && run.name().equals(tests.get(0).name())) {
                        inLargest.add(cost.method());
                    }
                }
            }
        }
        try (JarFile jar = new JarFile(subject.library().toFile())) {
            entries.keySet()
                    .removeIf(method -> jar.getEntry(Plant.owner(method).replace('.', '/') + ".class") == null
                            || inLargest.contains(method)
                            || method.startsWith(subject.helper().replace('/', '.')));
        }
        return entries;
    }

    private List<MeasuredTest> large() {
        return tests.stream()
                .filter(test -> test.outcome() == TestRun.Outcome.PASSED
                        && (test.isBenchmark() || test.mean(Amount.WORK) >= TestVerdict.FLOOR))
                .toList();
    }

    /** Finds the unique id whose values spell a test's name. */
    private String idOf(String name) {
        return outcomes.stream()
                .map(line -> line.substring(line.indexOf('[')))
                .filter(id -> id.replaceAll("\\[engine:[^]]*]/|\\[[\\w-]+:|\\(\\)|%5B|%5D|\\W", "")
                        .equals(name.replaceAll("\\W", "")))
                .findFirst()
                .orElseThrow();
    }

    private boolean passes(Path a, Path b) {
        SetComparison comparison = compare(a, b);
        GateResult result = Gate.maxWorkGrowth(LIMIT).check(comparison);
        if (!result.passed()) {
            say(
                    "  %s against %s: %s %s",
                    b.getFileName(),
                    a.getFileName(),
                    result.cannotTell() == null ? result.outcome() : result.cannotTell(),
                    verdict(comparison).with(TestChange.Status.GREW));
        }
        return result.passed();
    }

    private static SetComparison compare(Path a, Path b) {
        ProfileReader reader = new ProfileReader();
        return SetComparison.of("A", List.of(reader.source(a)), "B", List.of(reader.source(b)));
    }

    private static TestVerdict verdict(SetComparison comparison) {
        return Objects.requireNonNull(comparison.tests()).judge(Amount.WORK, LIMIT);
    }

    private static Child collect(String flag, Path output, List<String> command)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(Workspace.pgo(), "collect", flag, "-o", output.toString(), "--"));
        words.addAll(command);
        return Child.run(words);
    }

    private static List<String> outcomes(Child run) {
        return run.output()
                .lines()
                .filter(line -> line.startsWith(Launch.OUTCOME))
                .toList();
    }

    private static List<MeasuredTest> read(Path profile) {
        return MeasuredTest.mostWorkFirst(profile.toString(), new ProfileReader().readHeader(profile));
    }

    private static double total(List<MeasuredTest> tests) {
        return tests.stream().mapToDouble(test -> test.mean(Amount.WORK)).sum();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void say(String format, Object... values) {
        System.out.println(subject.name() + ": " + String.format(Locale.ROOT, format, values));
    }
}
