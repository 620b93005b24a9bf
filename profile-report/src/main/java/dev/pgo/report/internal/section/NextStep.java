package dev.pgo.report.internal.section;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.decisions.Choice;
import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Observation;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.format.model.CompilerRules.Compiler;
import dev.pgo.format.name.MethodName;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import java.util.List;

/** The one command that is likeliest to help after a diff. */
record NextStep(Document into, SetComparison comparison) {
    private static final double WORTH_A_LOOK = 0.01;

    /** Adds nothing if the profiles agree. */
    void add(List<Flip> flips) {
        ProfileDiff diff = comparison.pooled();
        String a = diff.a().name();
        String b = diff.b().name();
        List<Observation> observed = diff.decisions().map(Decisions::thatMatter).orElse(List.of());
        boolean hasLogs = diff.b().header().toolchain().rules().compiler() != Compiler.OTHER;
        if (DiffVerdict.feedsCompiler(diff) && !observed.isEmpty()) {
            step("if B's build is slower, to find the cause", pgo("bisect", a, b) + " -- ./build-and-test.sh {}");
        } else if (DiffVerdict.mayChangeCode(diff) && flips.isEmpty() && comparison.runsA() == 1) {
            step("to keep the machine code steady", pgo("merge", b, "--hold", a, "-o", "FILE"));
        } else if (DiffVerdict.mayChangeCode(diff) && hasLogs) {
            step("to see what the compiler really did", pgo("diff", a, b, "--decisions", "LOG_A", "LOG_B"));
        } else if (!observed.isEmpty()) {
            show(b, observed.get(0).method());
        } else if (diff.decisions().isEmpty() && !flips.isEmpty()) {
            Flip flip = flips.get(0);
            show(flip.inB() instanceof Choice.Heat heat && !heat.listed() ? a : b, flip.method());
        } else if (!diff.changes().isEmpty() && diff.changes().get(0).alignedDistance() >= WORTH_A_LOOK) {
            MethodChange first = diff.changes().get(0);
            show(first.b() == null ? a : b, first.name());
        }
    }

    /** A method's name can be of any length, so this one wraps. */
    private void show(String profile, String method) {
        String command = pgo("show", profile, "--method", MethodName.of(method).brief());
        into.sentence("Next, to look into the largest change: " + command, Tone.QUIET);
    }

    private void step(String why, String command) {
        into.sentence("Next, " + why + ":", Tone.QUIET);
        into.command(command);
    }

    private static String pgo(String... arguments) {
        return "pgo " + HeaderWords.command(List.of(arguments));
    }
}
