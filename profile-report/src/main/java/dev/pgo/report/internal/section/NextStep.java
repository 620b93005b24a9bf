package dev.pgo.report.internal.section;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Decisions.Observation;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.FlipGroup;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Toolchain.CompilerRules.Compiler;
import dev.pgo.report.internal.document.Document;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one command that is likeliest to help after a diff. */
record NextStep(Document into, SetComparison comparison, List<Flip> flips) {
    private static final double WORTH_A_LOOK = 0.01;

    /** Adds nothing if the profiles agree. */
    void add(Topic lead) {
        ProfileDiff diff = comparison.pooled();
        String a = diff.a().name();
        String b = diff.b().name();
        boolean observed =
                diff.decisions().filter(logs -> !logs.thatMatter().isEmpty()).isPresent();
        boolean hasLogs = diff.b().header().toolchain().rules().compiler() != Compiler.OTHER;
        if (DiffVerdict.feedsCompiler(diff) && observed) {
            step("if B's build is slower, to find the cause", pgo("bisect", a, b) + " -- ./build-and-test.sh {}");
        } else if (DiffVerdict.mayChangeCode(diff)
                && flips.isEmpty()
                && comparison.runsA() == 1
                && lead == Topic.CHANGES) {
            String published = diff.b().header().toolchain().usualFile();
            step(
                    "to keep the machine code steady, gather each day's profiles in a FOLDER and run daily",
                    pgo("merge", "FOLDER", "--blend-days", "3", "--hold", published, "-o", published));
        } else if (DiffVerdict.mayChangeCode(diff) && hasLogs && (lead == Topic.DECISIONS || lead == Topic.CHANGES)) {
            step("to see what the compiler really did", pgo("diff", a, b, "--decisions", "LOG_A", "LOG_B"));
        } else {
            largest(lead).ifPresent(method -> {
                boolean inB = diff.b().profile().methods().stream()
                        .anyMatch(each ->
                                each.name().equals(method) && each.counts().total() > 0);
                boolean inA = diff.a().profile().methods().stream()
                        .anyMatch(each -> each.name().equals(method));
                step(
                        "to look into the largest change",
                        pgo(
                                "show",
                                inB || !inA ? b : a,
                                "--method",
                                MethodName.of(method).brief()));
            });
        }
    }

    /** Adds nothing if no test grew. */
    void add(TestVerdict tests) {
        tests.causes().stream()
                .findFirst()
                .ifPresent(cause -> step(
                        "to look into the first cause",
                        pgo(
                                "show",
                                comparison.pooled().b().name(),
                                "--method",
                                MethodName.of(cause.method()).brief())));
    }

    /** Returns the method in the first row of a topic's table. */
    private Optional<String> largest(Topic topic) {
        ProfileDiff diff = comparison.pooled();
        Stream<String> ranked = switch (topic) {
            case WORK -> diff.work().largest().stream().map(WorkChange::name);
            case ALLOCATION ->
                diff.memory().stream()
                        .flatMap(memory -> memory.changedSites().stream())
                        .map(MemoryDiff.SiteGrowth::method);
            case NOISE ->
                Stream.ofNullable(comparison.significance())
                        .flatMap(found -> found.moved().stream())
                        .map(moved -> moved.name());
            case CHANGES ->
                diff.details().findings().stream()
                        .limit(1)
                        .filter(finding -> finding.alignedDistance() >= WORTH_A_LOOK)
                        .map(finding -> finding.change().name());
            case OVERLAP -> diff.changes().stream().map(MethodChange::name);
            case EDITS -> ChangesSection.edited(diff).stream().map(MethodChange::name);
            case DECISIONS ->
                diff.decisions()
                        .map(logs -> logs.thatMatter().stream().map(Observation::method))
                        .orElseGet(() -> FlipGroup.of(flips).stream()
                                .map(group -> group.first().method()));
        };
        return ranked.findFirst();
    }

    private void step(String why, String command) {
        into.closing("Next, " + why + ":");
        into.command(command);
    }

    private static String pgo(String... arguments) {
        return "pgo " + HeaderWords.command(List.of(arguments));
    }
}
