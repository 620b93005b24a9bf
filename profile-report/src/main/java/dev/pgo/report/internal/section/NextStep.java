package dev.pgo.report.internal.section;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.result.Choice;
import dev.pgo.diff.result.Decisions;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.diff.result.Observation;
import dev.pgo.format.model.CompilerRules.Compiler;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.name.MethodName;
import java.util.List;
import java.util.Optional;

/** The one command that is likeliest to help after a diff. */
final class NextStep {
    private static final double WORTH_A_LOOK = 0.01;

    private NextStep() {}

    /** Returns a sentence that ends in the command, or nothing if the profiles agree. */
    static Optional<String> of(ProfileDiff diff, List<Flip> flips) {
        String a = diff.a().name();
        String b = diff.b().name();
        List<Observation> observed = diff.decisions().map(Decisions::thatMatter).orElse(List.of());
        boolean hasLogs = Toolchain.of(diff.b().header()).rules().compiler() != Compiler.OTHER;
        if (DiffVerdict.feedsCompiler(diff) && !observed.isEmpty()) {
            return step("if B's build is slower", "bisect", a, b).map(step -> step + " -- ./build-and-test.sh {}");
        }
        if (DiffVerdict.mayChangeCode(diff) && flips.isEmpty()) {
            return step("to keep the machine code steady", "merge", b, "--hold", a, "-o", "FILE");
        }
        if (DiffVerdict.mayChangeCode(diff) && hasLogs) {
            return step("to see what the compiler really did", "diff", a, b, "--decisions", "LOG_A", "LOG_B");
        }
        if (!observed.isEmpty()) {
            return show(b, observed.get(0).method());
        }
        if (diff.decisions().isEmpty() && !flips.isEmpty()) {
            Flip flip = flips.get(0);
            return show(flip.inB() instanceof Choice.Heat heat && !heat.listed() ? a : b, flip.method());
        }
        MethodChange first = diff.changes().isEmpty() ? null : diff.changes().get(0);
        return first == null || first.alignedDistance() < WORTH_A_LOOK
                ? Optional.empty()
                : show(first.b() == null ? a : b, first.name());
    }

    private static Optional<String> show(String profile, String method) {
        return step(
                "to look into the largest change",
                "show",
                profile,
                "--method",
                MethodName.of(method).brief());
    }

    private static Optional<String> step(String why, String... arguments) {
        return Optional.of("Next, " + why + ": pgo " + HeaderWords.command(List.of(arguments)));
    }
}
