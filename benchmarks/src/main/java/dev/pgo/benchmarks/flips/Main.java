package dev.pgo.benchmarks.flips;

import dev.pgo.benchmarks.flips.Score.Real;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.format.ProfileSource;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code benchmarks/run flips [PROGRAM]... [--again]}. Every pair of a program's inputs is compared. Precision is the
 * part of the flips that matter which the logs confirm. Recall is the part of the logs' differences, outside cold code,
 * that a flip foretold. With {@code --again}, the last run's profiles and logs are scored anew. The names {@code same}
 * and {@code large} pick the {@link Checks}, which need the runs of {@code logs} and {@code images}.
 */
public final class Main {
    private final Map<String, List<Score>> scores = new LinkedHashMap<>();

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> programs = new ArrayList<>(List.of(args));
        boolean again = programs.remove("--again");
        System.out.println("| Compiler | Program | Kind | Precision | Recall | With thin flips: precision | Recall |");
        System.out.println("|---|---|---|--:|--:|--:|--:|");
        for (Subject subject : Subject.values()) {
            if (programs.isEmpty() || programs.contains(subject.label())) {
                if (!again) {
                    subject.record(Workspace.scratch("flips-" + subject.label()).toAbsolutePath());
                }
                new Main().score(subject, folder(subject));
            }
        }
        if (programs.isEmpty() || programs.contains("same")) {
            Checks.sameWorkload(folder(Subject.LOGS));
        }
        if (programs.isEmpty() || programs.contains("large")) {
            Checks.largeLogs(folder(Subject.IMAGES));
        }
    }

    private static Path folder(Subject subject) {
        return Workspace.root()
                .resolve("benchmarks/target/work/flips-" + subject.label())
                .toAbsolutePath();
    }

    private void score(Subject subject, Path folder) throws IOException {
        for (int b = 1; b < subject.inputs.size(); b++) {
            for (int a = 0; a < b; a++) {
                Path logA = folder.resolve(a + ".log");
                Path logB = folder.resolve(b + ".log");
                ProfileDiff diff =
                        ProfileDiff.of(profile(folder, a), profile(folder, b)).withDecisions(logA, logB);
                switch (subject.compiler) {
                    case "clang" -> scoreClang(diff, logA, logB);
                    case "go" -> scoreGo(diff);
                    default -> scoreHotSpot(diff);
                }
            }
        }
        scores.forEach((kind, score) -> System.out.println("| "
                + String.join(
                        " | ",
                        subject.compiler,
                        subject.label(),
                        kind,
                        score.get(0).cells(),
                        score.get(1).cells())
                + " |"));
    }

    private static ProfileSource profile(Path folder, int input) {
        return new ProfileInputs()
                .resolve(folder.resolve(input + ".profile").toString())
                .get(0);
    }

    /** A profile has no lines, so the unit is the function. It has no calls either: heat stands for inlining. */
    private void scoreClang(ProfileDiff diff, Path logA, Path logB) throws IOException {
        Function<Flip, String> function = flip -> symbol(flip.method());
        Function<Observation, Set<String>> caller = seen -> Set.of(symbol(seen.method()));
        add(
                "receiver",
                called(flips(diff, Flip.Kind.RECEIVER)),
                function,
                real(diff, Observation.Kind.PROMOTE, caller));
        add("value", called(flips(diff, Flip.Kind.VALUE)), function, real(diff, Observation.Kind.VALUE, caller));
        BranchOdds a = new BranchOdds(logA, diff.a().total());
        BranchOdds b = new BranchOdds(logB, diff.b().total());
        Set<String> warm = a.flipped(b, Flip.COLD);
        add(
                "branch, neverTaken",
                flips(diff, Flip.Kind.BRANCH, Flip.Kind.NEVER_TAKEN),
                function,
                a.flipped(b, 0).stream()
                        .map(name -> new Real(Set.of(name), warm.contains(name)))
                        .toList());
        add(
                "hotness, for inlining",
                flips(diff, Flip.Kind.HOTNESS),
                function,
                real(
                        diff,
                        Observation.Kind.INLINE,
                        seen -> Set.copyOf(List.of(symbol(seen.method()), symbol(seen.callee())))));
    }

    private void scoreGo(ProfileDiff diff) {
        add(
                "receiver",
                flips(diff, Flip.Kind.RECEIVER),
                Flip::method,
                real(diff, Observation.Kind.DEVIRTUALIZE, seen -> Set.of(seen.method())));
        add(
                "inline",
                flips(diff, Flip.Kind.INLINE),
                flip -> flip.method() + flip.callee(),
                real(diff, Observation.Kind.INLINE, seen -> Set.of(seen.method() + seen.callee())));
    }

    /** A log can confirm a flip only in a method that HotSpot fully optimised in both runs. */
    private void scoreHotSpot(ProfileDiff diff) {
        Set<String> optimised = diff.decisions().orElseThrow().tiers().stream()
                .filter(tiers -> Math.min(tiers.a(), tiers.b()) == Decisions.Tiers.TOP)
                .map(Decisions.Tiers::method)
                .collect(Collectors.toSet());
        List<Flip> compiled = flips(diff, Flip.Kind.RECEIVER).stream()
                .filter(flip -> optimised.contains(flip.method()))
                .toList();
        add(
                "receiver",
                called(compiled),
                flip -> flip.method() + flip.line(),
                real(diff, Observation.Kind.DEVIRTUALIZE, seen -> Set.of(seen.method() + seen.line())));
    }

    private void add(String kind, List<Flip> flips, Function<Flip, String> key, List<Real> differences) {
        scores.computeIfAbsent(kind, name -> List.of(new Score(false), new Score(true)))
                .forEach(score -> score.add(flips, key, differences));
    }

    private static List<Flip> flips(ProfileDiff diff, Flip.Kind... kinds) {
        return diff.flips().stream()
                .filter(flip -> Stream.of(kinds).anyMatch(flip.kind()::equals))
                .toList();
    }

    /** Leaves out the flips that only reorder the tests, of which a log tells nothing. */
    private static List<Flip> called(List<Flip> flips) {
        return flips.stream()
                .filter(flip -> !tested(flip.inA()).equals(tested(flip.inB())))
                .toList();
    }

    private static Set<String> tested(Choice choice) {
        return ((Choice.Tests) choice).tested().stream().map(Choice.Value::name).collect(Collectors.toSet());
    }

    private static List<Real> real(ProfileDiff diff, Observation.Kind kind, Function<Observation, Set<String>> keys) {
        return diff.decisions().orElseThrow().observed().stream()
                .filter(seen -> seen.kind() == kind)
                .map(seen -> new Real(keys.apply(seen), seen.matters()))
                .toList();
    }

    private static String symbol(String name) {
        return name.substring(name.lastIndexOf(';') + 1);
    }
}
